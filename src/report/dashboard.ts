import { createHash } from 'node:crypto';
import { type Actor, distinctActors } from '../model/actor.js';
import { CONFIG_PATH, MAX_SLOTS } from '../model/config.js';
import { DASHBOARD, type Memo } from '../model/dashboard.js';
import { writeMarker } from '../model/marker.js';
import type { Report } from '../model/report.js';
import { STAGES, type Stage } from '../model/stage.js';
import { formatTime } from '../model/time.js';
import { blocks, bullets, fitsBody, section, shrunk, table } from './layout.js';
import { memoOf } from './memo.js';
import { errorSection, flightSection, mergedSection, needsSection, queueSections, stateSection } from './sections.js';
import { spendSection } from './spend.js';
import { link } from './text.js';
import { modelOf } from './words.js';

export const DASHBOARD_TITLE = 'Agent pool dashboard';

/** On a full page, what needs a person or is in flight keeps this many rows for each of the other lists'. */
const URGENT_WEIGHT = 8;

export function renderDashboard(report: Report, identities: Actor[]): { body: string; digest: string } {
  const memo = memoOf(report, identities);
  const shown: Report = {
    ...report,
    troubles: memo.troubles,
    queue: memo.queue,
    // The page is not rewritten as a run's cost grows, so the figure would only be stale.
    statuses: report.statuses.map((status) => ({ ...status, liveUsd: undefined })),
  };
  // Reservations follow live cost, and whatever else moves them shows elsewhere on the page.
  const steady = { ...shown, spend: shown.spend && { ...shown.spend, reservedUsd: 0 } };
  const digest = createHash('sha256').update(page(steady, memo)).digest('hex');
  return { body: page(shown, { ...memo, digest, at: report.at }), digest };
}

export function emptyDashboard(identities: Actor[], now: number): string {
  return withIdentities(undefined, identities, now);
}

/** A placeholder that forgets nothing. Its digest matches no page, so the next tick draws over it. */
export function withIdentities(memo: Memo | undefined, identities: Actor[], now: number): string {
  const distinct = distinctActors([...(memo?.identities ?? []), ...identities]);
  return blocks(
    writeMarker(DASHBOARD, { troubles: {}, ...memo, identities: distinct, digest: '', at: now }),
    '## Waiting for the next tick',
    `As of ${formatTime(now)}. The next tick shows here what the pool is doing.`,
    commandSection(undefined),
  );
}

function page(report: Report, memo: Memo): string {
  const draw = (rows: number): string => {
    const lesserRows = Math.floor(rows / URGENT_WEIGHT);
    return blocks(
      writeMarker(DASHBOARD, memo),
      stateSection(report, `Last changed ${formatTime(memo.at)}.`),
      errorSection(report, rows),
      needsSection(report, rows),
      flightSection(report, rows),
      mergedSection(report, lesserRows),
      spendSection(report),
      queueSections(report, lesserRows),
      stageSection(report),
      commandSection(report.workflowUrl),
    );
  };
  return shrunk(MAX_SLOTS * URGENT_WEIGHT, draw, fitsBody);
}

function stageSection({ config, repository: { url, defaultBranch } }: Report): string {
  const branch = defaultBranch.split('/').map(encodeURIComponent).join('/');
  const edit = link('Edit the config', `${url}/edit/${branch}/${CONFIG_PATH}`);
  const create = link('create it', `${url}/new/${branch}?filename=${CONFIG_PATH}`);
  const stagesByAgent = new Map<string, Stage[]>();
  for (const stage of STAGES) {
    const agent = modelOf(config.stages[stage], '<br>');
    stagesByAgent.set(agent, [...(stagesByAgent.get(agent) ?? []), stage]);
  }
  const rows = [...stagesByAgent].map(([agent, stages]) => [stages.join(', '), agent]);
  return section('Stages', table(['Stage', 'Engine, model, effort'], rows), `${edit}, or ${create} if there is none.`);
}

function commandSection(workflowUrl: string | undefined): string {
  return section(
    'Commands',
    `Open ${link("the pool's workflow", workflowUrl)} under Actions, press **Run workflow** and choose:`,
    bullets(['`start` to give an order', '`stop` to finish what is in flight', '`pause` or `resume` to hold or go on']),
    'This page is rewritten when something changes. Do not close this issue: its comments hold the order.',
  );
}
