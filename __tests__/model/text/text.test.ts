import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { readMetadata } from '../../../src/model/metadata/index.js';
import { agentMarkdown } from '../../../src/model/text/agent-markdown.js';
import { MAX_CHILDREN, readChecklist, syncChecklist, withChecklist } from '../../../src/model/text/checklist.js';
import { callsIn, intentOf, requestIn } from '../../../src/model/text/mention.js';
import { offspringBody } from '../../../src/model/text/offspring.js';
import { isDuplicate, relevantLessons } from '../../../src/model/text/relevance.js';
import { changesSubstance, rewriteOf } from '../../../src/model/text/rewrite.js';

const REPO = 'acme/app';
const MARKER = '<!-- agent-pool:child {"v":1} -->';
const PIECES = [
  ...['\n', '\n', '\n\n', ' ', '    ', '`', '```', '~~', '> ', '- ', '- [ ] ', '## ', '---\n', '|', '\\', '[a](', ')'],
  ...['<!--', '-->', '<details>', '</details>', '<pre>', '\u200b', '@ana', '/agent', 'word', '#4', '#5', 'B4', ':'],
  ...['Depends on ', 'Dependencies', 'Priority: high', '---\nmodel: opus\ndepends: [9]\n---\n', '\n- [ ] #6\n'],
];
const markdown = fc.array(fc.constantFrom(...PIECES), { maxLength: 25, size: 'max' }).map((parts) => parts.join(''));
const holds = (...parts) => fc.assert(fc.property(...parts), { numRuns: 60, seed: 1 });
const crlf = (text) => text.replaceAll('\n', '\r\n');
const issue = (body, title = 'Export') => ({ title, body });
const metadata = (body) => {
  const read = readMetadata(body, REPO);
  return { ...read, depends: new Set(read.depends), dependsOnIds: new Set(read.dependsOnIds) };
};

describe('agentMarkdown', () => {
  test.each([
    '## Goal\n\n- [ ] **bold**, `@code <b>` and a@b.example\n\n```ts\n@Input() x: Array<T>; // <!-- kept -->\n```',
    '<details><summary>Log</summary>\n\nText<br>more\n\n</details>',
    '<https://npm.test/package/@acme/app> and 1 < 2',
  ])('keeps %j', (text) => expect(agentMarkdown(text)).toBe(text));

  test.each([
    [`${MARKER}\nShown<!-- hidden -->\u200b`, 'Shown'],
    ['Ask @ana, _@acme/team_ or &#64;bo', 'Ask @&#8203;ana, _@&#8203;acme/team_ or &#64;&#8203;bo'],
    ['````js\ncode', '````js\ncode\n````'],
    ['<details>\n\nA List<Item>', '&lt;details>\n\nA List&lt;Item>'],
    ['[a](x`y) @ana `', '```\n[a](x`y) @ana `\n```'],
  ])('mends %j', (text, expected) => expect(agentMarkdown(text)).toBe(expected));

  test('is idempotent, notifies nobody and leaves what follows alone', () => {
    const renderer = new MarkdownIt({ html: true });
    holds(markdown, (text) => {
      const clean = agentMarkdown(text);
      expect(agentMarkdown(clean)).toBe(clean);
      expect(agentMarkdown(crlf(text))).toBe(clean);
      const html = renderer.render(`${clean}\n\nEnd`);
      expect(html).toMatch(/<p>End<\/p>\n$/);
      expect(html.replace(/<code[\s\S]*?<\/code>|href="[^"]*"/g, '')).not.toMatch(/\W@ana|<!--/);
    });
  });
});

describe('rewriteOf', () => {
  const FRONT = '---\n# mine\nserializes: [db]\nModel:  opus\n---';
  test.each([
    [`${FRONT}\nOld`, '---\nmodel: other\n---\nNew', `${FRONT}\n\nNew`],
    ['Blocked by #3 and x/y#4\n\nDepends on: B4', 'New', 'New\n\nDepends on #3, b4, x/y#4.'],
    ['Depends on #3', 'Depends on #3 and #8. See #9.', 'Depends on #3 and `#8`. See #9.'],
    ['Old', '## Dependencies\n- B7', '## Dependencies\n- `B7`'],
    ['Old', '- [ ] #4\n- [ ] #5\n- [ ] Works', '- #4\n- #5\n- [ ] Works'],
    ['Priority: low', 'Priority: urgent', '`Priority`: urgent\n\nPriority: P3'],
    [`Old\n\n${MARKER}`, 'New', `New\n\n${MARKER}`],
    ['- [ ] #4\n- [ ] #5', 'No longer tracking', undefined],
    ['Old', '<!-- nothing -->', undefined],
  ])('%j rewritten as %j', (current, proposed, expected) => {
    expect(rewriteOf(issue(crlf(current)), issue(proposed), REPO)?.body).toBe(expected);
  });

  test('refuses what would not fit in a body', () => {
    expect(rewriteOf(issue(FRONT), issue('x'.repeat(65_530)), REPO)).toBeUndefined();
  });

  test('keeps the metadata, and applied twice changes nothing', () => {
    holds(markdown, markdown, (before, after) => {
      const proposed = issue(`${after}\n\nText`);
      const { tracking, problem } = readMetadata(before, REPO);
      fc.pre(!tracking && !problem && agentMarkdown(proposed.body) !== '');
      const rewritten = rewriteOf(issue(before), proposed, REPO);
      fc.pre(rewritten !== undefined || !after.includes('<!--'));
      expect(metadata(rewritten.body)).toEqual(metadata(before));
      expect(rewriteOf(rewritten, proposed, REPO)).toEqual(rewritten);
    });
  });

  const BODY = 'Users download the report.\n\n- [ ] Holds 100 rows\n- [ ] Shows a header';
  test.each([
    ['**USERS** download  the report!\r\n\r\n1. Shows a header\r\n2. Holds `100` rows', false],
    [BODY.replace('download', 'can fetch').replace('Shows', 'Displays'), false],
    [`${BODY}\n- [ ] Works offline`, true],
    [BODY.replace('100', '200'), true],
    [BODY.replace('Shows', "Doesn't show"), true],
    [BODY.replace('\n- [ ] Shows a header', ''), true],
    [`${BODY}\n\nDates use the viewer's time zone.`, true],
  ])('case 27: %j changes the substance: %s', (body, expected) => {
    expect(changesSubstance(issue(BODY), issue(body))).toBe(expected);
  });
});

describe('the checklist', () => {
  const ITEMS = [
    { title: 'Update dependencies', body: '## Criteria\n\n- [ ] Builds\n\n```\ncode\n```' },
    { title: '#5 needs List<T> from @ana', body: 'Depends on #8' },
  ];
  const unticked = (items) => items.map((item) => ({ ...item, checked: false }));
  const children = ITEMS.map(({ title }, index) => ({ title, number: 20 + index, closed: index === 0 }));

  test.each(['', 'Idea', '```\nopen', '<!-- open', '## Blocked by', withChecklist('Idea', [issue('Old')])])(
    'is read back from below %j, and adds no dependency',
    (body) => {
      const parent = withChecklist(body, ITEMS);
      expect(readChecklist(crlf(parent))).toEqual(unticked(ITEMS));
      expect(withChecklist(parent, ITEMS)).toBe(parent);
      expect(readMetadata(syncChecklist(parent, children), REPO).depends).toEqual([]);
    },
  );

  test("any steps are read back, and leave the parent's dependencies and priority alone", () => {
    holds(markdown, markdown, markdown, (body, title, description) => {
      // Closing an open `<pre>` turns what it holds into code, as GitHub already showed it.
      fc.pre(!body.includes('<pre>'));
      const parent = withChecklist(body, [issue(description, `${title} step`), issue('', 'Last')]);
      const read = readChecklist(parent);
      expect(read).toHaveLength(2);
      const opened = read.map((item, index) => ({ title: item.title, number: 20 + index, closed: true }));
      const synced = syncChecklist(parent, opened);
      expect(readChecklist(synced).map(({ number }) => number)).toEqual([20, 21]);
      expect(metadata(synced).depends).toEqual(metadata(body).depends);
      expect(metadata(synced).priority).toBe(metadata(body).priority);
    });
  });

  test('case 29: 40 long children are capped and clipped to fit', () => {
    const items = Array.from({ length: 40 }, (_, index) => issue('word '.repeat(800), `Step ${index}`));
    const parent = withChecklist(`${'x'.repeat(50_000)}\n\n${MARKER}`, items);
    expect(readChecklist(parent)).toHaveLength(MAX_CHILDREN);
    expect(parent.length).toBeLessThan(65_536);
    expect(parent.endsWith(MARKER)).toBe(true);
  });

  test("follows a writer's edits and changes only numbers and ticks", () => {
    const edited = (first, second) =>
      crlf(
        `### agent pool checklist\n* [X] Skip\n* ${first}Same\n  mine\n* ${second}Same\n* ~~No~~\n## Notes\n- [ ] Same`,
      );
    const both = [7, 8].map((number) => ({ title: 'same', number, closed: number === 7 }));
    const synced = syncChecklist(edited('[ ] ', ''), both);
    expect(synced).toBe(edited('[x] #7 ', '#8 '));
    expect(syncChecklist(synced, both)).toBe(synced);
    expect(readChecklist(synced)).toEqual([
      { title: 'Skip', body: '', checked: true },
      { title: 'Same', body: 'mine', checked: true, number: 7 },
      { title: 'Same', body: '', checked: false, number: 8 },
    ]);
    expect(readChecklist('```\n## Agent pool checklist\n- [ ] Code\n```')).toBeUndefined();
  });
});

describe('offspringBody', () => {
  const inherits = readMetadata('---\nid: B1\ndepends: [3]\nserializes: [db, "a: b"]\npriority: 0\n---', REPO);

  test('has front matter, the text and its parent', () => {
    expect(offspringBody({ body: 'Blocked by #3', parent: 7, relation: 'child', inherits }, REPO)).toBe(
      '---\nserializes: [db, "a: b"]\npriority: P0\n---\n\nBlocked by `#3`\n\nPart of #7.',
    );
  });

  test('takes no metadata from the text', () => {
    holds(markdown, (body) => {
      const opened = offspringBody({ body, parent: 7, relation: 'follow-up' }, REPO);
      expect(metadata(opened)).toEqual(metadata(''));
      expect(opened).toMatch(/Follow-up to #7\.$/);
    });
  });
});

describe('mentions', () => {
  test.each([
    ['/agent', ['/AGENT go', '> why?\n\n/agent: explain', 'Hi\r\n /agent'], true],
    ['/agent', ['see /agent', '/agents', '/agent/x', '/agent.md', '> /agent', '```\n/agent\n```', '    /agent'], false],
    ['/agent', ['<!--\n/agent\n-->', '~~a\n/agent~~', '<pre>\n/agent\n</pre>'], false],
    ['@Pool-Bot', ['Thanks, @pool-bot.', '(**@POOL-BOT**)'], true],
    ['@pool-bot', ['@pool-bot2', 'a@pool-bot', '`@pool-bot`', '[@pool-bot](x)', 'https://a.test/?u=@pool-bot'], false],
  ])('%s in %j: %s', (trigger, texts, expected) => {
    expect(texts.filter((text) => (requestIn(text, trigger) !== undefined) !== expected)).toEqual([]);
  });

  test('a request keeps its quotations and loses what is hidden', () => {
    expect(requestIn('> why?\r\n\r\n/agent say<!-- x -->', '/agent')).toBe('> why?\n\n/agent say');
  });

  test('calls are distinct and few, and cover every request', () => {
    expect(callsIn('@Ana @ana a@b.example /no\n/Agent\n/usr/bin')).toEqual(['/agent', '@ana']);
    expect(callsIn(Array.from({ length: 30 }, (_, index) => `@u${index}`).join(' '))).toHaveLength(10);
    holds(markdown, fc.constantFrom('/agent', '@ana'), (text, trigger) => {
      return requestIn(text, trigger) === undefined || callsIn(text).includes(trigger);
    });
  });

  test.each([
    ['review', ['review', 'could you review the fix?', "don't fix, just review", 'dá uma olhada', 'revise, por favor']],
    ['review', ['review\n\n- Add login', 'review. Update: CI is green', 'do not rename, remove or add, just review']],
    ['fix', ["don't review, just fix it", 'CI is red. Fix it', 'check src/a.ts and fix it']],
    ['fix', ['check the logs. Then fix the lint', "I don't like this name, rename it"]],
    ['fix', ['fix the review comments', 'please review and fix', 'pode corrigir o CI?', 'rename it']],
    [undefined, ['', 'why did you change this?', 'não corrija', 'thoughts?\n\n> fix it']],
  ])('the intent is %s in %j', (intent, texts) => {
    expect(texts.map((text) => intentOf(`/agent ${text}`, '/agent'))).toEqual(texts.map(() => intent));
  });

  test('what a description lists above the trigger asks for nothing', () => {
    expect(intentOf('## Summary\n- Add retry\n\n/agent review', '/agent')).toBe('review');
    expect(intentOf('Please review this.\ncc @bot', '@bot')).toBe('review');
    expect(intentOf('Fix this, @bot', '@bot')).toBe('fix');
  });
});

describe('relevance', () => {
  test('lessons are ranked, related and within their room', () => {
    const lessons = ['It is not in the cache.', 'Dates are UTC.', 'CSV exports need quoting.', 'CSV '.repeat(400)];
    expect(relevantLessons(lessons, issue('It is not the date.', 'Export as CSV'))).toEqual([lessons[2], lessons[1]]);
    const alike = [...'bcdfghj'].map((letter) => `Export ${letter}`);
    expect(relevantLessons(alike, issue(''))).toEqual(alike.slice(0, 5));
  });

  test.each([
    ['Add tests for login', 'add a test for the login.', true],
    ['Remove the unused CSV parser', 'Remove unused legacy CSV parser', true],
    ['Corrigir a validação', 'corrigir validacao', true],
    ['Add tests for login', 'Add tests for logout', false],
    ['Upgrade the build to Node 20', 'Upgrade the build to Node 22', false],
    ['Retry failed image uploads', 'Never retry failed image uploads', false],
    ['Convert JSON to YAML', 'Convert YAML to JSON', false],
  ])('%j repeats %j: %s', (title, other, expected) => expect(isDuplicate(title, ['Other', other])).toBe(expected));
});
