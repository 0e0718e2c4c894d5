/** `rate` and `refused` were certainly not applied. After `outage` a write may have been. */
export type GitHubFault = 'auth' | 'forbidden' | 'missing' | 'refused' | 'rate' | 'outage';

const REMEDIES: Record<GitHubFault, string> = {
  auth: 'Check the "github-token" input.',
  forbidden: 'Give the token the permissions that the README lists; "doctor" names the missing ones.',
  missing: 'Check that it exists and that the token may read it.',
  refused: '',
  rate: 'The pool goes on when the limit has passed.',
  outage: 'The next tick tries again.',
};

export class GitHubError extends Error {
  override readonly name = 'GitHubError';

  constructor(
    readonly fault: GitHubFault,
    what: string,
    /** GitHub's own words. */
    readonly said: string,
    readonly retryAfterMs?: number,
  ) {
    super(`GitHub failed ${what}: ${said.replace(/\.$/, '')}. ${REMEDIES[fault]}`.trim());
  }
}

export function isFault(error: unknown, ...faults: GitHubFault[]): error is GitHubError {
  return error instanceof GitHubError && faults.includes(error.fault);
}

/** GitHub understood the request and said no, so asking again at once would change nothing. */
export function isRefusal(error: unknown): error is GitHubError {
  return isFault(error, 'refused', 'forbidden', 'missing');
}

/** For `catch`: what is not there is `null`, and every other error stands. */
export function nullIfMissing(error: unknown): null {
  if (isFault(error, 'missing')) return null;
  throw error;
}
