// Disk storage, with the refusals that Windows gives.
import { existsSync, writeFileSync } from 'node:fs';
import { open, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { diskStorage } from '../../../src/engine/server/files/storage';
import { removeFolder, scratchFolder } from '../../support/demoFolder';

vi.mock('node:fs/promises', async (original) => {
  const real = await original();
  return { ...real, open: vi.fn(real.open), rename: vi.fn(real.rename) };
});

test('on Windows no folder is synced, and a content that is being read can arrive again', async () => {
  const folder = scratchFolder();
  onTestFinished(() => removeFolder(folder));
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  onTestFinished(() => platform.mockRestore());
  const [storage, path] = [diskStorage(folder), join(folder, 'arrived')];
  const put = (hash) => {
    writeFileSync(path, 'content');
    return storage.put(hash, path);
  };
  await put('aa11');
  expect(open).not.toHaveBeenCalled();
  vi.mocked(rename).mockRejectedValue(Object.assign(new Error('refused'), { code: 'EPERM' }));
  await put('aa11');
  expect([existsSync(path), await text(await storage.read('aa11'))]).toEqual([false, 'content']);
  await expect(put('bb22')).rejects.toThrow('refused');
});
