import type { Setup } from '../../model/setup.js';
import { isPassing } from '../../model/trouble.js';
import { error, type Found, warning } from './diagnosis.js';

export function checkEngines({ engines }: Setup): Found[] {
  return [...engines].flatMap(([engine, { warnings, fault }]) => [
    fault && error(fault.message, `Run doctor again afterwards. Until it passes, nothing starts on ${engine}.`),
    ...warnings.map((text) => warning(text, 'Correct "model" or "effort" under "stages" in the config.')),
  ]);
}

/** Some faults show only to a start, such as an account without credit. The dashboard remembers those. */
export function checkTroubles({ report }: Setup): Found[] {
  return Object.values(report.troubles).map(
    ({ kind, message }) =>
      !isPassing(kind) &&
      kind !== 'base' &&
      warning(message, 'Once that is mended the pool goes on by itself. "resume" makes it try at once.'),
  );
}
