// @vitest-environment jsdom
import { createPath, parsePath, resolvePath } from 'react-router';
import { beforeEach, expect, test, vi } from 'vitest';
import { specifiedPath } from '../../../src/layout/routes/resourceRoutes';
import { placeAt } from '../../../src/layout/routes/table';
import { closeDialog, closeTabs } from '../../../src/layout/tabs/actions';
import {
  activeTab,
  changeTab,
  currentTabs,
  removeTabs,
  renewTab,
  showTab,
  tabTitle,
} from '../../../src/layout/tabs/store';
import { tabRouter } from '../../../src/layout/tabs/tabRouter';

const browser = vi.fn();
const addresses = () => currentTabs().all.map(({ location }) => createPath(location));

function visit(address) {
  const location = resolvePath(address);
  showTab(placeAt(location), location);
  const tab = activeTab();
  const { useNavigate: navigatorOfTab } = tabRouter(tab.id, browser);
  return { tab, navigate: navigatorOfTab() };
}

beforeEach(() => {
  removeTabs(currentTabs().all);
  browser.mockReset();
});

test("a hidden tab changes its own address, and never the browser's", () => {
  const { navigate } = visit('/org/doctor');
  visit('/org/school');
  navigate({ search: '?page=2' });
  navigate('/org/hospital');
  navigate(-1);
  expect(addresses()).toEqual(['/org/doctor?page=2', '/org/school']);
  expect(browser).not.toHaveBeenCalled();
});

test('a plain link to an open tab keeps its query, which only the tab itself can clear', () => {
  visit('/org/doctor?page=2');
  visit('/org/school').navigate('/org/doctor');
  visit('/org/doctor?page=2').navigate({ search: '' });
  expect(browser.mock.calls.map(([to]) => createPath(resolvePath(to)))).toEqual([
    '/org/doctor?page=2',
    '/org/doctor',
  ]);
});

test('the page that a refresh replaced can neither move nor close the tab', async () => {
  const { tab, navigate } = visit('/org/doctor/add');
  renewTab(tab.id);
  navigate('/org/doctor');
  await closeTabs([tab], browser, { force: true });
  expect(addresses()).toEqual(['/org/doctor/add']);
  expect(browser).not.toHaveBeenCalled();
});

test('tabs of rows that share a name are numbered', () => {
  for (const id of [1, 2]) {
    changeTab(visit(`/org/doctor/edit/${id}`).tab.id, () => ({ subject: '张伟' }));
  }
  const { all } = currentTabs();
  expect(all.map((tab) => tabTitle(tab, all, 'zh'))).toEqual([
    '编辑医生 · 张伟',
    '编辑医生 · 张伟 (2)',
  ]);
});

test("a dialog opens in its list's tab, and closing it restores the list's address", () => {
  visit('/org/school?type=1');
  visit('/org/doctor').navigate('/org/school/edit/7');
  expect(browser).toHaveBeenLastCalledWith('/org/school/edit/7', undefined);
  const { tab } = visit('/org/school/edit/7');
  expect(addresses()).toEqual(['/org/school/edit/7', '/org/doctor']);
  expect(tab).toMatchObject({ page: { name: 'school' }, dialog: { params: { id: '7' } } });
  closeDialog(tab.id, browser);
  expect(browser).toHaveBeenLastCalledWith('/org/school?type=1', { replace: true });
});

test("a slow save closes a hidden tab's dialog without moving the browser", () => {
  const { tab } = visit('/org/school/add');
  visit('/org/doctor');
  closeDialog(tab.id, browser);
  expect(addresses()).toEqual(['/org/school', '/org/doctor']);
  expect(browser).not.toHaveBeenCalled();
});

test.each([
  ['/resources/doctor?hospitalId=2', '/org/doctor?hospitalId=2'],
  ['/resources/coupon/7', '/coupon/edit?id=7'],
  ['/resources/diagnose/create?modelId=3', '/diagnose/model/add/3?modelId=3'],
  ['/resources/diagnose/create', '/diagnose'],
  // Left for the route guard, which fetches the row.
  ['/resources/diagnose/7', '/resources/diagnose/7'],
  ['/resources/loginLog/7', '/system/logins'],
  ['/resources/diagnose/model', '/diagnose/model'],
  ['/resources//org/doctor', '/org/doctor'],
  ['/coupon', '/coupon'],
])("react-admin's path %s is the address %s", (path, address) => {
  expect(createPath(specifiedPath({ search: '', hash: '', ...parsePath(path) }))).toBe(address);
});
