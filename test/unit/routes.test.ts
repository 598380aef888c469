import { describe, expect, test } from 'vitest';
import { Role } from '../../src/access/roles';
import { tagsOf } from '../../src/access/tags';
import { defaultRouteFor, fallbackFor, mayOpen } from '../../src/layout/routes/guard';
import { menuFor, trailOf } from '../../src/layout/routes/menu';
import { placeOf } from '../../src/layout/routes/place';
import { searchMenu } from '../../src/layout/routes/search';
import { pages } from '../../src/layout/routes/table';
import { dateAt, greetingAt } from '../../src/pages/home/today';

function holder(role, edition = 'government') {
  const gov = edition === 'government';
  return {
    role: Role[role],
    tags: tagsOf({ role: Role[role], gov, supervise: false, programmes: [] }),
  };
}

const pageAt = (pathname) => placeOf({ pathname }).page;
const words = (text) => text.split(/\s+/).filter(Boolean);

// Each row: the pages of the /org menu, then the forms that may be opened.
describe.each([
  [
    'superAdmin',
    'government',
    'hospital campus doctor school institution admin skills',
    'hospital/add hospital/edit campus/add campus/edit doctor/add doctor/edit',
  ],
  [
    'areaAdmin',
    'government',
    'hospital campus doctor school institution admin',
    'hospital/add hospital/edit campus/add campus/edit doctor/add doctor/edit',
  ],
  [
    'hospitalAdmin',
    'government',
    'hospital campus doctor school admin',
    'hospital/edit campus/add campus/edit doctor/add doctor/edit',
  ],
  ['doctor', 'government', 'hospital campus doctor school', ''],
  [
    'superAdmin',
    'business',
    'hospital campus department doctor school admin skills',
    'hospital/add hospital/edit campus/add campus/edit department/add department/edit doctor/add doctor/edit',
  ],
  [
    'areaAdmin',
    'business',
    'hospital campus department doctor school admin',
    'hospital/add hospital/edit campus/add campus/edit department/add department/edit doctor/add doctor/edit',
  ],
  [
    'hospitalAdmin',
    'business',
    'hospital campus department doctor school admin',
    'hospital/edit campus/add campus/edit department/add department/edit doctor/add doctor/edit',
  ],
  ['doctor', 'business', 'hospital campus department doctor school', ''],
])('%s in the %s edition', (role, edition, lists, forms) => {
  const user = holder(role, edition);

  test('has this menu', () => {
    const menu = menuFor(user).map((entry) => [entry.path, entry.pages?.map(({ path }) => path)]);
    expect(menu).toEqual([
      ['/home/index', undefined],
      ['/org', words(lists).map((name) => `/org/${name}`)],
    ]);
  });

  test('may open these forms', () => {
    const open = pages
      .filter((page) => mayOpen(user, page))
      .flatMap(({ path }) => /^\/org\/(\w+\/(?:add|edit))/.exec(path)?.[1] ?? []);
    expect(open).toEqual(words(forms));
  });

  test('starts at Home', () => {
    expect(defaultRouteFor(user)).toBe('/home/index');
  });
});

test('no two routes share a name or a path', () => {
  expect(new Set(pages.map(({ name }) => name)).size).toBe(pages.length);
  expect(new Set(pages.map(({ path }) => path)).size).toBe(pages.length);
});

test.each([
  [{ tag: ['push', 'admin'] }, ['superAdmin', 'areaAdmin', 'hospitalAdmin']],
  [{ tag: 'area_admin' }, ['superAdmin', 'areaAdmin']],
  [{ roles: [Role.doctor] }, ['doctor']],
  [{ tag: 'admin', roles: [Role.hospitalAdmin, Role.doctor] }, ['hospitalAdmin']],
])('a page guarded by %j admits %j', (guard, admitted) => {
  const page = { ...pageAt('/home/index'), ...guard };
  expect(Object.keys(Role).filter((role) => mayOpen(holder(role), page))).toEqual(admitted);
});

test.each([
  ['/', '/home/index'],
  ['/home', '/home/index'],
  ['/org/', '/org/hospital'],
  ['/org/admin', '/home/index'],
  ['/org/doctor/add', '/home/index'],
  ['/or', '/home/index'],
])('%s leads a doctor to %s', (path, target) => {
  expect(fallbackFor(holder('doctor'), path)).toBe(target);
});

test('addresses share a tab when they show the same page and row', () => {
  const key = (pathname, search = '') => placeOf({ pathname, search }).key;
  expect(key('/org/doctor/', '?page=2&id=4')).toBe(key('/org/doctor'));
  expect(key('/org/doctor/edit/1')).not.toBe(key('/org/doctor/edit/2'));
  expect(key('/org/doctor/add', '?id=1')).not.toBe(key('/org/doctor/add', '?id=2'));
});

test('the trail runs from the section through the list to the form', () => {
  const trail = trailOf(pageAt('/org/doctor/edit/7')).map(({ label }) => label[0]);
  expect(trail).toEqual(['医院管理', '医生管理', '编辑医生']);
});

test.each([
  ['学校', ['school']],
  ['xuexiao', ['school']],
  [' YSGL ', ['doctor']],
  ['camp', ['campus']],
  ['organis', ['hospital', 'campus', 'doctor', 'school']],
  ['管理员', []],
  ['(*\\', []],
])("a doctor's search for %j finds %j", (text, names) => {
  expect(searchMenu(holder('doctor'), text).map(({ name }) => name)).toEqual(names);
});

test("Home's date and greeting are those of Shanghai", () => {
  const now = new Date('2026-03-01T23:30:00Z');
  expect(dateAt(now)[0]).toBe('2026年3月2日星期一');
  expect(greetingAt(now)[0]).toBe('上午好');
});
