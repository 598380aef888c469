// Reads rosters as the reading thread does, without starting one.
import { readSheets } from '../../src/engine/server/spreadsheet/readSheets';
import { findChildren } from '../../src/features/visits/server/roster/reading';
import { workbook } from './workbooks';

export const BOY = '330199201809011017';
export const GIRL = '33019920190305198X';
export const PARENT = '33019919900307123X';
export const USUAL = { 姓名: '王子轩', 性别: '男', 出生日期: '2018-09-01', 班级: '二(3)班' };

export async function read(bytes, options = {}) {
  return findChildren(await readSheets(await bytes), { schoolType: 2, year: 2026, ...options });
}

/** Reads a roster of one row: the usual one, with these cells changed or added. */
export async function readRow(cells, options) {
  const row = { ...USUAL, ...cells };
  const rows = [Object.keys(row), Object.values(row)];
  const { children, problems } = await read(workbook({ 名单: rows }), options);
  return children[0] ?? problems[0];
}

/** Each child as "name grade-class", and each problem as its row. */
export async function summary(bytes, options) {
  const { children, problems } = await read(bytes, options);
  return [
    ...children.map(({ name, grade, className }) => `${name} ${grade}-${className}`),
    ...problems.map(({ row }) => row),
  ];
}
