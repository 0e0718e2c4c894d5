const STATUS = { NOT_FOUND: 404, FORBIDDEN: 403 } as Record<string, number>;

/** A request that GitHub would turn down. */
export class Refusal extends Error {
  readonly type: string;
  readonly status: number;

  constructor(message: string, type = 'UNPROCESSABLE', status = STATUS[type] ?? 422) {
    super(message);
    this.type = type;
    this.status = status;
  }
}

export function found<T>(value: T | undefined | null, what: string): T {
  if (value === undefined || value === null) throw new Refusal(`Could not resolve to ${what}.`, 'NOT_FOUND');
  return value;
}
