import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { openWorkFile, toWorkFile } from '../../../../src/features/visits/web/waiting/workFile';

const owner = { site: 'one', userId: 7, userName: '孙医生' };
const work = [{ id: 'a', caseId: -1, changes: { name: '𠮷祥', note: '"\n\u0000' } }];
const photo = new Blob([Uint8Array.of(255, 216, 0, 1)], { type: 'image/jpeg' });
const file = await toWorkFile({ work, photos: new Map([['on-device/1', photo]]) }, owner);
const entries = unzipSync(new Uint8Array(await file.arrayBuffer()));
const packed = (changed) => new Blob([zipSync(changed)]);

test.each([
  ['as it was saved', file],
  ['unpacked and packed again', packed({ 记录: entries, __MACOSX: { '._photo-1': strToU8('x') } })],
])('the file gives back its work and photos, %s', async (_, given) => {
  const { bundle } = await openWorkFile(given, owner);
  const copy = bundle.photos.get('on-device/1');
  expect(bundle.work).toEqual(work);
  expect([copy.type, await copy.arrayBuffer()]).toEqual([photo.type, await photo.arrayBuffer()]);
});

test.each([
  ['empty', new Blob([]), owner, '文件不完整'],
  ['cut short', file.slice(0, -30), owner, '文件不完整'],
  ['another zip', packed({ 'a.txt': strToU8('a') }), owner, '这不是本页保存的文件'],
  ['edited', packed({ ...entries, 'waiting-work.json': strToU8('{}') }), owner, '被改动过'],
  ['with a damaged photo', packed({ ...entries, 'photo-1': strToU8('a') }), owner, '已损坏'],
  ['too large', { size: 2e9 }, owner, '超过 1000 MB'],
  ["another user's", file, { ...owner, userId: 8 }, '这是孙医生的记录'],
  ["another site's", file, { ...owner, site: 'two' }, '另一个站点'],
])('a file that is %s is refused, naming the cause', async (_, given, user, cause) => {
  expect((await openWorkFile(given, user)).problem[0]).toContain(cause);
});
