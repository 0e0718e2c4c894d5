const MAX_NAMED = 8;

/**
 * Names a cycle for the issues that lie on it, in time that is linear in the edges. Where cycles overlap an issue may
 * be left out; it then shows as waiting for one that is named.
 */
export function findCycles(edges: ReadonlyMap<number, readonly number[]>): Map<number, string> {
  const cycles = new Map<number, string>();
  const visited = new Set<number>();
  for (const root of [...edges.keys()].sort((a, b) => a - b)) {
    if (visited.has(root)) continue;
    // An explicit stack, since a chain of dependencies can be deeper than the call stack.
    const path = [{ number: root, next: 0 }];
    const depths = new Map([[root, 0]]);
    visited.add(root);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const target = edges.get(top.number)?.[top.next++];
      if (target === undefined) {
        depths.delete(top.number);
        path.pop();
      } else if (!visited.has(target)) {
        visited.add(target);
        depths.set(target, path.push({ number: target, next: 0 }) - 1);
      } else if (depths.has(target) && !cycles.has(target) && !cycles.has(top.number)) {
        const members = path.slice(depths.get(target)).map(({ number }) => number);
        const name = nameOf(members);
        for (const member of members) cycles.set(member, name);
      }
    }
  }
  return cycles;
}

function nameOf(members: number[]): string {
  const named = members.slice(0, MAX_NAMED).map((number) => `#${number}`);
  return [...named, ...(members.length > MAX_NAMED ? ['…'] : []), named[0]].join(' → ');
}
