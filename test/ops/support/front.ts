// nginx with a shipped config, edited only where an operator edits it: addresses and paths.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Agent, setGlobalDispatcher } from 'undici';
import { ROOT } from '../../support/command';
import { removeFolder, scratchFolder } from '../../support/demoFolder';
import { startNginx } from './nginx';
import { findProgram, freePorts } from './programs';

/** Where the tests call from, which is not where nginx does. */
export const CALLER = '127.0.0.2';

const SELF_SIGNED =
  'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem';

const trusted = [];

/** Makes a certificate in the folder, and has this process's `fetch` trust it. */
function certify(folder) {
  const openssl = findProgram('openssl', "Debian's openssl");
  execFileSync(openssl, SELF_SIGNED.split(' '), { cwd: folder, stdio: 'pipe' });
  trusted.push(readFileSync(join(folder, 'certificate.pem')));
  setGlobalDispatcher(new Agent({ connect: { ca: trusted }, localAddress: CALLER }));
}

function edited(name, edits) {
  let config = readFileSync(join(ROOT, 'deploy', name), 'utf8');
  for (const [shipped, own] of Object.entries(edits)) {
    if (!config.includes(shipped)) {
      throw new Error(`deploy/${name} does not say ${shipped}`);
    }
    config = config.replaceAll(shipped, own);
  }
  return config;
}

export async function startFront(name, edits) {
  const folder = scratchFolder();
  certify(folder);
  const [port, plainPort] = await freePorts(2);
  const site = edited(name, {
    'listen 443': `listen 127.0.0.1:${port}`,
    'listen 80': `listen 127.0.0.1:${plainPort}`,
    '/etc/oral-health-admin': folder,
    '/var/log/nginx': folder,
    ...edits,
  });
  const logs = new Set(site.match(/\S+\.log\b/g));
  const nginx = await startNginx(site, port);
  return {
    port,
    url: `https://127.0.0.1:${port}`,
    plainUrl: `http://127.0.0.1:${plainPort}`,
    /** All that nginx has written down, errors included. */
    logged: () => [...logs].map((log) => readFileSync(log, 'utf8')).join('') + nginx.output(),
    async remove() {
      await nginx.remove();
      removeFolder(folder);
    },
  };
}

export function startProxy(servers) {
  const lines = servers.map(({ port }) => `server 127.0.0.1:${port} max_fails=0;`);
  return startFront('nginx.conf', { 'server 127.0.0.1:3000 max_fails=0;': lines.join('\n') });
}

/** Asks for addresses that hold personal data, and gives the secrets in them. */
export async function visitPrivateAddresses({ url, plainUrl }) {
  const [idCard, token, phone] = ['33019920180501002X', 'abcdef'.repeat(6), '12870000001'];
  const paths = [
    `/xtskqyy/diagnose/${idCard}`,
    `/xtskqyy/diagnose/detail/${token}`,
    `/api/parent/report/${token}`,
    `/api/sys/doctor/list?phone=${phone}`,
    `/login?redirect=%2Fxtskqyy%2Fdiagnose%2F${idCard}`,
    `//xtskqyy/diagnos%65/${idCard}`,
    `/assets/${phone}`,
  ];
  for (const address of paths.flatMap((path) => [url + path, plainUrl + path])) {
    await (await fetch(address, { headers: { Referer: address }, redirect: 'manual' })).text();
  }
  return new RegExp([idCard, token, phone].join('|'));
}
