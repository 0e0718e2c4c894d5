import { PRIORITY_NAME, readPriority } from '../priority.js';
import { assertedLines, type Line } from './lines.js';
import { hasReference, MARK } from './references.js';
import type { Dependency } from './schema.js';
import { isMixedHeading, OTHER_RELATION, readSentences, readValue } from './sentences.js';

export interface Prose {
  dependencies: Dependency[];
  priority?: number;
  tracking: boolean;
}

interface Task {
  text: string;
  /** The heading or the lead-in above it. */
  title: string;
}

/** The heading of the list of an issue's children. What its items say is about them, not about their parent. */
export const CHECKLIST_HEADING = 'Agent pool checklist';

const MAX_CHOICES = 10;
const TASKS_TITLE = /\b(?:(?:sub-?)?(?:tasks?|issues|tarefas)|children|stories)\b/;
const OTHER_TITLE = /\b(?:acceptance|criteria|crit[eé]rios|done|related|see also|references|blocks)\b/;
/** A lower heading that only groups the dependencies. */
const GROUP =
  /^(?:(?:back|front)[ -]?end|api|ui|infra(?:structure)?|hard|required|technical|internal|external|upstream)\b/;
const NAMES_ISSUE = new RegExp(`^${MARK}|(?:[:–—-] ${MARK}|\\( ?${MARK} ?\\))$`);

/** What the text below the front matter says, in sentences, lists, tables or an issue form's fields. */
export function readProse(markdown: string, repository: string): Prose {
  if (!mayHoldMetadata(markdown)) return { dependencies: [], tracking: false };
  const lines = withoutChildTitles(assertedLines(markdown, repository));
  const { dependencies, tasks } = readSections(lines);
  return { dependencies, priority: fieldPriority(lines), tracking: tracksIssues(tasks) };
}

/** Most bodies say nothing of the kind, and this test costs far less than parsing them. */
function mayHoldMetadata(markdown: string): boolean {
  if (/depend|blocke|bloquead|requisit|\bprio/i.test(markdown)) return true;
  return hasReference(markdown) && /requires|needs|wait|\[[ x]\]/i.test(markdown);
}

function withoutChildTitles(lines: Line[]): Line[] {
  let inChecklist = false;
  return lines.map((line) => {
    if (line.kind === 'heading') inChecklist = line.text === CHECKLIST_HEADING.toLowerCase();
    if (!inChecklist || line.kind === 'heading' || line.kind === 'text') return line;
    const references = line.text.startsWith(MARK) ? line.references.slice(0, 1) : [];
    return { ...line, references, text: MARK.repeat(references.length) };
  });
}

/** A heading that announces dependencies holds until the next that is no group of them; a lead-in line, to the end of its list. */
function readSections(lines: Line[]): { dependencies: Dependency[]; tasks: Task[] } {
  const found: Dependency[][] = [];
  const tasks: Task[] = [];
  let announced: Line | undefined;
  let isMixed = false;
  let title = '';
  for (const line of lines) {
    if (announced && endsSection(line, announced)) announced = undefined;
    if (line.kind === 'heading' || (line.kind === 'text' && line.text.endsWith(':'))) title = line.text;
    const reading = readSentences(line);
    if (reading) found.push(reading.dependencies);
    if (announced && (line.text.startsWith(MARK) || !(reading || isMixed))) found.push(readValue(line));
    else if (line.kind === 'task' && !reading?.dependencies.length) tasks.push({ text: line.text, title });
    if (!announced && (reading?.announces || isMixedHeading(line))) [announced, isMixed] = [line, !reading?.announces];
  }
  return { dependencies: found.flat(), tasks };
}

function endsSection(line: Line, announced: Line): boolean {
  if (line.kind === 'heading') return (line.level ?? 0) <= (announced.level ?? Infinity) || !GROUP.test(line.text);
  if (line.text.startsWith(MARK)) return false;
  if (line.references.length === 0 && line.text.length < 30 && OTHER_RELATION.test(line.text)) return true;
  if (announced.kind === 'heading') return false;
  return line.kind === 'text' || (announced.kind !== 'text' && line.text.endsWith(':'));
}

/** A checklist of issues, as opposed to acceptance criteria that happen to mention one. */
function tracksIssues(tasks: Task[]): boolean {
  const candidates = tasks.filter(({ title }) => !OTHER_TITLE.test(title));
  if (candidates.some(({ text }) => text === MARK)) return true;
  const issues = candidates.filter(({ text }) => NAMES_ISSUE.test(text));
  if (issues.length * 2 < candidates.length) return false;
  return issues.length > 1 || issues.some(({ text, title }) => text.startsWith(MARK) && TASKS_TITLE.test(title));
}

/** `Priority: high`, or an issue form's heading with the value below it. */
function fieldPriority(lines: Line[]): number | undefined {
  for (const [index, { kind, text }] of lines.entries()) {
    const [name = '', value = ''] = text.split(':', 2);
    if (!PRIORITY_NAME.test(name.trim())) continue;
    // Front matter that is not at the top renders as a heading with the value in it, and does not count.
    if (kind === 'heading' && value !== '') continue;
    const priority = readPriority(value || chosenAt(lines, index + 1));
    if (priority !== undefined) return priority;
  }
  return undefined;
}

/** The line or, where a list of boxes begins there, its ticked one. */
function chosenAt(lines: Line[], start: number): string {
  let index = start;
  while (lines[index]?.kind === 'task' && !lines[index]?.ticked && index - start < MAX_CHOICES) index++;
  return index === start || lines[index]?.ticked ? (lines[index]?.text ?? '') : '';
}
