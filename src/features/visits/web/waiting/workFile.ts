// Waiting work as one zip file, which takes it to another device.
import { strFromU8, strToU8, unzipSync, zipSync, type Unzipped } from 'fflate';
import SparkMD5 from 'spark-md5';
import type { Label } from '@/config';
import type { Bundle } from '../queue';

const FORMAT = 1;
const LIST = 'waiting-work.json';
const DIGEST = 'waiting-work.md5';
const MAX_FILE_MB = 1000;

/** Ids mean nothing on another site, and the work is one user's. */
export interface Owner {
  readonly site: string;
  readonly userId: number;
  readonly userName: string;
}

interface Contents extends Owner {
  readonly format: number;
  readonly work: Bundle['work'];
  readonly photos: readonly { key: string; type: string; entry: string; md5: string }[];
}

export type Opened = { bundle: Bundle; problem?: undefined } | { problem: Label };

function md5(bytes: Uint8Array): string {
  return SparkMD5.ArrayBuffer.hash(bytes.slice().buffer);
}

export async function toWorkFile({ work, photos }: Bundle, owner: Owner): Promise<Blob> {
  const pictures = await Promise.all(
    [...photos].map(async ([key, blob], at) => ({
      key,
      type: blob.type,
      entry: `photo-${at + 1}`,
      bytes: new Uint8Array(await blob.arrayBuffer()),
    })),
  );
  const listed = pictures.map(({ key, type, entry, bytes }) => ({
    key,
    type,
    entry,
    md5: md5(bytes),
  }));
  const list = strToU8(
    JSON.stringify({ format: FORMAT, ...owner, work, photos: listed } satisfies Contents),
  );
  const entries = {
    ...Object.fromEntries(pictures.map(({ entry, bytes }) => [entry, bytes])),
    [LIST]: list,
    [DIGEST]: strToU8(md5(list)),
  };
  return new Blob([zipSync(entries, { level: 0 })], { type: 'application/zip' });
}

/** By name alone, since a file that was unpacked and packed again has its entries in a folder. */
function entriesOf(bytes: Uint8Array): Partial<Unzipped> {
  let room = MAX_FILE_MB * 1e6;
  try {
    const entries = unzipSync(bytes, { filter: ({ originalSize }) => (room -= originalSize) >= 0 });
    return Object.fromEntries(
      Object.entries(entries).map(([name, data]) => [name.replace(/.*[/\\]/, ''), data]),
    );
  } catch {
    return {};
  }
}

const TOO_LARGE: Label = [`文件超过 ${MAX_FILE_MB} MB`, `The file is over ${MAX_FILE_MB} MB`];
const NOT_WORK: Label = [
  '这不是本页保存的文件，或者文件不完整。请在原设备上重新保存',
  'This page did not save that file, or it is cut short. Save it again on the first device',
];
const DAMAGED: Label = [
  '文件已损坏或被改动过。请在原设备上重新保存',
  'The file is damaged, or was edited. Save it again on the first device',
];

function whyNotOwn({ format, site, userId, userName }: Contents, owner: Owner): Label | undefined {
  if (format > FORMAT) {
    return [
      '文件来自更新的版本，请先更新本机的应用',
      'The file is from a later version. Update this app first',
    ];
  }
  if (site !== owner.site) {
    return ['文件来自另一个站点，请在那个站点载入', 'The file is from another site. Load it there'];
  }
  return userId === owner.userId
    ? undefined
    : [
        `这是${userName}的记录，请由本人登录后载入`,
        `This is the work of ${userName}, who must sign in to load it`,
      ];
}

export async function openWorkFile(file: Blob, owner: Owner): Promise<Opened> {
  if (file.size > MAX_FILE_MB * 1e6) {
    return { problem: TOO_LARGE };
  }
  const entries = entriesOf(new Uint8Array(await file.arrayBuffer()));
  const [list, digest] = [entries[LIST], entries[DIGEST]];
  if (!list || !digest || strFromU8(digest) !== md5(list)) {
    return { problem: list ? DAMAGED : NOT_WORK };
  }
  const contents = JSON.parse(strFromU8(list)) as Contents;
  const problem = whyNotOwn(contents, owner);
  if (problem) {
    return { problem };
  }
  const photos = new Map<string, Blob>();
  for (const { key, type, entry, md5: expected } of contents.photos) {
    const bytes = entries[entry];
    if (!bytes || md5(bytes) !== expected) {
      return { problem: DAMAGED };
    }
    photos.set(key, new Blob([bytes], { type }));
  }
  return { bundle: { work: contents.work, photos } };
}
