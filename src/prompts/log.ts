import { stripVTControlCharacters } from 'node:util';
import { clip } from '../model/clip.js';
import { keepEnd } from './data.js';

export const MAX_LOG_CHARS = 6000;
const MAX_LINES = 120;
const MAX_LINE_CHARS = 500;
const TIMESTAMP = /^\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z ?/;

/** The end of an Actions job log that shows why the job failed. */
export function logExcerpt(log: string): string {
  const lines = log.split(/\r\n?|\n/).map((line) => line.replace(TIMESTAMP, ''));
  const excerpt = lines
    .slice(0, endOfFailure(lines))
    .filter((line) => line.trim() !== '' && line !== '##[endgroup]')
    .slice(-MAX_LINES)
    // Clipped before and after, so that colour codes neither cost time nor take up a line's room.
    .map((line) => clip(stripVTControlCharacters(clip(line, 4 * MAX_LINE_CHARS)), MAX_LINE_CHARS).trimEnd());
  return keepEnd(excerpt.join('\n').replaceAll('##[group]', ''), MAX_LOG_CHARS);
}

/** After the last error of the job's own steps. The clean-up matters only if nothing failed before it. */
function endOfFailure(lines: string[]): number {
  const cleanUp = lines.findIndex((line) => /^(?:Post job cleanup\.|Cleaning up orphan processes)/.test(line));
  const steps = cleanUp < 0 ? lines : lines.slice(0, cleanUp);
  const afterLastError = (part: string[]): number => part.findLastIndex((line) => line.startsWith('##[error]')) + 1;
  return afterLastError(steps) || afterLastError(lines) || steps.length;
}
