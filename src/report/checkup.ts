import { type Checkup, type Diagnosis, hasError, type SetupFinding } from '../model/checkup.js';
import { counted } from '../model/text/compose.js';
import { blocks, bullets, joined, section } from './layout.js';
import { plain, plainLines } from './text.js';
import { issueRow } from './words.js';

const MAX_NOTES = 100;
export const NOTHING_READY = 'No issue can start now. "status" says what holds the ready ones, if there are any.';

export function verdictOf(checkup: Checkup): string {
  const count = (severity: Diagnosis['severity']): string | false => {
    const { length } = checkup.findings.filter((finding) => finding.severity === severity);
    return length > 0 && counted(length, severity);
  };
  const counts = joined(' and ', count('error'), count('warning'));
  if (hasError(checkup)) return `Not ready to merge: ${counts}`;
  return counts ? `Ready, with ${counts}` : 'Ready: no fault found';
}

export function findingLine({ problem, remedy }: Diagnosis): string {
  return `${problem} ${remedy}`;
}

/** `doctor`'s job summary. */
export function renderCheckup(checkup: Checkup, repositoryUrl = ''): string {
  const { findings, notes, first } = checkup;
  const rows = (severity: Diagnosis['severity']): string =>
    bullets(findings.filter((finding) => finding.severity === severity).map(findingRow));
  const page = blocks(
    `## ${hasError(checkup) ? '❌' : findings.length > 0 ? '⚠️' : '✅'} ${verdictOf(checkup)}`,
    section('Errors', rows('error')),
    section('Warnings', rows('warning')),
    first && section('First to start', bullets(first.map((line) => issueRow(repositoryUrl, line))) || NOTHING_READY),
    section('Notes', bullets(notes.slice(0, MAX_NOTES).map((note) => plain(note, repositoryUrl)))),
  );
  return `${page}\n`;
}

function findingRow({ check, problem, remedy }: SetupFinding): string {
  return `<b>${check}:</b> ${plainLines(problem)}<br>→ ${plain(remedy)}`;
}
