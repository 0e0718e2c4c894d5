import { KEY_REMEDY } from '../engines/cursor/faults.js';
import type { Report } from '../model/report.js';
import type { Survey } from '../plan/plan.js';
import { status } from '../tick/run.js';
import type { Session } from '../tick/session.js';

const NO_KEY = 'CURSOR_API_KEY is not set here, so Cursor was not asked about its agents.';

/** The pool's status. That this terminal lacks a key is no trouble of the pool's, unless earlier ticks met it too. */
export async function survey(session: Session, asked?: Survey): Promise<Report> {
  const began = session.now();
  const report = await status(session, asked);
  const { cursor, ...troubles } = report.troubles;
  if (session.settings.cursorApiKey || (cursor && cursor.since < began)) return report;
  return {
    ...report,
    troubles,
    closed: report.closed?.includes(KEY_REMEDY) ? undefined : report.closed,
    warnings: report.warnings.map((warning) => (warning.includes(KEY_REMEDY) ? NO_KEY : warning)),
  };
}
