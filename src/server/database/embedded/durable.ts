// PGlite never calls fsync by itself, so a power cut could undo commits it had acknowledged.
// This reaches into its Emscripten file system: the version is pinned, and a test counts the syncs.
import fs from 'node:fs';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';

interface MountedFolder {
  readonly stream_ops: { fsync?: (stream: { readonly nfd?: number }) => number };
}

const START_PARAMETERS = [
  ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
  ...['fsync=on', 'wal_sync_method=fsync'].flatMap((setting) => ['-c', setting]),
];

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

export async function openDurably(folder: string): Promise<PGlite> {
  if (!fs.existsSync(folder)) {
    await create(folder);
  }
  const database = await PGlite.create(folder, { startParams: START_PARAMETERS });
  const files = database.Module.FS as { lookupPath(path: string): { node: MountedFolder } };
  // Every file under the mount shares this one table of operations.
  files.lookupPath('/pglite/data').node.stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) {
      fs.fsyncSync(nfd);
    }
    return 0;
  };
  return database;
}
