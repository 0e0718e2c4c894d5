import { decodeAddress } from '../model/markdown.js';
import { visibleText } from '../model/metadata/index.js';

/** A link's address, which may hold spaces between angle brackets, or any word. */
const CANDIDATE = /(?<=\]\(<)[^<>\n]+|[^\s<>()[\]"'`*|]+/g;
const FILE_URL = /^(?:https?:\/\/[^/]+\/[^/]+\/[^/]+\/|(?:\.\.\/)+)(?:blob|raw|tree)\//;

/** The path of the first file under `plansFolder` that the body links to or names. */
export function linkedPlan(body: string, plansFolder: string): string | undefined {
  const folder = plansFolder.split('/').filter((segment) => segment !== '' && segment !== '.');
  const prefix = folder.map((segment) => `${segment}/`).join('');
  for (const [candidate] of visibleText(body).matchAll(CANDIDATE)) {
    const path = pathOf(candidate, prefix);
    if (path.startsWith(prefix) && isPlainFile(path)) return path;
  }
  return undefined;
}

function pathOf(candidate: string, prefix: string): string {
  const [address = ''] = candidate.replace(/(?<![.,:;!])[.,:;!]+$/, '').split(/[#?]/);
  const decoded = decodeAddress(address);
  if (!FILE_URL.test(decoded)) return decoded.replace(/^\.?\//, '');
  // A branch's name may hold slashes, so the path starts wherever the folder does.
  return decoded.slice(decoded.indexOf(`/${prefix}`) + 1);
}

function isPlainFile(path: string): boolean {
  const segments = path.split('/');
  return /\.\w+$/.test(path) && !/[\\:%\p{Cc}]/u.test(path) && segments.every((segment) => !/^\.{0,2}$/.test(segment));
}
