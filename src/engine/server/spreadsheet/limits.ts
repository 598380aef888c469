import { MAX_SPREADSHEET_BYTES, MB, type Label } from '@/config';
import { Code, Refusal } from '../refusal';

/** For a whole file, whatever its number of sheets. */
export const LIMITS = {
  bytes: MAX_SPREADSHEET_BYTES,
  unpackedBytes: 100 * MB,
  /** With the rows that are only formatted, which no other limit counts. */
  bytesWithEmptyRows: 1000 * MB,
  rows: 30_000,
  columns: 256,
  mergedRanges: 100_000,
  mergedCells: 1_000_000,
  memoryMb: 1024,
  seconds: 30,
} as const;

type Limit = keyof typeof LIMITS;

const unpacksTo = (most: number): Label => [
  `文件解压后超过 ${most / MB} MB`,
  `The file unpacks to more than ${most / MB} MB`,
];

const EXCESSES: Readonly<Record<Limit, (most: number) => Label>> = {
  bytes: (most) => [`文件超过 ${most / MB} MB`, `The file is larger than ${most / MB} MB`],
  unpackedBytes: unpacksTo,
  bytesWithEmptyRows: unpacksTo,
  rows: (most) => [`表格超过 ${most} 行`, `The file has more than ${most} rows`],
  columns: (most) => [`表格超过 ${most} 列`, `A sheet has more than ${most} columns`],
  mergedRanges: (most) => [`合并区域超过 ${most} 个`, `The file has over ${most} merged ranges`],
  mergedCells: (most) => [`合并的单元格超过 ${most} 个`, `The file has over ${most} merged cells`],
  memoryMb: (most) => [
    `读取文件所需的内存超过 ${most} MB`,
    `Reading the file takes more than ${most} MB of memory`,
  ],
  seconds: (most) => [`读取文件超过 ${most} 秒`, `Reading the file takes over ${most} seconds`],
};

export function pastLimit(limit: Limit): Refusal {
  const [zh, en] = EXCESSES[limit](LIMITS[limit]);
  return new Refusal(Code.tooLarge, [
    `${zh}，请删去多余的内容，或分成几个文件`,
    `${en}. Remove what is not needed, or split it.`,
  ]);
}

export function checkLimit(limit: Limit, amount: number): void {
  if (amount > LIMITS[limit]) {
    throw pastLimit(limit);
  }
}
