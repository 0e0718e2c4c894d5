import { found, Refusal } from '../refusal.js';
import { iso, stamp } from '../state.js';
import { paginate, type RestCall, type Route } from './route.js';
import type { Schemas } from './shapes.js';

function stored({ repo }: RestCall, name: string) {
  return found(repo.variables.get(name.toUpperCase()), `a variable ${name}`);
}

function variable(call: RestCall, name: string): Schemas['actions-variable'] {
  const { value, createdAt, updatedAt } = stored(call, name);
  return { name: name.toUpperCase(), value, created_at: iso(createdAt), updated_at: iso(updatedAt) };
}

function givenValue({ request }: RestCall): string {
  const { value } = request.body;
  if (typeof value !== 'string' || value === '')
    throw new Refusal('Variable value must be a string that is not empty.');
  return value;
}

function list(call: RestCall) {
  const names = [...call.repo.variables.keys()];
  return paginate(call, names, (page) => ({
    total_count: names.length,
    variables: page.map((name) => variable(call, name)),
  }));
}

function create(call: RestCall) {
  const { repo, request } = call;
  const name = request.body.name.toUpperCase();
  if (repo.variables.has(name)) throw new Refusal('Already exists - Variable already exists', 'CONFLICT', 409);
  repo.variables.set(name, { value: givenValue(call), createdAt: stamp(repo), updatedAt: stamp(repo) });
  return { status: 201, body: {} satisfies Schemas['empty-object'] };
}

function update(call: RestCall, name: string) {
  Object.assign(stored(call, name), { value: givenValue(call), updatedAt: stamp(call.repo) });
  return { status: 204 };
}

export const variableRoutes: Route[] = [
  [/^GET \/actions\/variables$/, 'variables', list],
  [/^POST \/actions\/variables$/, 'variables', create],
  [/^GET \/actions\/variables\/(\w+)$/, 'variables', (call, name) => ({ status: 200, body: variable(call, name) })],
  [/^PATCH \/actions\/variables\/(\w+)$/, 'variables', update],
];
