import { zipSync } from 'fflate';
import type { Reply, Request } from '../../http.js';
import { found, Refusal } from '../refusal.js';
import type { Run } from '../run-state.js';
import { iso, type Site, stamp } from '../state.js';
import { paginate, type RestCall, type Route } from './route.js';
import { apiUrl, type Schemas } from './shapes.js';

export interface Artifact {
  id: number;
  name: string;
  archive: Buffer;
  createdAt: number;
  expired: boolean;
}

const stored = new WeakMap<Run, Artifact[]>();

export function artifactsOf(run: Run): Artifact[] {
  return stored.get(run) ?? [];
}

export function uploadArtifact(run: Run, name: string, files: Record<string, string | Buffer>): void {
  const entries = Object.entries(files).map(([path, content]) => [path, new Uint8Array(Buffer.from(content))]);
  const archive = Buffer.from(zipSync(Object.fromEntries(entries)));
  const artifact = { id: ++run.repo.site.lastId, name, archive, createdAt: stamp(run.repo), expired: false };
  stored.set(run, [...artifactsOf(run), artifact]);
}

function findArtifact(site: Site, id: string) {
  const all = [...site.repos.values()].flatMap(({ runs }) => runs.flatMap(artifactsOf));
  return all.find((artifact) => artifact.id === Number(id));
}

function runOf({ repo }: RestCall, id: string): Run {
  return found(
    repo.runs.findLast((run) => run.id === Number(id)),
    `a run ${id}`,
  );
}

function listArtifacts(call: RestCall, runId: string) {
  const wanted = call.request.query.get('name');
  const all = artifactsOf(runOf(call, runId)).filter(({ name }) => (wanted ?? name) === name);
  const shape = ({ id, name, archive, createdAt, expired }: Artifact): Schemas['artifact'] => ({
    ...{ id, node_id: `A_${id}`, name, size_in_bytes: archive.length, expired, expires_at: null },
    ...{ url: apiUrl(call, `/actions/artifacts/${id}`), created_at: iso(createdAt), updated_at: iso(createdAt) },
    archive_download_url: apiUrl(call, `/actions/artifacts/${id}/zip`),
  });
  return paginate(call, all, (page) => ({ total_count: all.length, artifacts: page.map(shape) }));
}

function redirectToArchive({ site, server }: RestCall, id: string) {
  if (found(findArtifact(site, id), `an artifact ${id}`).expired)
    throw new Refusal('Artifact has expired', 'GONE', 410);
  return { status: 302, headers: { location: `${server.url}/artifact-archives/${id}` } };
}

export function serveArchive(site: Site, { path }: Request): Reply {
  const body = findArtifact(site, path)?.archive;
  return body ? { status: 200, headers: { 'content-type': 'application/zip' }, body } : { status: 404 };
}

function listJobs(call: RestCall, runId: string) {
  const jobs = runOf(call, runId).checks.map(({ databaseId: id, name, steps }) => ({
    ...{ id, name, run_id: Number(runId) },
    steps: Array.from({ length: steps }, (_, index) => ({ number: index + 1, name: `Step ${index + 1}` })),
  }));
  return paginate(call, jobs, (page) => ({ total_count: jobs.length, jobs: page }));
}

/** What a run leaves behind. */
export const artifactRoutes: Route[] = [
  [/^GET \/actions\/runs\/(\d+)\/artifacts$/, 'actions', listArtifacts],
  [/^GET \/actions\/runs\/(\d+)\/jobs$/, 'actions', listJobs],
  [/^GET \/actions\/artifacts\/(\d+)\/zip$/, 'actions', redirectToArchive],
];
