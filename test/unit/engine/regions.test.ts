import { areaList } from '@vant/area-data';
import { expect, test } from 'vitest';
import { isWithin, parentOf } from '../../../src/config';
import {
  allRegions,
  currentRegion,
  isOffered,
  isPlaceCode,
  regionNames,
  regionTree,
} from '../../../src/config/regions';
import { region } from '../../../src/engine/core/fields';
import { readRegion } from '../../../src/engine/server/import/regions';

const LABEL = ['地区', 'Region'];
const released = { ...areaList.province_list, ...areaList.city_list, ...areaList.county_list };
const offered = [...allRegions().keys()].filter(isOffered);

test('every code of 0.1.0 keeps its name, and lies in all that it lay in', () => {
  const lost = Object.entries(released).filter(([code, name]) => {
    const above = [`${code.slice(0, 2)}0000`, `${code.slice(0, 4)}00`];
    const now = currentRegion(code);
    return regionNames(code).at(-1) !== name || !above.every((outer) => isWithin(now, outer));
  });
  expect(lost).toEqual([]);
});

test('each offered region has a parent, and no sibling of the same name', () => {
  const keys = offered.map((code) => `${parentOf(code)} ${allRegions().get(code).name}`);
  expect(new Set(keys).size).toBe(keys.length);
  const count = (nodes) => nodes.reduce((sum, { children }) => sum + 1 + count(children), 0);
  expect(count(regionTree())).toBe(offered.length);
  expect(
    [...allRegions().keys()].filter((code) => !allRegions().has(parentOf(code) ?? code)),
  ).toEqual([]);
  expect(regionTree()).toHaveLength(35);
  expect(regionNames('110101')).toEqual(['北京市', '东城区']);
  expect(regionTree('330106')).toMatchObject([{ children: [{ children: [{ code: '330106' }] }] }]);
});

test('the cities with no districts hold schools, and offer only official towns', () => {
  const cities = offered.filter((code) => /^\d{4}00$/.test(code) && isPlaceCode(code));
  expect(cities.filter((code) => !code.startsWith('66'))).toEqual([
    '133100',
    '441900',
    '442000',
    '460400',
    '620200',
  ]);
  expect(offered.filter((code) => code.length === 6 && cities.includes(parentOf(code)))).toEqual(
    [],
  );
  expect(['500200', '419000', '660000'].filter(isPlaceCode)).toEqual([]);
});

test('重庆市 holds its 12 counties, and the old group of them holds no more', () => {
  const inside = (outer) => offered.filter((code) => code !== outer && isWithin(code, outer));
  expect([inside('500100').length, inside('500200').length]).toEqual([37, 12]);
  expect(isWithin('500000', '500100')).toBe(false);
  expect(isWithin('460400101', '460400100')).toBe(false);
});

test.each([
  ['重庆市两江新区', '500157'],
  ['重庆市渝北区', '500112'],
  ['重庆市 / 县 / 城口县', '500229'],
  ['重庆城口', '500229'],
  ['雄安', '133100'],
  ['河北省雄安新区容城县', '133100'],
  ['容城县', '130629'],
  ['苏州工业园区', '320571'],
  ['苏州市工业园区', '320571'],
  ['320576', '320571'],
  ['东莞市', '441900'],
  ['东莞市虎门镇', '441900121'],
  ['441912', '441900121'],
  ['441900121000', '441900121'],
  ['460400100', '460400100'],
  ['中山市东升镇', '442000118'],
  ['兵团第十二师', '661200'],
  ['新疆生产建设兵团第八师石河子市', '660800'],
  ['石河子市', '659001'],
])('an import reads %s as %s', (written, value) => {
  expect(readRegion(region(LABEL), written, null)).toEqual({ value });
});

test('a retired region is not taken for its namesake elsewhere', () => {
  expect(readRegion(region(LABEL), '江北区', null).problem[1]).toMatch(
    /宁波市江北区.*重庆市江北区/,
  );
});
