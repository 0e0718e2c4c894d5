import type { ReviewAnswer } from '../model/answers.js';
import { clip } from '../model/clip.js';
import { placeOf } from '../model/findings.js';
import { visibleText } from '../model/metadata/index.js';
import type { Brief } from './brief.js';
import { code, keepEnd, keepStart, quoteData } from './data.js';
import { MAX_LOG_CHARS } from './log.js';

/** The characters that each kind of material may take. Instructions are never cut. */
const PROMPT_LIMITS = { body: 30_000, plan: 20_000, checks: 20_000, feedback: 16_000, comment: 4000, line: 500 };
const MIN_LOG_CHARS = 1000;

/** All that others wrote, each part under a heading and set apart as data. */
export function material(brief: Brief): string[] {
  const { issue, plan, failingChecks, lastReview, feedback, problem, vagueBecause, question, request, lessons } = brief;
  const issueText = `${clip(issue.title, PROMPT_LIMITS.line)}\n\n${shown(issue.body, PROMPT_LIMITS.body)}`;
  const parts = [
    part(`${brief.foreign ? 'Pull request' : 'Issue'} #${issue.number}`, 'issue', issueText),
    plan && part(`The plan that the issue links, ${code(plan.path)}`, 'plan', shown(plan.text, PROMPT_LIMITS.plan)),
    lessons && part('Lessons from earlier work, which may be out of date', 'lessons', lessonsText(lessons)),
    vagueBecause && part('Why the issue was judged vague', 'verdict', shown(vagueBecause, PROMPT_LIMITS.comment)),
    question && part('The question that was asked', 'question', shown(question, PROMPT_LIMITS.comment)),
    failingChecks && part('Failing checks', 'checks', checksText(failingChecks)),
    lastReview && part('The last review', 'review', reviewText(lastReview)),
    feedback && part('Feedback from maintainers', 'feedback', feedbackText(feedback)),
    request && part(`The request from ${code(request.author)}`, 'request', shown(request.body, PROMPT_LIMITS.feedback)),
    problem && part('What was wrong with the last answer', 'problem', clip(problem, PROMPT_LIMITS.comment)),
  ];
  return parts.flatMap((text) => text || []);
}

function part(heading: string, source: string, text: string): string {
  return text && `### ${heading}\n\n${quoteData(source, text)}`;
}

function shown(markdown: string, maxChars: number): string {
  return keepStart(visibleText(markdown), maxChars);
}

function lessonsText(lessons: string[]): string {
  return keepStart(lessons.map((lesson) => `- ${visibleText(lesson)}`).join('\n'), PROMPT_LIMITS.comment);
}

/** Names come first and logs share the room, so that one long log hides no other failure. */
function checksText(checks: NonNullable<Brief['failingChecks']>): string {
  const names = checks
    .map(({ name, url }) => clip(`- ${name}${url ? ` (${url})` : ''}`, PROMPT_LIMITS.line))
    .join('\n');
  const logged = checks.filter(({ log }) => log);
  const share = Math.floor((PROMPT_LIMITS.checks - names.length) / logged.length) - PROMPT_LIMITS.line;
  const room = Math.min(MAX_LOG_CHARS, Math.max(MIN_LOG_CHARS, share));
  const logs = logged.map(({ name, log = '' }) => `\n\nEnd of the log of ${code(name)}:\n${keepEnd(log, room)}`);
  return keepStart(names + logs.join(''), PROMPT_LIMITS.checks);
}

function reviewText({ verdict, summary, findings, tests }: ReviewAnswer): string {
  const listed = findings.map((finding) => `- ${placeOf(finding)}${finding.message}`);
  return keepStart([`Verdict: ${verdict}. Tests: ${tests}.`, summary, ...listed].join('\n'), PROMPT_LIMITS.feedback);
}

function feedbackText(feedback: NonNullable<Brief['feedback']>): string {
  const comments = feedback.map(
    (comment) => `${placeOf(comment)}${comment.author} wrote:\n${shown(comment.body, PROMPT_LIMITS.comment)}`,
  );
  return keepStart(comments.join('\n\n'), PROMPT_LIMITS.feedback);
}
