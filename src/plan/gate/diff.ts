import { matchesAny } from '../../model/glob.js';
import { type ChangedFile, pathsOf } from '../../model/pull.js';

const anyOf = (...forms: RegExp[]): RegExp => new RegExp(forms.map(({ source }) => source).join('|'));

const TEST_PATH = anyOf(
  /(^|[/.])(__tests__|[Tt]ests?|specs?|e2e)\//,
  /(^|\/)(test_[^/]*|tests?\.\w+)$/,
  /[._-](test|spec)s?\.\w+$/,
  /[A-Za-z](Tests?|Spec)\.\w+$/,
);

/** How the common test frameworks declare a test. */
const DECLARES_TEST = anyOf(
  /^\s*(it|test|specify|scenario)(\.\w+)*\s*[('"`]/,
  /^\s*((async\s+)?def|func|(public\s+)?function)\s+[Tt]est/,
  /^\s*(@(Parameterized)?Test|#\[(\w+::)?test|\[(Fact|Theory|Test|TestMethod))\b/,
  /^\s*TEST(_[FP])?\(/,
);

/** How they switch one off, or single one out. */
const DISABLES_TEST = anyOf(
  /\b(it|test|describe|suite|context)(\.\w+)*\.(skip|skipIf|only|todo|fixme|failing)\b/,
  /^\s*(x(it|test|describe|context)|f(it|describe))\s*[('"]/,
  /\bskip:\s*true\b|\bSkip\s*=\s*"/,
  /\bpytest\.mark\.(skip|xfail)|@(unittest\.)?(skip|expectedFailure)/,
  /\b((pytest|this|t)\.skip|self\.skipTest|t\.Skip(f|Now)?|markTestSkipped|XCTSkip)\(/,
  /@Disabled|@Ignore|#\[ignore|\[Ignore\b/,
  /^\s*(skip|pending)(\s+['"]|\s*$)/,
);

/** Why a person, and not the pool, must merge this change. It reads on from "Pull request #1 …". */
export function reasonForPerson(
  diff: ChangedFile[],
  changedFiles: number,
  protectedPaths: string[],
): string | undefined {
  if (diff.length < changedFiles) return `changes ${changedFiles} files, more than GitHub lists`;
  const guarded = diff.flatMap(pathsOf).find(matchesAny(protectedPaths));
  if (guarded) return `touches the protected path ${guarded}`;

  const gone = diff.find(
    (file) => TEST_PATH.test(file.previousPath ?? file.path) && (file.removed || !TEST_PATH.test(file.path)),
  );
  if (gone) return `removes the test file ${gone.previousPath ?? gone.path}`;
  const tests = diff.filter(({ path }) => TEST_PATH.test(path) || path.endsWith('.rs'));
  const disabling = tests.find((file) => netLines(file, DISABLES_TEST) > 0);
  if (disabling) return `skips a test in ${disabling.path}`;
  // A test that moves between files is not lost, so the count is over the whole change.
  const lost = tests.reduce((sum, file) => sum + netLines(file, DECLARES_TEST), 0) < 0;
  return lost ? `removes a test from ${tests.find((file) => netLines(file, DECLARES_TEST) < 0)?.path}` : undefined;
}

/** Added lines that match, less removed ones. */
function netLines({ patch = '' }: ChangedFile, pattern: RegExp): number {
  const count = (sign: string): number =>
    patch.split('\n').filter((line) => line.startsWith(sign) && pattern.test(line.slice(1, 500))).length;
  return count('+') - count('-');
}
