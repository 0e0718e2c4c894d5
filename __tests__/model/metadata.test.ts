import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import {
  closedIssues,
  MAX_BODY_CHARS,
  metadataSchema,
  readMetadata,
  visibleText,
} from '../../src/model/metadata/index.js';

const read = (body) => readMetadata(body, 'Acme/App');
const dependenciesOf = (body) => {
  const { depends, dependsOnIds, problem } = read(body);
  return (
    problem ?? [
      ...depends.map(({ repository, number }) => (repository ? `${repository}#${number}` : number)),
      ...dependsOnIds,
    ]
  );
};

const DEPENDENCIES = [
  ['Depends on #12', [12]],
  ['**Blocked by:** #12 (schema), #13 and #14', [12, 13, 14]],
  ['blocked by acme/api#3', ['acme/api#3']],
  ['DEPENDS ON ACME/app#3, GH-4 & PR #5', [3, 4, 5]],
  ['Depends-On: https://github.com/acme/app/pull/9#issuecomment-1', [9]],
  ['Depends on <https://github.com/acme/app/issues/9>.', [9]],
  [
    'Depends on [#3](https://github.com/acme/api/issues/3) and [the schema](https://github.com/acme/app/pull/4)',
    ['acme/api#3', 4],
  ],
  ['Depends on [the schema][1]\n\n[1]: https://github.com/acme/app/issues/4', [4]],
  ['---\ndepends: [12, "#13"]\npriority: P1\n---\nText', [12, 13]],
  ['---\ndepends_on:\n  - #12\n  - 13\n---', [12, 13]],
  ['---\nDepends on: #12, #13 # both are needed\n---', [12, 13]],
  ['---\ndepends: [#12, acme/api#3, B4]\n---\nBlocked by #12 and #14', [12, 'acme/api#3', 14, 'b4']],
  ['---\nid: B7\ndepends: B4\n---', ['b4']],
  ['---\ndepends: none\n---', []],
  ['---\ndepends:\n---', []],
  ['---\n\nNote: this is: prose\n\n---\nDepends on #12', [12]],
  ['---\nDepends on #12\n---', [12]],
  ['---\n## Goal\n\nBlocked by: #12', [12]],
  ['### Blocked by\n\n#12, #13\n\n### Notes\n\nSee #14', [12, 13]],
  ['### Blocked by\n\n_No response_\n\n### Notes\n\n#14', []],
  ['### Depends on (optional)\n\n12, 13', [12, 13]],
  ['## Dependencies\n- [ ] #12\n- [x] #13', [12, 13]],
  ['## Dependencies\n- Schema: #12\n- Blocks #13\n- node 20\n\n**Blocks:**\n- #14', [12]],
  ['## Dependencies\nNone. Related to #4.', []],
  ['## Update dependencies\n- #12', []],
  ['This depends on the following:\n\n1. #12 (schema)\n2. the API in #13\n\nRelated:\n- #14', [12, 13]],
  ['**Depends on**\n#12\n#13\nUnlike #14', [12, 13]],
  ['- Blocked by:\n  - #12\n- Blocks:\n  - #13', [12]],
  ['| Field | Value |\n|---|---|\n| Depends on | #12, #13 |\n| Parent | #4 |', [12, 13]],
  ['| Depends on | Parent |\n|---|---|\n| #12 | #4 |', [12]],
  ['| Issue | Depends on |\n|---|---|\n| #51 | #12 |\n| #52 | #51 |', []],
  ['Depende de #12 e #13. Bloqueada pela #14', [12, 13, 14]],
  ['**Bloqueado por:** B43', ['b43']],
  ['Não depende de #12', []],
  ['Not blocked by #11 anymore, but depends on #12', [12]],
  ["It doesn't depend on #11 and is no longer blocked by #12", []],
  ['Depends on #12 (split from #4), #13', [12, 13]],
  ['Depends on #12 for the schema and #13 for the API', [12, 13]],
  ['Depends on the schema (#12) and the API (#13)', [12, 13]],
  ['Depends on #12 and blocks #13', [12]],
  ['Depends on #12, see also #13', [12]],
  ['Depends on ~~#11~~ #12', [12]],
  ['It depends\non #12,\n#13 and\n#14', [12, 13, 14]],
  ['Blocked until #12 lands', [12]],
  ['Depends on issue 12', [12]],
  ['<!-- Fill this in -->\n---\ndepends: [12]\n---', [12]],
  ['Requires #12', [12]],
  ['This requires the same care as #12', []],
  ['The colour depends on the theme, as reported in #12', []],
  ['#51 depends on #12', []],
  ['It depends on 2 things', []],
  ['```\nDepends on #12\n```', []],
  ['Text\n\n    Depends on #12', []],
  ['Write `Depends on #12`', []],
  ['> Depends on #12', []],
  ['<!--\n\nDepends on #12\n\n-->', []],
  ['<!-- Name blockers here -->Depends on #12', [12]],
  ['<details><summary>More</summary>\nDepends on #12\n</details>', [12]],
  ['~~Depends on #12~~ ~Depends on #13~ <del>Depends on #14</del>', []],
  ['This does not depend on #12.', []],
  ['Depends on: none. Next come #51, #52.', []],
  ['Blocks #12. Part of #4.', []],
  ['Depends on #50', [50]],
  ...[
    'Dependencies & Blockers',
    'Technical dependencies and risks',
    'Related issues / Dependencies',
    'Dependencies 🔗',
    'Depends on issue(s)',
    'Blocked by which issues?',
    'Does this depend on other issues?',
  ].map((heading) => [`### ${heading}\n\n- #12`, [12]]),
  ...['No dependencies', 'Dependency injection', 'Fix circular dependencies', 'Issues that depend on this'].map(
    (heading) => [`### ${heading}\n\n- #12`, []],
  ),
  ['## Dependencies\n### Backend\n- #12\n### Frontend\n- #13\n## Plan\n- #14', [12, 13]],
  ['## Dependencies\n- #12\n### Blocks\n- #13', [12]],
  ['## Dependencies\n- #12\n### Notes\n- #13', [12]],
  ['## Dependencies\nNone.\n\n### Out of scope\n- Dark mode (#40)', []],
  ['## Risks and dependencies\n- May conflict with #40\n- #12', [12]],
  ['## Dependencies\n- Uses the existing helper (see #40)', []],
  ['Blocked by #12 for the schema (see #40)', [12]],
  ['## Dependencies\nThese must land first.\n#12\n#13', [12, 13]],
  ['> [!WARNING]\r\n> Blocked by #12\r\n> > Blocked by #13\r\n\r\n> Blocked by #14', [12]],
  ['Blocked by the auth refactor (see #12)', [12]],
  ['The colour depends on the theme (see #12)', []],
  ['Depends on: no-cache fix #12', [12]],
  ['Depends on #12, #13\nand #14\n#15\n#16 is unrelated', [12, 13, 14, 15]],
  ['Depends on #12 to #14, #20–22 and #30-#31', [12, 13, 14, 20, 21, 22, 30, 31]],
  ['Blocked by [schema](/acme/api/issues/12) and [API](../issues/13)', ['acme/api#12', 13]],
  ['---\ndepends: [“B4”, ‘#12’]\n---', [12, 'b4']],
];

describe('readMetadata', () => {
  test.each(DEPENDENCIES)('%j depends on %j', (body, expected) => {
    expect(dependenciesOf(body)).toEqual(expected);
  });

  test('reads every field of front matter, in lower case, and leaves other keys alone', () => {
    const body =
      '\n\n---\nID: B7\ntitle: x\nserializes: [DB, db, Auth]\npriority: high\nmodel: Kimi-K3\nengine: Cursor\neffort: Low\n---';
    expect(read(body)).toEqual({
      id: 'b7',
      depends: [],
      dependsOnIds: [],
      serializes: ['db', 'auth'],
      priority: 1,
      model: 'kimi-k3',
      engine: 'cursor',
      effort: 'low',
      tracking: false,
    });
  });

  test.each([
    ['---\nid: B7\ndepends: [12\n---', /line 3: "depends: \[12"/],
    ['\n---\nid: a\nid: b\n---', /line 4: .*twice/],
    ['---\ndepends: the auth work\n---', /line 2: `depends` holds "the auth work"/],
    ['---\ndepends: 99999999999\n---', /line 2/],
    [`---\ndepends:\n${'- '.repeat(3000)}\n---`, /line 3: .*20 levels deep/],
    ['---\ndepends:12\n---', /line 2: .*space after/],
    ['---\nid: a\npriority: soonish\n---', /line 3: .*P0 to P3/],
    ['---\ndepends: 12\n\nText', /line 1: It is never closed/],
    [`---\nid: ${'a'.repeat(9000)}\n---`, /longer than 8000/],
    [`Depends on ${Array.from({ length: 101 }, (_, index) => `#${index + 1}`).join(', ')}`, /101 dependencies/],
    ['Depends on #1 to #999999999', /the limit is 100/],
    ['a'.repeat(MAX_BODY_CHARS + 1), /Shorten/],
  ])('holds an unreadable body (%#)', (body, problem) => {
    expect(read(body).problem).toMatch(problem);
  });

  test.each([
    ['---\npriority: P0\n---\nPriority: low', 0],
    ['### Priority\n\nP1 - soon', 1],
    ['**Priority:** Low', 3],
    ['### Priority\n\n- [ ] High\n- [x] Low', 3],
    ['### Priority\n\n- [ ] High\n- [ ] Low', undefined],
    ['### Priority\n\n_No response_', undefined],
    ['Intro\n\n---\npriority: P0\n---', undefined],
  ])('%j has priority %s', (body, priority) => {
    expect(read(body).priority).toBe(priority);
  });

  test.each([
    ['## Tasks\n- [ ] #12\n- [ ] #13', true],
    ['- [x] https://github.com/acme/app/issues/12', true],
    ['- [ ] Schema (#12)\n- [ ] #13 API', true],
    ['## Dependencies\n- [ ] #12', false],
    ['- [ ] Depends on #12', false],
    ['## Acceptance criteria\n- [ ] #12 no longer reproduces\n- [ ] #13 neither', false],
    ['## Tasks\n- [ ] Add a test\n- [ ] Undo the workaround from #12', false],
    ['```\n- [ ] #12\n```', false],
  ])('%j tracks other issues: %s', (body, tracking) => {
    expect(read(body).tracking).toBe(tracking);
  });
});

test.each([
  ['Closes #7', [7]],
  ['**Fixes:** #7, resolves acme/app#8 and closed https://github.com/acme/app/issues/9. Fix #7', [7, 8, 9]],
  ['Closes #7, #8', [7]],
  ['Closes acme/api#7. Prefixes #8. See #9', []],
  ['<!-- Closes #7 --> `Closes #8`', []],
])('%j closes %j', (body, numbers) => {
  expect(closedIssues(body, 'acme/app')).toEqual(numbers);
});

describe('visibleText', () => {
  test.each([
    ['a <!-- secret --> b', 'a  b'],
    ['a\n\n<!--\n```\nsecret\n```\n-->\nb', 'a\n\n\nb'],
    ['a\n\n<!-- secret\n\nsecret', 'a\n\n'],
    ['\u200b```\n<!-- secret -->\n\u200b```', '```\n\n```'],
    ['a\u200b\u202eb\u{e0041}\u0007', 'ab'],
    ['a\n\n[//]: # (secret)\n[note]: <> "secret\nsecret"\n\nb', 'a\n\n\nb'],
    ['[docs]\n\n[docs]: https://a.test "secret"', '[docs]\n\n[docs]: https://a.test'],
    ['![secret](a.png "secret") [b](c \'secret\')', '![](a.png) [b](c)'],
    ['<img alt="secret > x" src="a.png" data-x=secret>', '<img src="a.png">'],
    ['<div>\n<!--\n\nsecret\n\n-->', '<div>\n'],
    ['```js secret\ncode\n```', '```js\ncode\n```'],
    ['| a |\n|---|\n| b \\| c | secret |', '| a |\n|---|\n| b \\| c |'],
    ['a <?secret?> <!-- b ![secret](c)', 'a  <!-- b ![](c)'],
  ])('%j shows %j', (markdown, shown) => {
    expect(visibleText(markdown)).toBe(shown);
  });

  test.each([
    '```html\n<!-- a -->\n![b](c)\n```',
    'a\n\n    <a title="b">\n',
    'Use `<!-- a -->`',
    '- [ ] a < b\n\n> [c](d)\n>\n> e',
    '👩‍💻 ❤️',
  ])('keeps %j', (markdown) => {
    expect(visibleText(markdown)).toBe(markdown);
  });
});

describe('for any body', () => {
  const piece = fc.oneof(
    fc.constantFrom(...DEPENDENCIES.flatMap(([body]) => [body, ...body.split(/(?<=\s)/)])),
    fc.constantFrom('\n', '\n\n', '---\n', '<!--', '`', '|', '[', '&a ', '*a', '__proto__: '),
    fc.string({ unit: 'binary', maxLength: 5 }).map((text) => text.replace(/[\r\ufeff]/g, '')),
  );
  const bodies = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(''));

  test('the reading survives the cache', () => {
    fc.assert(
      fc.property(bodies, (body) => {
        expect(metadataSchema.parse(JSON.parse(JSON.stringify(read(body))))).toEqual(read(body));
      }),
      { numRuns: 500 },
    );
  });

  test('a byte order mark and CRLF change nothing', () => {
    fc.assert(
      fc.property(bodies, (body) => {
        const saved = `\ufeff${body.replace(/\r?\n/g, '\r\n')}`;
        expect(read(saved)).toEqual(read(body));
        expect(visibleText(saved)).toBe(visibleText(body));
        expect(closedIssues(saved, 'acme/app')).toEqual(closedIssues(body, 'acme/app'));
      }),
      { numRuns: 300 },
    );
  });
});
