// The embedded database takes seconds to create, so tests copy one that holds the demo already.
import { createHash } from 'node:crypto';
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { today } from '../../src/config/calendar';
import { ROOT, serve } from './command';

const TEMPLATE = join(ROOT, '.cache/test-demo');
const STAMP = `${TEMPLATE}.stamp`;

export function digestOf(folders) {
  const hash = createHash('sha256');
  for (const folder of folders) {
    for (const name of readdirSync(join(ROOT, folder))) {
      hash.update(name).update(readFileSync(join(ROOT, folder, name)));
    }
  }
  return hash.digest('hex');
}

/** Changes with the server's build and its migrations, and daily, since demo dates follow today. */
export function fingerprint() {
  return `${today()} ${digestOf(['dist/server', 'migrations'])}`;
}

export async function prepareDemoFolder() {
  if (existsSync(STAMP) && readFileSync(STAMP, 'utf8') === fingerprint()) {
    return;
  }
  rmSync(STAMP, { force: true });
  rmSync(TEMPLATE, { recursive: true, force: true });
  await (await serve(['--demo', '--data', TEMPLATE])).stop();
  writeFileSync(STAMP, fingerprint());
}

export function scratchFolder() {
  return mkdtempSync(join(tmpdir(), 'oral-health-'));
}

export function removeFolder(folder) {
  rmSync(folder, { recursive: true, force: true });
}

/** A data folder of the caller's own, with the demo in it. */
export function copyOfDemo() {
  const folder = scratchFolder();
  cpSync(TEMPLATE, folder, { recursive: true });
  return folder;
}
