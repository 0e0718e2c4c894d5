import { expect, test } from '@jest/globals';
import { matchesAny } from '../../src/model/glob.js';
import { reasonForPerson } from '../../src/plan/gate/diff.js';

const edit = (path, ...lines) => ({ path, removed: false, patch: lines.join('\n') });
const reason = (...diff) => reasonForPerson(diff, diff.length, []);

test.each([
  ['a.test.ts', "+  it.skip('a', () => {"],
  ['a.spec.js', "+describe.only('a', () => {"],
  ['a.spec.js', "+  xit('a', () => {"],
  ['a.test.ts', "+test.skipIf(true)('a', () => {"],
  ['a.test.js', "+test('a', { skip: true }, () => {"],
  ['a.test.js', '+    this.skip();'],
  ['test_a.py', '+@pytest.mark.skipif(True)'],
  ['test_a.py', '+pytestmark = pytest.mark.skip'],
  ['app/tests.py', '+    @skip("later")'],
  ['a_test.go', '+\tt.Skip("flaky")'],
  ['src/lib.rs', '+#[ignore]'],
  ['src/ATest.java', '+  @Disabled'],
  ['App.Tests/A.cs', '+  [Fact(Skip = "later")]'],
  ['spec/a_spec.rb', "+  skip 'later'\r"],
])('%s with %j skips a test', (path, line) => {
  expect(reason(edit(path, line))).toBe(`skips a test in ${path}`);
});

test.each([
  ['removes a test from a.test.ts', edit('a.test.ts', "-test('a', () => {", "+// test('a', () => {")],
  ['removes a test from test_a.py', edit('test_a.py', '-def test_a():', '+def a():')],
  ['removes the test file a.test.ts', { path: 'a.test.ts', removed: true }],
  ['removes the test file a.test.ts', { path: 'a.txt', previousPath: 'a.test.ts', removed: false }],
])('%s', (words, file) => expect(reason(file)).toBe(words));

test.each([
  ['a renamed test', [edit('a.test.ts', "-test('a', () => {", "+test('b', () => {")]],
  ['a moved test', [edit('a.test.ts', "-it('a', f)"), edit('b.test.ts', "+it('a', f)")]],
  ['a test switched on', [edit('a.test.ts', "-it.skip('a', f)", "+it('a', f)")]],
  ['a query that pages', [edit('a.test.ts', '+  find({ skip: 10 }).skip(5)')]],
  ['code that is no test', [edit('src/latest.ts', '-test(value)', '+it.skip()')]],
])('%s needs no person', (_, diff) => expect(reason(...diff)).toBeUndefined());

test('files that GitHub does not list need a person', () => {
  expect(reasonForPerson([edit('a')], 3001, [])).toContain('more than GitHub lists');
});

test.each([
  ['docs/', 'docs/a/b.md', true],
  ['/docs', 'Docs/.hidden', true],
  ['./docs/**', 'docs/a', true],
  ['docs', 'docs2/a', false],
  ['/', 'a/b', true],
])('the path %s against %s is %s', (glob, path, matches) => expect(matchesAny([glob])(path)).toBe(matches));
