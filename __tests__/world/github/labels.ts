import { item, logEvent, revise } from './items.js';
import { Refusal } from './refusal.js';
import { type By, type Label, MAINTAINER, newId, type Repo } from './state.js';

export function createLabel(
  repo: Repo,
  name: string,
  details: { color?: string; description?: string | null } = {},
): Label {
  const { color = 'ededed', description = null } = details;
  if (repo.labels.has(name.toLowerCase())) throw new Refusal('Name has already been taken');
  if (name.length > 50) throw new Refusal('Name is too long (maximum is 50 characters)');
  if (description && description.length > 100) throw new Refusal('Description is too long (maximum is 100 characters)');
  if (!/^[0-9a-f]{6}$/i.test(color)) throw new Refusal('Color is invalid');
  const created: Label = { __typename: 'Label', ...newId(repo, 'LA'), name, color, description };
  repo.labels.set(name.toLowerCase(), created);
  repo.site.nodes.set(created.id, created);
  return created;
}

export function deleteLabel(repo: Repo, name: string): void {
  for (const number of repo.items.keys()) unlabel(repo, number, name);
  repo.site.nodes.delete(repo.labels.get(name.toLowerCase())?.id ?? '');
  repo.labels.delete(name.toLowerCase());
}

/** Creates the labels that the repository lacks. */
export function label(repo: Repo, number: number, names: string | string[], { by = MAINTAINER }: By = {}): void {
  const target = item(repo, number);
  for (const name of [names].flat()) {
    const added = repo.labels.get(name.toLowerCase()) ?? createLabel(repo, name);
    if (target.labels.includes(added.name)) continue;
    revise(target, { labels: [...target.labels, added.name] });
    logEvent(target, 'LabeledEvent', by, { label: added });
  }
}

export function unlabel(repo: Repo, number: number, names: string | string[], { by = MAINTAINER }: By = {}): void {
  const target = item(repo, number);
  for (const name of [names].flat()) {
    const removed = repo.labels.get(name.toLowerCase());
    if (!removed || !target.labels.includes(removed.name)) continue;
    revise(target, { labels: target.labels.filter((other) => other !== removed.name) });
    logEvent(target, 'UnlabeledEvent', by, { label: removed });
  }
}
