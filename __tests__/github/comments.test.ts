import { expect, test } from '@jest/globals';
import { selectIssue, toItem } from '../../src/github/items.js';
import { scenario } from '../support/scenario.js';

test('a long thread is read whole, on a pull request as on an issue', async () => {
  const { pool, github } = await scenario();
  const { reader } = pool.session().github;
  github.push('work', { files: { 'a.ts': 'a' } });
  const bodies = Array.from({ length: 25 }, (_, index) => `Remark ${index}`);
  for (const number of [pool.ready(), github.openPull({ head: 'work' }).number]) {
    for (const body of bodies) github.comment(number, body);
    const node = await reader.read(selectIssue(number));
    const { remarks } = await toItem(reader, node, { identities: [], repositoryId: node.repository });
    expect(remarks.map(({ body }) => body)).toEqual(bodies);
  }
});
