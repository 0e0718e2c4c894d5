import { execFileSync } from 'node:child_process';
import type { World } from '../world/world.js';

/** Serves `<root>/acme/app.git` with git's own HTTP backend, to the holder of the App's token alone. */
export function serveGit(world: World, root: string): void {
  const credential = `Basic ${Buffer.from(`x-access-token:${world.github.tokens.app}`).toString('base64')}`;
  world.mount('git', '/acme/app.git/', ({ method, path, query, headers, raw }) => {
    if (headers.authorization !== credential) return { status: 403 };
    const env = {
      ...{ PATH: process.env.PATH, GIT_PROJECT_ROOT: root, GIT_HTTP_EXPORT_ALL: '1', REMOTE_USER: 'app' },
      ...{ REQUEST_METHOD: method, PATH_INFO: `/acme/app.git/${path}`, QUERY_STRING: `${query}` },
      ...{ CONTENT_TYPE: headers['content-type'], HTTP_CONTENT_ENCODING: headers['content-encoding'] },
    };
    const reply = execFileSync('git', ['http-backend'], { env, input: raw, stdio: 'pipe' });
    const bodyAt = reply.indexOf('\r\n\r\n') + 4;
    const [, type] = /^content-type: (.*)\r$/im.exec(`${reply.subarray(0, bodyAt)}`) ?? [];
    return { status: 200, headers: { 'content-type': type }, body: reply.subarray(bodyAt) };
  });
}
