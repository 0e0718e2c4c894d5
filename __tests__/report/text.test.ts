import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { link, logLine, mention, oneLine, plain, plainLines } from '../../src/report/text.js';
import { HOSTILE, htmlOf, REPO_URL, tagsOf, wordsOf } from './samples.js';

const PIECES = [
  ...'\\`*_~|[]()<>&#!$@:;/.+-=" \t\r\n\0\u202e1a',
  ...[
    '```',
    '---',
    '1. ',
    '# ',
    '#12',
    '&amp;',
    '&#64;',
    '<!--',
    '-->',
    '::',
    '##[',
    'https://a.example/_b_',
    'me@a.example',
  ],
];
const hostile = fc.oneof(
  fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 12 }),
  fc.string({ unit: 'grapheme' }),
);

describe('plain', () => {
  const places = {
    'a paragraph': (text) => text,
    'a list': (text) => `- ${text}\n- next`,
    'a quotation': (text) => `> ${text}`,
    'a table': (text) => `| a | b |\n| --- | --- |\n| ${text} | c |`,
    'a link': (text) => link(text, REPO_URL),
    'a summary': (text) => `<details><summary>${text}</summary></details>`,
  };

  test.each(Object.entries(places))('case 37: any text shows as itself in %s', (place, put) => {
    const around = wordsOf(put('TEXT')).split('TEXT');
    fc.assert(
      fc.property(hostile.filter(oneLine), (text) => {
        const page = put(plain(text));
        expect(tagsOf(page).filter((tag) => !tag.includes('span'))).toEqual(tagsOf(put('TEXT')));
        // Inside raw HTML it is the browser that decodes entities, which a paragraph stands in for.
        const shown = wordsOf(place === 'a summary' ? htmlOf(page).replace(/<\/?(details|summary)>/g, '') : page);
        expect(shown).toBe(around.join(oneLine(text).replaceAll('\u200b', '')));
        expect(htmlOf(page)).not.toMatch(/@\w/);
        expect(page).not.toMatch(/::|##\[|<!--/);
      }),
      { numRuns: 400 },
    );
  });

  test('linking references changes no word and makes no image', () => {
    fc.assert(
      fc.property(hostile, (text) => {
        expect(wordsOf(plain(text, REPO_URL))).toBe(wordsOf(plain(text)));
        expect(htmlOf(plain(text, REPO_URL))).not.toContain('<img');
      }),
      { numRuns: 400, examples: [['!#12'], ['#007']] },
    );
  });

  test.each([
    ['Waits for #12.', `Waits for [#12](${REPO_URL}/issues/12).`],
    ['other/repo#12 and #12ab', 'other/repo#12 and #12ab'],
    ['$5.00 (of "$9")', '$5.00 (of "$9")'],
    ['$x$', '<span>$</span>x<span>$</span>'],
    ['www.a.example', 'www&#46;a.example'],
  ])('writes %s as %s', (text, written) => {
    expect(plain(text, REPO_URL)).toBe(written);
  });

  test('leaves a reference for GitHub to link where no address is given', () => {
    expect(plain('#12 is open')).toBe('#12 is open');
  });

  test('keeps line breaks of any kind on request', () => {
    expect(plainLines('a\r\n- b\rc\n')).toBe('a<br>&#45; b<br>c');
  });
});

test('a link goes to a web address or nowhere, and its address cannot end it', () => {
  expect(link('run', 'javascript:alert(1)')).toBe('run');
  expect(tagsOf(link('run', 'https://a.example/) <b>|\n'))).toEqual([
    '<p>',
    '<a href="https://a.example/%29%20%3cb%3e%7c">',
    '</a>',
    '</p>',
  ]);
});

test.each([
  ['maintainer', true],
  ['deploy[bot]', false],
  ['github-actions', false],
  ['acme/everyone', false],
  ['one @two', false],
])('mentioning %s notifies: %s', (login, notifies) => {
  expect(/@\w/.test(mention(login))).toBe(notifies);
});

test('case 37: a log line is one line and no workflow command', () => {
  expect(logLine('  ::error::a\r\n\u001b[31mb ##[group]c')).toBe(': :error::a [31mb ## [group]c');
  fc.assert(
    fc.property(hostile, (text) => {
      expect(logLine(text)).not.toMatch(/^\s*::|##\[|[\p{Cc}\u2028\u2029]/u);
    }),
    { numRuns: 1000, examples: [[HOSTILE], [':::'], ['###[']] },
  );
});
