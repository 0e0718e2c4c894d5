import { expect } from '@jest/globals';
import type { Behaviour, Cue } from '../world/cursor/cursor.js';
import { scenario } from './scenario.js';

type Scripted = Partial<Behaviour> | ((cue: Cue) => Partial<Behaviour> | undefined);
type Options = Parameters<typeof scenario>[0] & { agents?: Record<string, Scripted>; issues?: number; app?: boolean };

export const BROKEN = { files: { 'src/a.ts': 'BROKEN' } };

/** A started pool whose agents, scripted by stage, take five minutes each. What it returns is about #1 unless told. */
export async function started({ agents = {}, issues = 1, app, ...options }: Options = {}) {
  const { world, pool, github, cursor } = await scenario(options);
  if (app) pool.settings.token = github.tokens.app;
  cursor.script = (cue) => {
    const scripted = agents[cue.stage];
    return { minutes: 5, ...(typeof scripted === 'function' ? scripted(cue) : scripted) };
  };
  for (let count = 0; count < issues; count++) pool.ready();
  await pool.start();

  const pull = (item = 1) => github.pullFor(pool.record(item).branch);
  const notices = (item = 1) => pool.notices(github.issue(item));
  return {
    ...{ world, pool, github, cursor, pull, notices },
    runs: (stage: string, item = 1) => cursor.runsFor(item, stage),
    until: (holds: () => unknown, every = 5) => pool.drain({ every, until: () => Boolean(holds()) }),
    /** Drains the pool, and expects the issues merged with no word to a person. */
    async merges(...items: number[]) {
      await pool.drain({ every: 10 });
      for (const item of items.length > 0 ? items : [1]) {
        expect(notices(item)).toEqual([]);
        expect([pull(item).state, github.issue(item).state]).toEqual(['MERGED', 'CLOSED']);
      }
    },
    /** Drains the pool, and expects #1 unmerged, with one comment, no slot and no agent. */
    async handsOver(words: string | RegExp, every = 10) {
      await pool.drain({ every });
      const report = await pool.tick(60);
      expect(notices().map((notice) => notice.replaceAll('\\', ''))).toEqual([expect.stringMatching(words)]);
      expect(report.outputs.active).toBe('0');
      expect(cursor.liveRuns()).toEqual([]);
      expect(pull()?.state).not.toBe('MERGED');
    },
  };
}
