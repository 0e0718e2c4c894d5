import { expect } from '@jest/globals';
import { markerValue } from '../../src/model/marker.js';
import { RECORD } from '../../src/model/record.js';
import type { Pool } from './pool.js';

/** What must hold of any pool that has drained, whatever happened on the way. */
export function expectSettled(pool: Pool) {
  const { github, cursor } = pool.world;
  const own = cursor.runs.filter(({ byPerson }) => !byPerson);
  expect(own.filter(({ endedAt }) => endedAt === undefined).map(({ name }) => name)).toEqual([]);
  expect(cursor.agents.filter(({ archived, deleted }) => !archived && !deleted).map(({ name }) => name)).toEqual([]);

  for (const issue of github.issues()) {
    const runs = own.filter(({ item }) => item === issue.number);
    const records = issue.comments.flatMap(({ body }) => markerValue(RECORD, body) ?? []);
    const notices = pool.notices(issue);
    expect({
      issue: issue.number,
      inProgress: issue.labels.includes('in-progress'),
      states: issue.labels.filter((label) => ['ready', 'blocked', 'done'].includes(label)).slice(1),
      extraRecords: records.slice(1),
      overlapping: runs.filter((run, index) => run.createdAt < (runs[index - 1]?.endedAt ?? 0)).map(({ name }) => name),
      booked: records.flatMap(({ dispatches }) => dispatches.filter(({ end }) => end).map(({ runId }) => runId)),
      notices,
    }).toEqual({
      issue: issue.number,
      inProgress: false,
      states: [],
      extraRecords: [],
      overlapping: [],
      booked: runs.map(({ id }) => id),
      notices: [...new Set(notices)],
    });
  }
}

/** An issue's fate as a person would see it, for comparing two histories. */
export function fateOf(pool: Pool, number: number) {
  const issue = pool.world.github.issue(number);
  return {
    state: issue.state,
    labels: [...issue.labels].sort(),
    runs: pool.world.cursor.runsFor(number).map(({ stage }) => stage),
    notices: pool.notices(issue).length,
  };
}
