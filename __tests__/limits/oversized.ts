/** Gives each reader far more than its limit, and prints what each said. Run by limits.test.ts in a capped process. */
import { parseInputs } from '../../src/config/inputs.js';
import { parseConfig } from '../../src/config/parse.js';
import { refreshBacklog } from '../../src/github/backlog.js';
import { connectGitHub } from '../../src/github/github.js';
import { readAnswer } from '../../src/model/answers.js';
import { messageOf } from '../../src/model/errors.js';
import { readMetadata } from '../../src/model/metadata/index.js';
import { systemTransport } from '../../src/net/system.js';

const REPOSITORY = 'acme/app';
const [apiUrl, token] = process.argv.slice(2);
const { reader } = connectGitHub({ apiUrl, token, repository: REPOSITORY, transport: systemTransport(60_000) });
const huge = (piece) => piece.repeat(10_000_000 / piece.length);

const attempts = {
  body: () => readMetadata(huge('- [a](\n'), REPOSITORY).problem,
  frontMatter: () => readMetadata(`---\ndepends: [${'1,'.repeat(30_000)}]\n---`, REPOSITORY).problem,
  config: () => parseConfig(huge('- a: [\n'), 'pool.yml'),
  nesting: () => parseConfig(`base: ${'['.repeat(31_000)}`, 'pool.yml'),
  answer: () => readAnswer('review', huge('```json\n')).problem,
  slots: () => parseConfig('slots: 1000000000', 'pool.yml'),
  slotsInput: () => parseInputs((name) => ({ action: 'start', 'max-slots': huge('9') })[name] ?? '', 0),
  backlog: () => refreshBacklog(reader, REPOSITORY, 0),
};

const said = {};
for (const [name, attempt] of Object.entries(attempts))
  said[name] = await Promise.resolve().then(attempt).catch(messageOf);
console.log(JSON.stringify(said));
