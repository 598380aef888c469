import { describe, expect, test } from 'vitest';
import { addMonths } from '../../../src/config/calendar';
import { sections } from '../../../src/config/menu';
import { Role } from '../../../src/config/roles';
import { grantedTags } from '../../../src/config/tags';
import { pathTo } from '../../../src/engine/core/paths';
import { valuesInAddress } from '../../../src/engine/web/kinds/shownFields';
import { dateAt, greetingAt } from '../../../src/features/home/web/HomePage';
import { features } from '../../../src/layout/features';
import { searchMenu } from '../../../src/layout/header/MenuSearch';
import {
  breadcrumbTrail,
  defaultRouteFor,
  fallbackFor,
  mayOpen,
  menuFor,
} from '../../../src/layout/routes/menu';
import { pages, placeAt } from '../../../src/layout/routes/table';
import { resources } from '../../../src/resources';
import { caseResource } from '../../../src/resources/case';
import { model } from '../../../src/resources/model';
import { unlisted } from '../../support/samples';

function holder(role, edition = 'government') {
  const gov = edition === 'government';
  return {
    role: Role[role],
    edition,
    tags: grantedTags({ role: Role[role], gov, supervise: false, programmes: [] }),
  };
}

const pageAt = (pathname) => placeAt({ pathname }).page;
/** The menus below are spelt out for the resources that the hand-written tables know. */
const isKnown = ({ view }) => !unlisted.includes(view?.resource);
const words = (text) => text.split(/\s+/).filter(Boolean);

const PROGRAMME_PAGES = [
  '/diagnose/model',
  '/diagnose/report',
  '/diagnose',
  '/diagnose/transfer',
  '/diagnose/referral',
];
const SYSTEM_PAGES = [
  '/system/operations',
  '/system/logins',
  '/system/resources',
  '/system/api',
  '/system/status',
];
const TYPE_PAGES = [
  '/type/pathogen',
  '/type/category',
  '/type/template',
  '/type/config',
  '/type/region',
  '/type/warning',
];

// Each row: the pages of the /org menu, then the forms that may be opened.
describe.each([
  [
    'superAdmin',
    'government',
    'hospital campus doctor school appoint institution admin skills',
    'hospital/add hospital/edit campus/add campus/edit doctor/add doctor/edit',
  ],
  [
    'areaAdmin',
    'government',
    'hospital campus doctor school appoint institution admin',
    'hospital/add hospital/edit campus/add campus/edit doctor/add doctor/edit',
  ],
  [
    'hospitalAdmin',
    'government',
    'hospital campus doctor school appoint admin',
    'hospital/edit campus/add campus/edit doctor/add doctor/edit',
  ],
  ['doctor', 'government', 'hospital campus doctor school', ''],
  [
    'superAdmin',
    'business',
    'hospital campus department doctor school appoint banner admin skills',
    'hospital/add hospital/edit campus/add campus/edit department/add department/edit doctor/add doctor/edit',
  ],
  [
    'areaAdmin',
    'business',
    'hospital campus department doctor school appoint banner admin',
    'hospital/add hospital/edit campus/add campus/edit department/add department/edit doctor/add doctor/edit',
  ],
  [
    'hospitalAdmin',
    'business',
    'hospital campus department doctor school appoint banner admin',
    'hospital/edit campus/add campus/edit department/add department/edit doctor/add doctor/edit',
  ],
  ['doctor', 'business', 'hospital campus department doctor school', ''],
])('%s in the %s edition', (role, edition, lists, forms) => {
  const user = holder(role, edition);

  test('has this menu', () => {
    const menu = menuFor(user)
      .filter((entry) => (entry.pages ?? [entry]).some(isKnown))
      .map((entry) => [entry.path, entry.pages?.filter(isKnown).map(({ path }) => path)]);
    expect(menu).toEqual([
      ['/home/index', undefined],
      [
        '/diagnose',
        [...PROGRAMME_PAGES, ...(role === 'doctor' ? [] : ['/diagnose/quota']), '/diagnose/child'],
      ],
      [
        '/statistics',
        [
          '/statistics/model',
          '/statistics/hospital',
          ...(['superAdmin', 'areaAdmin'].includes(role) ? ['/statistics/wall'] : []),
        ],
      ],
      ['/org', words(lists).map((name) => `/org/${name}`)],
      ...(role === 'superAdmin' ? [['/type', TYPE_PAGES]] : []),
      ...(user.tags.includes('push') ? [['/push', ['/push/message', '/push/template']]] : []),
      ...(user.tags.includes('staff_push') ? [['/push', ['/push/message']]] : []),
      ...(role === 'superAdmin' ? [['/warning', undefined]] : []),
      ...(role === 'doctor' ? [] : [['/activity', undefined]]),
      ...(role === 'hospitalAdmin' && edition === 'business'
        ? [['/coupon', ['/coupon', '/coupon/issued']]]
        : []),
      ...(role === 'superAdmin'
        ? [
            ['/mini-program', undefined],
            ['/system', SYSTEM_PAGES],
          ]
        : []),
    ]);
  });

  test('may open these forms', () => {
    const open = pages
      .filter((page) => isKnown(page) && mayOpen(user, page))
      .flatMap(({ path }) => /^\/org\/(\w+\/(?:add|edit))/.exec(path)?.[1] ?? []);
    expect(open).toEqual(words(forms));
  });

  test('has an entry for each other resource that it may read, and for no more', () => {
    const expected = unlisted.filter(({ route, menu, access }) => {
      const section = sections.find(({ path }) => `${route}/`.startsWith(`${path}/`));
      const holds = (grant) => !grant || grant === user.role || user.tags.includes(grant);
      return !menu.hidden && access.read.some(holds) && [menu.tag, section?.tag].every(holds);
    });
    const entries = menuFor(user).flatMap((entry) => entry.pages ?? entry);
    expect(entries.flatMap((page) => (isKnown(page) ? [] : page.path)).sort()).toEqual(
      expected.map(({ route }) => route).sort(),
    );
  });

  test('starts at Home', () => {
    expect(defaultRouteFor(user)).toBe('/home/index');
  });
});

test.each([
  [false, '/diagnose', '医疗机构执行 督导 督导详情'],
  [true, '/diagnose/supervise', '督导 督导详情'],
])('with separate supervision %s, 督导 is in the entry %s', (separateSupervision, top, trail) => {
  const tags = grantedTags({ role: Role.doctor, gov: true, supervise: true, programmes: [] });
  const supervisor = { ...holder('doctor'), tags, deployment: { separateSupervision } };
  const holding = menuFor(supervisor).filter((entry) =>
    (entry.pages ?? [entry]).some(({ path }) => path === '/diagnose/supervise'),
  );
  expect(holding.map(({ path }) => path)).toEqual([top]);
  const detail = pageAt('/diagnose/supervise/detail/7');
  expect(breadcrumbTrail(supervisor, detail).map(({ label }) => label[0])).toEqual(words(trail));
  const admin = { ...holder('hospitalAdmin'), deployment: { separateSupervision } };
  expect([detail, pageAt('/diagnose/supervise')].map((page) => mayOpen(admin, page))).toEqual([
    true,
    false,
  ]);
});

test.each(['/diagnose/report/supervision', '/diagnose/supervise/detail/7'])(
  '%s is of the government edition only',
  (path) => {
    const opens = (edition) => mayOpen(holder('hospitalAdmin', edition), pageAt(path));
    expect([opens('government'), opens('business')]).toEqual([true, false]);
  },
);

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
  ['/diagnose/quota', '/home/index'],
  ['/type', '/home/index'],
])('%s leads a doctor to %s', (path, target) => {
  expect(fallbackFor(holder('doctor'), path)).toBe(target);
});

test('addresses share a tab when they show the same page and row', () => {
  const key = (pathname, search = '') => placeAt({ pathname, search }).key;
  expect(key('/org/doctor/', '?page=2&id=4')).toBe(key('/org/doctor'));
  expect(key('/org/doctor/edit/1')).not.toBe(key('/org/doctor/edit/2'));
  expect(key('/org/doctor/add', '?id=1')).not.toBe(key('/org/doctor/add', '?id=2'));
});

test.each([
  ['/org/doctor/edit/7', '医院管理 医生管理 编辑医生'],
  ['/diagnose', '医疗机构执行 个案'],
  ['/diagnose/report', '医疗机构执行 执行'],
  ['/diagnose/model/create/1/2', '医疗机构执行 设置 新增模型'],
  ['/diagnose/model/roster/7', '医疗机构执行 执行 导入名单'],
  ['/diagnose/model/add/7', '医疗机构执行 执行 新增体检'],
  ['/diagnose/edit/7/8', '医疗机构执行 个案 编辑体检'],
  ['/type/config/edit', '类型设置 配置模型类型 编辑模型类型'],
])('the trail to %s runs from the section through the list: %s', (path, trail) => {
  expect(breadcrumbTrail(holder('superAdmin'), pageAt(path)).map(({ label }) => label[0])).toEqual(
    words(trail),
  );
});

test.each([
  ['activity', '/activity/add /activity/edit?id=7'],
  ['coupon', '/coupon/add /coupon/edit?id=7'],
  ['service', '/service/add /service/edit?id=7'],
  ['miniProgram', '/mini-program/add /mini-program/edit/7'],
])('the forms of %s are at %s', (name, paths) => {
  const resource = resources.named(name);
  expect([pathTo(resource, 'create'), pathTo(resource, 'edit', 7)]).toEqual(words(paths));
});

test('an address takes its parameters from the row', () => {
  const row = { id: 7, modelTypeId: 3, type: 2 };
  expect(pathTo(model, 'create', row)).toBe('/diagnose/model/create/3/2');
  expect(pathTo(model, 'edit', row)).toBe('/diagnose/model/edit/3/2/7');
});

test('an address gives values to the fields that it names, unless they are bad', () => {
  const given = {
    modelId: '7',
    verify: '0',
    className: '3',
    schoolId: 'x',
    status: '9',
    page: '2',
  };
  expect(valuesInAddress(caseResource, given)).toEqual({ modelId: 7, verify: 0, className: '3' });
});

test.each([
  ['2026-09-15', 6, '2027-03-15'],
  ['2026-08-31', 6, '2027-02-28'],
  ['2027-12-31', 2, '2028-02-29'],
])('a revisit of %s is proposed %i months on, for %s', (day, months, proposed) => {
  expect(addMonths(day, months)).toBe(proposed);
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
  expect(
    searchMenu(holder('doctor'), text)
      .filter(isKnown)
      .map(({ name }) => name),
  ).toEqual(names);
});

test("Home's date and greeting are those of Shanghai", () => {
  const now = new Date('2026-03-01T23:30:00Z');
  expect(dateAt(now)[0]).toBe('2026年3月2日星期一');
  expect(greetingAt(now)[0]).toBe('上午好');
});

test.each([
  [[], []],
  [[1], ['/wgfb/first', '/wgfb/second', '/wgfb/group']],
  [[2], ['/tufu/first', '/tufu/second', '/tufu/group']],
])('with model types of the programmes %j, a doctor has the pages %j', (programmes, paths) => {
  const role = Role.doctor;
  const user = { role, tags: grantedTags({ role, gov: true, supervise: false, programmes }) };
  const open = pages.filter((page) => /^\/(wgfb|tufu)/.test(page.path) && mayOpen(user, page));
  expect(open.map(({ path }) => path)).toEqual(paths);
});

test('the features name only resources and pages that exist', () => {
  const unknown = (names, known) => names.filter((name) => !known.includes(name));
  const keys = (part) => features.flatMap((feature) => Object.keys(feature[part] ?? {}));
  const own = features.flatMap((feature) => feature.pages ?? []);
  const resourceNames = resources.all.map(({ name }) => name);
  const followed = own.flatMap(({ after }) => after ?? []);
  expect(unknown([...keys('screens'), ...keys('selectors'), ...followed], resourceNames)).toEqual(
    [],
  );
  expect(unknown(keys('extensions'), [...resourceNames, ...own.map(({ name }) => name)])).toEqual(
    [],
  );
});
