// Places and servers that last as long as the running test.
import { onTestFinished } from 'vitest';
import { serve } from '../../support/command';
import {
  copyOfDemo,
  prepareDemoFolder,
  removeFolder,
  scratchFolder,
} from '../../support/demoFolder';
import { startPostgres } from './postgres';

function kept(folder) {
  onTestFinished(() => removeFolder(folder));
  return folder;
}

export const newFolder = () => kept(scratchFolder());

export async function embeddedDemo() {
  await prepareDemoFolder();
  const data = kept(copyOfDemo());
  return { options: { data }, flags: ['--data', data] };
}

export async function emptyPostgres() {
  const [cluster, data] = [await startPostgres(), newFolder()];
  onTestFinished(() => cluster.remove());
  const options = { data, databaseUrl: cluster.url };
  return { cluster, options, flags: ['--data', data, '--database-url', cluster.url] };
}

export async function running(flags, settings) {
  const server = await serve(flags, settings);
  onTestFinished(() => server.stop('SIGKILL'));
  return server;
}
