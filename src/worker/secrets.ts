const SECRET_NAME = /(?:KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS?)$/i;
const SHORTEST_SECRET = 12;

/**
 * Only shapes that are secrets beyond doubt, since a false alarm stops an issue. A session is JSON, at times inside
 * JSON, so a line may end in one or more backslashes and an `n`.
 */
const SHAPES = {
  'a GitHub token': /(?:\b|(?<=\\[nrt]))(?:gh[pousr]_[A-Za-z\d]{36,255}|github_pat_\w{60,255})/g,
  'an Anthropic or OpenAI key': /(?:\b|(?<=\\[nrt]))sk-(?:ant|proj|svcacct)-[\w-]{40,255}/g,
  'an npm token': /(?:\b|(?<=\\[nrt]))npm_[A-Za-z\d]{36}\b/g,
  'a private key':
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:[\s+]|\\{1,4}[nr]){1,20}[A-Za-z\d+/]{60}(?:[\sA-Za-z\d+/=]|\\{1,4}[nr]){0,10000}/g,
};

export interface Secrets {
  /** What kind of secret the text holds, if it holds one. */
  foundIn(text: string): string | undefined;
  redact(text: string): string;
}

/** The job's own secrets, known by their variables' names, and anyone's, known by their shapes. */
export function secretsOf(env: NodeJS.ProcessEnv, token: string): Secrets {
  const named = Object.entries({ ...env, GITHUB_TOKEN: token }).flatMap(([name, value = '']): [string, string][] =>
    SECRET_NAME.test(name) && value.trim().length >= SHORTEST_SECRET
      ? spellingsOf(value.trim()).map((spelling) => [`the value of ${name}`, spelling])
      : [],
  );
  const all = [...named, ...Object.entries(SHAPES)];
  return {
    foundIn: (text) =>
      all.find(([, secret]) => (typeof secret === 'string' ? text.includes(secret) : text.search(secret) >= 0))?.[0],
    redact: (text) => all.reduce((rest, [, secret]) => rest.replaceAll(secret, '***'), text),
  };
}

/** As it is in JSON inside JSON, in JSON, and by itself. */
function spellingsOf(secret: string): string[] {
  const escaped = (text: string): string => JSON.stringify(text).slice(1, -1);
  return [...new Set([escaped(escaped(secret)), escaped(secret), secret])];
}
