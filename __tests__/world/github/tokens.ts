import { Refusal } from './refusal.js';
import { ACTIONS_BOT, MAINTAINER } from './state.js';

const SCOPES = ['actions', 'checks', 'contents', 'issues', 'pull-requests', 'statuses', 'variables'] as const;

export type Scope = (typeof SCOPES)[number];
export type Access = 'none' | 'read' | 'write';
export type Permissions = Partial<Record<Scope, Access>>;

export interface Identity {
  login: string;
  /** A scope that is not named may be written. */
  permissions: Permissions;
}

export const TOKENS = {
  default: 'ghs_dummy_default_token',
  pat: 'ghp_dummy_personal_token',
  app: 'ghs_dummy_app_token',
};

export function defaultIdentities(permissions: Permissions = {}): Map<string, Identity> {
  return new Map([
    [TOKENS.default, { login: ACTIONS_BOT, permissions: { ...permissions } }],
    [TOKENS.pat, { login: MAINTAINER, permissions: {} }],
    [TOKENS.app, { login: 'pool-app[bot]', permissions: {} }],
  ]);
}

export function demand({ login, permissions }: Identity, scope: Scope, access: 'read' | 'write'): void {
  const granted = scope === 'variables' && login === ACTIONS_BOT ? 'none' : (permissions[scope] ?? 'write');
  if (granted === 'write' || granted === access) return;
  throw new Refusal(
    `Resource not accessible by ${login.endsWith('[bot]') ? 'integration' : 'personal access token'}`,
    'FORBIDDEN',
  );
}
