// A PostgreSQL cluster of the test's own. It syncs its writes, as a real one does.
import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { removeFolder, scratchFolder } from '../../support/demoFolder';
import { findProgram, freePorts, startProgram } from './programs';

const DEBIAN = '/usr/lib/postgresql';

/** The signal for each of pg_ctl's ways to stop. `immediate` is a crash: the next start recovers. */
const SIGNALS = { fast: 'SIGINT', immediate: 'SIGQUIT' };

function programFolder() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => b - a) : [];
  const folders = versions.map((version) => join(DEBIAN, version, 'bin'));
  return dirname(findProgram('initdb', "Debian's postgresql", folders));
}

/** PostgreSQL refuses to run as root. */
function handOver(folder) {
  if (process.getuid() !== 0) {
    return {};
  }
  const [uid, gid] = ['-u', '-g'].map((flag) => Number(execFileSync('id', [flag, 'postgres'])));
  chownSync(folder, uid, gid);
  return { uid, gid };
}

export async function startPostgres() {
  const bin = programFolder();
  const folder = scratchFolder();
  const owner = { cwd: folder, ...handOver(folder) };
  const [port] = await freePorts(1);
  const urlOf = (database) => `postgres://postgres@127.0.0.1:${port}/${database}`;
  const creation = '-D data -U postgres -A trust -E UTF8 --locale=C.UTF-8 --no-sync';
  execFileSync(join(bin, 'initdb'), creation.split(' '), owner);
  let running;
  const cluster = {
    /** The address of the database `postgres`, which starts empty. */
    url: urlOf('postgres'),
    async query(statement, url = cluster.url) {
      const client = new pg.Client(url);
      await client.connect();
      return (await client.query(statement).finally(() => client.end())).rows;
    },
    /** Gives its address. */
    async createDatabase(name) {
      await cluster.query(`create database ${name}`);
      return urlOf(name);
    },
    async start() {
      const args = ['-D', 'data', '-h', '127.0.0.1', '-p', String(port), '-k', folder];
      const probe = () => cluster.query('select 1');
      running = await startProgram(join(bin, 'postgres'), args, { ...owner, probe });
    },
    stop: (mode = 'fast') => running.stop(SIGNALS[mode]),
    async remove() {
      await cluster.stop('immediate');
      removeFolder(folder);
    },
  };
  await cluster.start();
  return cluster;
}
