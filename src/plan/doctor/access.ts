import type { Access, Setup } from '../../model/setup.js';
import { error, type Found } from './diagnosis.js';

const READING_ROLES = ['READ', 'TRIAGE'];

export function checkAccess({ viewer, repository, denied }: Access): Found[] {
  return [
    ...denied.map((permission) =>
      error(
        `The token may not read ${permission}.`,
        "Grant that under the job's `permissions` or, for an App or a personal token, in the token's settings.",
      ),
    ),
    READING_ROLES.includes(repository?.role ?? '') &&
      error(
        `${viewer?.login ?? "The token's owner"} has no write access to the repository.`,
        'Use the token of someone who has.',
      ),
    repository?.archived && error('The repository is archived.', 'Unarchive it in its settings.'),
    repository?.hasIssues === false &&
      error('The repository has issues turned off.', 'Turn them on under Settings, General, Features.'),
  ];
}

/** What is unknown is never reported as healthy. */
export function checkReads({ unread }: Setup): Found[] {
  return unread.map((message) => error(`Not everything could be checked. ${message}`, 'Run doctor again.'));
}
