// PGlite never calls fsync by itself, so a power cut could undo commits it had acknowledged.
// This reaches into its Emscripten file system: the version is pinned, and a test counts the syncs.
import fs from 'node:fs';
import { join } from 'node:path';
import { PGlite, type Extension } from '@electric-sql/pglite';

interface NodeFileSystem {
  readonly stream_ops: { fsync?: (stream: { nfd?: number; node: unknown }) => number };
  realPath(node: unknown): string;
}

const SETTINGS = [
  'fsync=on',
  'wal_sync_method=fsync',
  // A segment of the log that is kept for reuse would keep an erased child.
  'wal_recycle=off',
  // Others wait for a large write, so it neither fills each new segment with zeros nor spills to disk.
  'wal_init_zero=off',
  'wal_buffers=16MB',
  'work_mem=32MB',
  // There is no standby, so a table that is rewritten need not pass through the log.
  'wal_level=minimal',
  'max_wal_senders=0',
  // Otherwise each checkpoint makes a file for them, and on a full disk stops the database.
  'max_active_replication_origins=0',
];

const START_PARAMETERS = [
  ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
  ...SETTINGS.flatMap((setting) => ['-c', setting]),
];

/** The status with which an ordinary SQL error leaves PGlite's main loop. */
const QUERY_FAILED = 100;

function syncFiles(folder: string): void {
  for (const name of fs.readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    if (fs.statSync(join(folder, name)).isFile()) {
      const file = fs.openSync(join(folder, name), 'r+');
      fs.fsyncSync(file);
      fs.closeSync(file);
    }
  }
}

/** Builds the database beside its place and moves it in, so a start cut short leaves no half. */
async function create(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  fs.rmSync(draft, { recursive: true, force: true });
  const database = await PGlite.create(draft);
  await database.close();
  syncFiles(draft);
  fs.renameSync(draft, folder);
}

function addFsync({ NODEFS }: { readonly NODEFS: NodeFileSystem }): void {
  // Every file of the folder shares this one table of operations.
  NODEFS.stream_ops.fsync = ({ nfd, node }) => {
    if (nfd !== undefined) {
      fs.fsyncSync(nfd);
    } else if (process.platform !== 'win32') {
      // A folder. Its new files must be on the disk before the log that made them is deleted.
      const folder = fs.openSync(NODEFS.realPath(node), 'r');
      fs.fsyncSync(folder);
      fs.closeSync(folder);
    }
    return 0;
  };
}

/** An extension runs before PostgreSQL starts, so what recovery writes is synced too. */
const syncing: Extension = {
  name: 'syncing',
  setup: async (_database, options: { readonly preRun: readonly unknown[] }) => ({
    emscriptenOpts: { ...options, preRun: [...options.preRun, addFsync] },
  }),
};

/**
 * PostgreSQL stops when it cannot write its log, and recovers at its next start. PGlite swallows
 * that stop, and would carry on with a database in an unknown state.
 */
function watchForStop({ Module }: PGlite, onStop: (error: unknown) => void): void {
  const runOnce = Module._PostgresMainLoopOnce;
  Module._PostgresMainLoopOnce = (): void => {
    try {
      runOnce();
    } catch (error) {
      if ((error as { status?: number }).status !== QUERY_FAILED) {
        onStop(error);
      }
      throw error;
    }
  };
}

/** `onStop` must end the thread. */
export async function openDurably(
  folder: string,
  onStop: (reason: string) => never,
): Promise<PGlite> {
  if (!fs.existsSync(folder)) {
    await create(folder);
  }
  let lastWords: string | undefined;
  const reasonFor = (error: unknown): string => lastWords ?? (error as Error).message;
  const database = await PGlite.create(folder, {
    startParams: START_PARAMETERS,
    extensions: { syncing },
    onStderr(line) {
      lastWords ??= /\b(?:PANIC|FATAL): +(.+)/.exec(line)?.[1];
      return false;
    },
  }).catch((error: unknown) => {
    throw new Error(reasonFor(error));
  });
  watchForStop(database, (error) => onStop(reasonFor(error)));
  return database;
}
