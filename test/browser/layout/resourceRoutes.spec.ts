import { failedTest } from '../../../src/engine/core/conditions';
import { pathTo } from '../../../src/engine/core/paths';
import { grantsFor } from '../../../src/engine/core/permissions';
import { resources } from '../../../src/resources';
import { addTransferAndMerge } from '../../support/moves';
import { unlisted } from '../../support/samples';
import { expect, PHONES, startDemo, test } from '../fixtures';
import { frameOf, goWithin } from '../frame';
import { API, button, row, rows, textbox } from '../screen';

const BUSINESS = 'business.localhost';
const RIGHTS = { list: 'read', create: 'create', edit: 'update', show: 'read' };

/**
 * Runs in the browser. Takes from React's tree what react-admin gives the page on show: the value
 * behind `useResourceDefinitions`, the function that `useCreatePath` returned, and the tab's router.
 */
function findReactAdmin() {
  const root = document.getElementById('root');
  const container = root[Object.keys(root).find((key) => key.startsWith('__reactContainer'))];
  const fibers = [container.stateNode.current];
  const found = {};
  for (const fiber of fibers) {
    fibers.push(...[fiber.child, fiber.sibling].filter(Boolean));
    const value = fiber.memoizedProps?.value;
    // The innermost provider comes last, and is the one that a page reads.
    found.definitions = value?.definitions ?? found.definitions;
    found.router = value?.RouterWrapper ? value : found.router;
    for (let hook = fiber.memoizedState; hook?.next !== undefined; hook = hook.next) {
      const callback = hook.memoizedState?.[0];
      if (typeof callback === 'function' && /link without a resource/.test(callback)) {
        found.createPath = callback;
      }
    }
  }
  return found;
}

async function reactAdminOn(page) {
  await expect(page.getByRole('table')).toBeVisible();
  const handle = await page.evaluateHandle(findReactAdmin);
  return {
    createPath: (params) => handle.evaluate(({ createPath }, given) => createPath(given), params),
    navigateInTab: (to) => handle.evaluate(({ router }, path) => router.useNavigate()(path), to),
    definitions: () => handle.evaluate(({ definitions }) => definitions),
  };
}

/** A supervision is drawn on the work page and filled in on its sheet, so it has no forms. */
const hasScreen = (resource, type) =>
  grantsFor(resource, RIGHTS[type]).length > 0 &&
  !(resource.name === 'supervision' && ['create', 'edit'].includes(type));

test("react-admin's resource definitions hold every manifest", async ({ page, signIn }) => {
  await signIn(PHONES.doctor, { path: '/org/school' });
  const expected = resources.all.map((resource) => [
    resource.name,
    {
      name: resource.name,
      options: {
        label: resource.label[0],
        manifest: expect.objectContaining({ api: resource.api }),
      },
      recordRepresentation: 'displayName',
      hasList: true,
      hasCreate: hasScreen(resource, 'create'),
      hasEdit: hasScreen(resource, 'edit'),
      hasShow: true,
    },
  ]);
  const definitions = await (await reactAdminOn(page)).definitions();
  expect(definitions).toEqual(Object.fromEntries(expected));
  expect(definitions.loginLog).toMatchObject({ hasCreate: false, hasEdit: false });

  await frameOf(page).choose('语言', 'English');
  await expect
    .poll(async () => (await (await reactAdminOn(page)).definitions()).school.options.label)
    .toBe('School');
});

/** Between them these users may open every screen of every resource. */
const TOURS = [
  ['a supervisor', PHONES.supervisor, 'localhost', ['supervision']],
  ['a hospital admin', PHONES.hospitalAdmin, 'localhost', ['model', 'diagnose', 'appoint']],
  [
    'a clinic admin',
    PHONES.businessAdmin,
    BUSINESS,
    ['department', 'banner', 'activity', 'signUp', 'coupon', 'issuedCoupon', 'service'],
  ],
];
// everyResource.spec.ts opens the screens of the unlisted ones, which the demo may have no rows of.
const remaining = resources.all
  .filter((resource) => !unlisted.includes(resource))
  .map(({ name }) => name)
  .filter((name) => !TOURS.some(([, , , names]) => names.includes(name)));

let ownServer;
test.afterEach(async ({ page }) => {
  if (ownServer) {
    await page.close();
    await ownServer.stop();
    ownServer = undefined;
  }
});

for (const [who, phone, host, names] of [
  ...TOURS,
  ['a super admin (1)', PHONES.superAdmin, 'localhost', remaining.slice(0, 11)],
  ['a super admin (2)', PHONES.superAdmin, 'localhost', remaining.slice(11)],
]) {
  test(`useCreatePath leads ${who} to a working page for each resource`, async ({
    page,
    signIn,
  }) => {
    test.slow();
    const { pane } = frameOf(page);
    if (names.includes('transfer')) {
      ownServer = await startDemo();
      await addTransferAndMerge(await ownServer.api(PHONES.superAdmin));
    }
    const api = await signIn(phone, { host, path: '/org/school', on: ownServer });
    if (names.includes('wallLink')) {
      await api.post('/api/fad/wall-link', { name: '门厅' });
    }
    const { createPath } = await reactAdminOn(page);
    for (const resource of names.map((name) => resources.named(name))) {
      // Other tests leave rows that can no longer be edited.
      const found = await api.rows(resource.api, { perPage: 50 });
      const editable = resource.access.when?.update ?? {};
      const first = found.find((each) => !failedTest(editable, each)) ?? found[0];
      for (const type of Object.keys(RIGHTS)) {
        await test.step(`${resource.name}: ${type}`, async () => {
          await goWithin(page, await createPath({ resource: resource.name, type, id: first.id }));
          // A new case starts from a model, and a new model from a type, which the lists offer.
          const needsChoice = type === 'create' && ['diagnose', 'model'].includes(resource.name);
          const screen = hasScreen(resource, type) && !needsChoice ? type : 'list';
          await expect(page).toHaveURL(
            ({ pathname, search }) => pathname + search === pathTo(resource, screen, first),
          );
          const inDialog = resource.pages === 'dialog' && screen !== 'list';
          const shown = inDialog ? page.getByRole('dialog') : pane;
          const content = {
            list: shown.getByRole('cell'),
            create: button(shown, '确定'),
            edit: shown.getByRole('button', { name: /确定|保存/ }),
            show: shown.getByText(first.displayName),
          };
          await expect(content[screen].first()).toBeVisible();
          await expect(shown).not.toContainText(/页面无法显示|加载失败|找不到这条记录|无访问权限/);
          if (inDialog) {
            await button(shown, '关闭对话框').click();
            await expect(page).toHaveURL(new URL(resource.route, page.url()).href);
          }
        });
      }
    }
  });
}

test("react-admin's paths work when typed and from a tab, and keep the guard", async ({
  page,
  signIn,
}) => {
  const { tabs } = frameOf(page);
  const api = await signIn(PHONES.doctor, { path: '/resources/doctor' });
  await expect(page).toHaveURL('/org/doctor');
  const [{ id, modelId }] = await api.rows('/api/fad/diagnose', { perPage: 1 });
  const { createPath, navigateInTab } = await reactAdminOn(page);
  await navigateInTab(await createPath({ resource: 'diagnose', type: 'edit', id }));
  await expect(page).toHaveURL(`/diagnose/edit/${modelId}/${id}`);
  await expect(tabs).toHaveCount(3);

  for (const [typed, reached] of [
    [`/resources/diagnose/${id}`, `/diagnose/edit/${modelId}/${id}`],
    ['/resources/diagnose/999999999', '/diagnose'],
    ['/resources/doctor/create', '/home/index'],
    ['/resources/nothing/7', '/home/index'],
    ['/org/admin/add', '/home/index'],
  ]) {
    await page.goto(typed);
    await expect(page).toHaveURL(reached);
    await expect(page.getByRole('dialog')).toHaveCount(0);
  }

  // A hospital admin reads quotas, and may not add one.
  await signIn(PHONES.hospitalAdmin, { path: '/diagnose/quota/add' });
  await expect(page).toHaveURL('/diagnose/quota');
  await expect(page.getByRole('table')).toBeVisible();
  await expect(page.getByRole('dialog')).toHaveCount(0);
});

test('a dialog has an address, and leaves the list behind it as it was', async ({
  page,
  signIn,
}) => {
  const { pane, tabs, question, answer } = frameOf(page);
  const api = await signIn(PHONES.superAdmin, { path: '/org/school' });
  const [{ id, name }] = await api.rows(API.school, { keyword: '小学' });
  const dialog = page.getByRole('dialog');
  const input = textbox(dialog, '学校名称');
  const expectListAsLeft = async () => {
    await expect(page).toHaveURL('/org/school');
    await expect(dialog).toBeHidden();
    await expect(pane.getByLabel('关键字')).toHaveValue(name);
    await expect(row(page, name).getByRole('checkbox')).toBeChecked();
    await expect(tabs).toHaveText(['首页', '学校管理']);
  };
  await pane.getByLabel('关键字').fill(name);
  await expect(rows(page)).toHaveCount(1);
  await row(page, name).getByRole('checkbox').check();

  await test.step('Back closes it', async () => {
    await row(page, name).getByText('详情').click();
    await expect(page).toHaveURL(`/org/school/detail/${id}`);
    await dialog.getByText('编辑', { exact: true }).click();
    await expect(page).toHaveURL(`/org/school/edit/${id}`);
    await expect(input).toHaveValue(name);
    await page.goBack();
    await expectListAsLeft();
  });

  await test.step('Back asks before it loses typing', async () => {
    await pane.getByText('新增', { exact: true }).click();
    await expect(page).toHaveURL('/org/school/add');
    await input.fill('填了一半');
    await page.evaluate(() => history.back());
    await expect(question).toContainText('「学校管理」有未保存的内容');
    await answer('取消');
    await expect(page).toHaveURL('/org/school/add');
    await expect(input).toHaveValue('填了一半');
    await page.evaluate(() => history.back());
    await answer('仍要离开');
    await expectListAsLeft();
  });

  await test.step('cancelling asks once', async () => {
    await pane.getByText('新增', { exact: true }).click();
    await input.fill('填了一半');
    await button(dialog, '取消').click();
    await answer('放弃');
    await expectListAsLeft();
  });

  await test.step('it survives a reload', async () => {
    await row(page, name).getByText('编辑').click();
    await expect(input).toHaveValue(name);
    await page.reload();
    await expect(input).toHaveValue(name);
    await button(dialog, '取消').click();
    await expect(page).toHaveURL('/org/school');
    await expect(rows(page).first()).toBeVisible();
  });
});

test('closing a dialog leaves no step for Back', async ({ page, signIn }) => {
  const { pane, open, tab } = frameOf(page);
  const dialog = page.getByRole('dialog');
  const add = () => pane.getByText('新增', { exact: true }).click();
  const cancel = async () => {
    await button(dialog, '取消').click();
    await expect(page).toHaveURL('/org/school');
    await expect(dialog).toBeHidden();
  };
  await signIn(PHONES.superAdmin, { path: '/org/doctor' });
  await open('学校管理');
  await add();
  await cancel();
  await rows(page).first().getByText('详情').click();
  await dialog.getByText('编辑', { exact: true }).click();
  await expect(page).toHaveURL(/edit/);
  await page.reload();
  await cancel();
  await page.goBack();
  await expect(page).toHaveURL('/org/doctor');

  await test.step('one that was not reached from its list closes to the list', async () => {
    await goWithin(page, '/org/school/add');
    await cancel();
    await add();
    await goWithin(page, '/org/doctor');
    await tab('学校管理').click();
    await cancel();
  });
});

for (const [how, leave] of [
  ['its button', (page) => button(page.getByRole('dialog'), '关闭对话框').click()],
  ['Back', (page) => page.goBack()],
]) {
  test(`a late search neither closes a dialog nor is undone by ${how}`, async ({
    page,
    signIn,
  }) => {
    const { pane } = frameOf(page);
    await page.clock.install();
    const api = await signIn(PHONES.superAdmin, { path: '/org/school?type=2' });
    const [{ name }] = await api.rows(API.school, { type: 2 });
    const add = pane.getByText('新增', { exact: true });
    const input = textbox(page.getByRole('dialog'), '学校名称');
    await expect(rows(page).first()).toBeVisible();

    // The toolbar is drawn after the rows, which must happen before time stops.
    await expect(add).toBeVisible();
    await page.clock.pauseAt(Date.now() + 60_000);
    await pane.getByLabel('关键字').fill(name);
    await add.click();
    await expect(page).toHaveURL('/org/school/add');
    const searched = page.waitForResponse(/keyword=/);
    await page.clock.resume();
    await searched;
    await expect(input).toBeVisible();
    await expect(page).toHaveURL('/org/school/add');

    await leave(page);
    await expect(page).toHaveURL('/org/school');
    await expect(input).toBeHidden();
    await expect(pane.getByLabel('关键字')).toHaveValue(name);
    await expect(rows(page)).toHaveCount(1);
  });
}
