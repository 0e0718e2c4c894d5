import { actorOf, GITHUB_ACTIONS } from '../model/actor.js';

/** White space, control characters, the marks that reorder text, and halves of characters. */
const UNPRINTABLE = /[\s\p{Cc}\p{Surrogate}\u202a-\u202e\u2066-\u2069]+/gu;

const ISSUE_REFERENCE = /(?<![\w/])#\d{1,9}\b/;
const SYNTAX = [
  /[&<>[\]`*_~|\\@]/,
  // What opens a heading, a list, an image or a formula. `#12` and `$5` open none.
  /[#$](?!\d)|^[-+=]|[.)](?<=^\d{1,9}.)|!(?=#)/,
  // What makes a bare address a link, or a line a workflow command.
  /:(?=[:/])|(?<=www)\./,
];
const SPECIAL = new RegExp([ISSUE_REFERENCE, ...SYNTAX].map(({ source }) => source).join('|'), 'gi');

/** GitHub looks for mentions and formulas after it has decoded entities, so these two need more than one. */
const DEFUSED: Record<string, string> = { '@': '@&#8203;', $: '<span>$</span>' };

const LOGIN = /^[a-z\d][\w-]*$/i;

export function oneLine(text: string): string {
  return text.replace(UNPRINTABLE, ' ').trim();
}

/** The runner obeys `::` at the start of a line, and `##[` anywhere in it. */
export function logLine(text: string): string {
  return oneLine(text).replace(/^::/, ': :').replaceAll('##[', '## [');
}

/**
 * One line of Markdown that shows as `text` and notifies nobody, wherever it is put. GitHub links `#12` by itself in
 * issues and comments; on any other page that takes the repository's URL.
 */
export function plain(text: string, repositoryUrl?: string): string {
  return oneLine(text).replace(SPECIAL, (found) => {
    if (found.length === 1) return DEFUSED[found] ?? `&#${found.charCodeAt(0)};`;
    return repositoryUrl ? issueLink(repositoryUrl, Number(found.slice(1)), found) : found;
  });
}

/** Like `plain`, but keeps the line breaks. */
export function plainLines(text: string, repositoryUrl?: string): string {
  return text
    .trim()
    .split(/\r\n?|\n/)
    .map((line) => plain(line, repositoryUrl))
    .join('<br>');
}

/** `label` is Markdown. It stands alone where there is no web address to go to. */
export function link(label: string, url: string | undefined): string {
  if (!url || !/^https?:\/\//.test(url)) return label;
  const target = oneLine(url).replace(/[ ()<>|\\]/g, (found) => `%${found.charCodeAt(0).toString(16)}`);
  return `[${label}](${target})`;
}

/** GitHub redirects this address when the number is a pull request's. */
export function issueLink(repositoryUrl: string, number: number, label = `#${number}`): string {
  return link(label, `${repositoryUrl}/issues/${number}`);
}

/** The only way to notify someone. A bot, or anything but one login, is named and not notified. */
export function mention(login: string): string {
  const isBot = actorOf(login).bot || login === GITHUB_ACTIONS.login;
  return !isBot && LOGIN.test(login) ? `@${login}` : plain(login);
}
