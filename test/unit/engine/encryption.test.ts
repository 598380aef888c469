// Encrypted backup files, and the files that hold their keys.
import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateX25519Identity, identityToRecipient } from 'age-encryption';
import { afterAll, expect, test } from 'vitest';
import { FORMAT, textEntry, writeArchive } from '../../../src/engine/server/backup/archive';
import { isPublicKey, readKeyFile } from '../../../src/engine/server/backup/encryption';
import { verifyBackup } from '../../../src/engine/server/backup/verify';
import { knownMigrations } from '../../../src/engine/server/database/migrate';
import { removeFolder, scratchFolder } from '../../support/demoFolder';

const folder = scratchFolder();
afterAll(() => removeFolder(folder));
const [secret, other] = [await generateX25519Identity(), await generateX25519Identity()];
const publicKey = await identityToRecipient(secret);

function saved(content) {
  writeFileSync(join(folder, 'given'), content);
  return join(folder, 'given');
}

test('only the whole file and its own key pass', async () => {
  const file = join(folder, 'site');
  const manifest = {
    format: FORMAT,
    version: 1,
    createdAt: new Date().toISOString(),
    migrations: await knownMigrations(),
    tables: {},
    sequences: {},
  };
  const fill = async (add) => {
    await add(textEntry('backup.json', JSON.stringify(manifest)));
    await add(textEntry('tables/a/000001.json', randomBytes(600_000).toString('hex')));
    await add(textEntry('end.json', '{"entries": 2}'));
  };
  await writeArchive(file, fill, publicKey);
  expect(await verifyBackup(file, [other, secret])).toHaveProperty('format');
  await expect(verifyBackup(file)).rejects.toThrow('is encrypted. Give the file');
  await expect(verifyBackup(file, [other])).rejects.toThrow('for another recovery key');
  const whole = readFileSync(file);
  const firstChunkEnd = whole.indexOf('\n', whole.indexOf('\n---') + 1) + 1 + 16 + 65_552;
  for (const spoilt of [
    ...[30, firstChunkEnd, 400_000, -1].map((end) => whole.subarray(0, end)),
    whole.with(300_000, whole[300_000] ^ 1),
    Buffer.concat([whole, Buffer.from('\n')]),
  ]) {
    await expect(verifyBackup(saved(spoilt), [secret])).rejects.toThrow('cut short or damaged');
  }
});

test.each([undefined, publicKey])('a failure on either side leaves no file', async (key) => {
  const fill = async (add) => {
    await add(textEntry('a', randomBytes(2_000_000).toString('hex')));
    throw new Error('The source failed');
  };
  await expect(writeArchive(join(folder, 'cut'), fill, key)).rejects.toThrow('The source failed');
  const endless = async (add) => add(textEntry('a', 'b'.repeat(100_000))).then(() => endless(add));
  await expect(writeArchive(join(folder, 'cut/none'), endless, key)).rejects.toThrow('ENOENT');
  expect(readdirSync(folder).filter((name) => name.startsWith('cut'))).toEqual([]);
});

test('a key file is read however it was saved', async () => {
  const text = `\uFEFF# 恢复密钥 ${publicKey}\r\n${secret}\r\n`;
  const wide = Buffer.from(text, 'utf16le');
  const typed = secret.toLowerCase().replace(/.{5}/g, '$& ');
  for (const content of [text, wide, Buffer.from(wide).swap16(), typed]) {
    expect(await readKeyFile(saved(content))).toEqual([secret]);
  }
  expect(await readKeyFile(saved(`${other}\n${secret}`))).toEqual([other, secret]);
});

test('a wrong key file is refused by its cause, without quoting the key', async () => {
  await expect(readKeyFile(join(folder, 'none'))).rejects.toThrow('cannot be read: ENOENT');
  await expect(readKeyFile(saved(publicKey))).rejects.toThrow('holds no recovery key');
  await expect(readKeyFile(saved(secret.slice(0, -1)))).rejects.toThrow(/incomplete\.$/);
  await expect(readKeyFile(secret)).rejects.toThrow(/^--key takes .* not the key\.$/);
  const given = [publicKey, secret, publicKey.slice(0, -1), ''];
  expect(await Promise.all(given.map(isPublicKey))).toEqual([true, false, false, false]);
});
