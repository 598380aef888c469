// @vitest-environment jsdom
import { createPath, resolvePath } from 'react-router';
import { beforeEach, expect, test, vi } from 'vitest';
import { placeAt } from '../../../src/layout/routes/table';
import { closeTabs } from '../../../src/layout/tabs/actions';
import {
  activeTab,
  changeTab,
  currentTabs,
  removeTabs,
  renewTab,
  showTab,
} from '../../../src/layout/tabs/store';
import { tabRouter } from '../../../src/layout/tabs/tabRouter';
import { titleOf } from '../../../src/layout/tabs/titles';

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
  expect(all.map((tab) => titleOf(tab, all, 'zh'))).toEqual([
    '编辑医生 · 张伟',
    '编辑医生 · 张伟 (2)',
  ]);
});
