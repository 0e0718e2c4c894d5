import { expect, test } from '@jest/globals';
import { LABEL_PRESETS } from '../../src/model/labels.js';
import { priorityOf } from '../../src/model/priority.js';

test.each([
  [0, ['prio:P0', 'priority: p0', 'priority: urgent', 'P-critical', '🔥 P0', '~prioridade:0']],
  [1, ['p1', 'priority/P1', 'priority:high', 'High Priority', 'priority-1']],
  [2, ['P2', 'P2-medium']],
  [3, ['PRIO:P3', 'priority: low', 'P4']],
])('reads priority %i from its labels', (priority, labels) => {
  const fromBody = (priority + 1) % 4;
  expect(labels.map((label) => priorityOf([label], LABEL_PRESETS.default, fromBody))).toEqual(
    labels.map(() => priority),
  );
});

test('takes the highest label, then the body, then P2', () => {
  const none = ['needs-priority', 'p2p', 'effort: low', 'priority', 'p5.js'];
  expect(priorityOf(['P3', 'priority:high'], LABEL_PRESETS.default, 0)).toBe(1);
  expect(priorityOf(none, LABEL_PRESETS.default, 0)).toBe(0);
  expect(priorityOf(none, LABEL_PRESETS.default)).toBe(2);
});

test('reads the configured prefix', () => {
  expect(priorityOf(['sev1'], { ...LABEL_PRESETS.default, priorityPrefix: 'Sev' })).toBe(1);
});
