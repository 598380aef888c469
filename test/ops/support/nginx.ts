import { once } from 'node:events';
import { chmodSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { removeFolder, scratchFolder } from '../../support/demoFolder';
import { findProgram, startProgram } from './programs';

const BUFFERS = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];

/** Runs nginx with `site` inside its http block, and waits for it on `port`. */
export async function startNginx(site, port) {
  const nginx = findProgram('nginx', "Debian's nginx", ['/usr/sbin']);
  const folder = scratchFolder();
  // Under root the workers are another user.
  chmodSync(folder, 0o755);
  const config = join(folder, 'nginx.conf');
  writeFileSync(
    config,
    `daemon off;
    pid nginx.pid;
    events {}
    http {
      include /etc/nginx/mime.types;
      access_log off;
      ${BUFFERS.map((name) => `${name}_temp_path ${name};`).join('\n')}
      ${site}
    }`,
  );
  const running = await startProgram(nginx, ['-p', folder, '-c', config, '-e', 'stderr'], {
    async probe() {
      const socket = connect(port, '127.0.0.1');
      await once(socket, 'connect');
      socket.destroy();
    },
  });
  return {
    output: running.output,
    async remove() {
      await running.stop();
      removeFolder(folder);
    },
  };
}
