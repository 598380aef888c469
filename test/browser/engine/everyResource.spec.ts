import { grantsFor } from '../../../src/engine/core/permissions';
import { resources } from '../../../src/resources';
import { png } from '../../support/files';
import { whyNoSample } from '../../support/samples';
import { expect, startDemo, test } from '../fixtures';
import { goWithin } from '../frame';
import { stepsFrom } from '../manifestSteps';
import { TOURS } from '../resourceSteps';
import { button, clickOn, question, select } from '../screen';

const BUTTONS = { create: '新增', read: '详情', update: '编辑', delete: '删除' };

const pane = (page) => page.locator('[role=tabpanel]:not([hidden])');
const dialog = (page) => page.locator('[role=dialog]:visible');

const written = Object.assign({}, ...TOURS.map((tour) => tour.steps));

test('a resource with hand-written steps has one for each of its actions', () => {
  for (const resource of Object.keys(written).map(resources.named)) {
    const declared = [...Object.keys(BUTTONS), ...Object.keys(resource.actions)].filter(
      (action) => grantsFor(resource, action).length > 0,
    );
    const taken = written[resource.name].map(([action]) => action);
    // These need a restore and a channel, so messages.spec.ts has a server of its own for them.
    taken.push(...({ message: ['release'], pushTemplate: ['test'] }[resource.name] ?? []));
    expect(taken.sort(), `${resource.name} in resourceSteps.ts`).toEqual(declared.sort());
  }
});

async function enter(form, field, value) {
  const [label] = field.label;
  const input = form.getByLabel(label, { exact: true }).first();
  if (value.typed) {
    const { typed, option = typed } = value;
    await select(form, label).fill(typed);
    const options = form.page().getByRole('option', { name: option });
    await options.filter({ hasText: typed }).first().click();
  } else if (field.kind === 'table') {
    const group = form.getByRole('group', { name: label, exact: true });
    for (const [at, row] of value.entries()) {
      await button(group, '添加一行').click();
      for (const [name, cell] of Object.entries(row)) {
        await enter(group.getByRole('listitem').nth(at), field.columns[name], cell);
      }
    }
  } else if (field.kind === 'choices') {
    for (const name of value) {
      await input.getByRole('checkbox', { name, exact: true }).check();
    }
  } else if (['choice', 'reference', 'region'].includes(field.kind) || field.schoolYear) {
    await select(form, label).click();
    await form.page().getByRole('option', { name: value }).first().click();
  } else if (field.kind === 'flag') {
    await input.setChecked(value);
  } else if (field.kind === 'image' || field.kind === 'files') {
    const stored = form.locator('img[src*="/api/file/"], a[href*="/api/file/"]');
    const before = await stored.count();
    await input.setInputFiles({ name: value, mimeType: 'image/png', buffer: png(40) });
    await expect(stored.nth(before)).toBeVisible();
  } else {
    const editor = form.getByRole('textbox', { name: label, exact: true });
    await (field.kind === 'richText' ? editor : input).fill(String(value));
  }
}

/** Opens the list, narrowed to the row: by its name, or by its filters if no name is shown. */
async function lineOf(page, { title, fields, list, log }, route, row, alsoBy = []) {
  const lines = pane(page).locator('tbody tr');
  const narrowTo = (names) =>
    goWithin(page, `${route}?${new URLSearchParams(names.map((name) => [name, row[name]]))}`);
  if (log) {
    await goWithin(page, route);
  } else if (fields[title].hidden && list.filters.length > 0) {
    await narrowTo(list.filters.filter((name) => row[name] !== null));
    await expect(lines).toHaveCount(1);
    return lines;
  } else {
    await narrowTo([title, ...alsoBy]);
  }
  return lines.filter({ hasText: row.displayName }).first();
}

async function expectDetail(page, resource, row) {
  const shown = resource.pages === 'dialog' ? dialog(page) : pane(page);
  await expect(shown.getByRole('heading', { name: row.displayName }).first()).toBeVisible();
  if (resource.pages === 'dialog') {
    await button(shown, '关闭').click();
  }
}

/** Fills in and sends what the step has opened, and gives the row that the server answers with. */
async function complete(page, resource, action, step) {
  const { fill = {}, finish, confirm = action === 'delete' && '删除', dismiss } = step;
  const declared = resource.actions[action];
  const inDialog = declared || resource.pages === 'dialog' || step.list;
  const form = inDialog ? dialog(page) : pane(page);
  for (const [name, value] of Object.entries(fill)) {
    await enter(form, declared?.fields[name] ?? resource.fields[name], value);
  }
  if (finish) {
    await finish(page);
  } else if (step.fill) {
    await button(form, '确定').click();
  }
  if (confirm) {
    await button(question(page), confirm).click();
  }
  if (dismiss) {
    await button(page, dismiss).click();
  }
}

function answerTo(page, { api, actions }, action, { call, queued }, row) {
  if (queued) {
    return page
      .waitForResponse(/\/saves$/, { timeout: 60_000 })
      .then((response) => response.json())
      .then(({ code, data }) => data[0].refusal ?? { code, data: data[0].row });
  }
  const path = [api, action !== 'create' && row.id, actions[action] && action].filter(Boolean);
  const isIt = (response) =>
    response.request().method() === (action === 'update' ? 'PUT' : 'POST') &&
    (call?.test(response.url()) ?? new URL(response.url()).pathname === path.join('/'));
  // A second call follows a question, and a bulk action's check of its answers.
  const asks = ({ code, data }) => (code === 409 && data?.question) || data?.taken === 0;
  const isLast = async (response) => isIt(response) && !asks(await response.json());
  return page.waitForResponse(isLast, { timeout: 60_000 }).then((response) => response.json());
}

/** A pattern in `gives` stands for any text that matches it. */
function matcherOf(gives = {}) {
  const values = Object.entries(gives).map(([name, value]) => [
    name,
    value instanceof RegExp ? expect.stringMatching(value) : value,
  ]);
  return { code: 200, data: Object.fromEntries(values) };
}

async function take(page, resource, route, [action, step], row) {
  const name = BUTTONS[action] ?? resource.actions[action].label[0];
  let line;
  const start = async () => {
    if (action === 'create') {
      await goWithin(page, resource.route);
      return step.start ? step.start(page, row) : button(pane(page), name).click();
    }
    if (step.start) {
      return step.start(page, row);
    }
    line = await lineOf(page, resource, route, row, step.alsoBy);
    return step.inList ? expect(pane(page)).toContainText(step.inList) : clickOn(line, name);
  };
  if (action === 'read') {
    await start();
    await (step.inList ? expect(line).toBeVisible() : expectDetail(page, resource, row));
    return row;
  }
  if (action === 'delete') {
    // The page reads this answer as a stream, of which the browser keeps nothing for a test.
    await start();
    await complete(page, resource, action, step);
    await expect(page.locator('[role=dialog], [role=alertdialog]')).toHaveCount(0);
    await expect(line).toBeHidden();
    return row;
  }
  const [answer] = await Promise.all([
    answerTo(page, resource, action, step, row),
    start().then(() => complete(page, resource, action, step)),
  ]);
  expect(answer).toMatchObject(matcherOf(step.gives));
  await expect(page.locator('[role=dialog], [role=alertdialog]')).toHaveCount(0);
  if (
    ['create', 'update'].includes(action) &&
    !step.call &&
    !step.list &&
    !(step.queued && action === 'create')
  ) {
    // A form in a tab of its own leads back to the list.
    await expect(page).toHaveURL(({ pathname }) => pathname === resource.route);
  }
  return answer.data;
}

// These change the demo's own rows, so they have a server to themselves.
let server;
test.beforeAll(async () => (server = await startDemo()));
test.afterAll(() => server.stop());

/** Gives a function that takes a resource's steps, signing in whenever a step names another user. */
function tourOf(page, signIn) {
  let [api, own, user] = [undefined, undefined, ''];
  async function become(phone, host) {
    if (user !== `${phone} ${host}`) {
      user = `${phone} ${host}`;
      own = await signIn(phone, { host, on: server, path: '/org/hospital' });
      api ??= own;
      await expect(page).toHaveTitle(/^医院列表/);
    }
  }
  async function follow(resource, steps, tourHost) {
    let [row, route] = [undefined, resource.route];
    for await (const [action, step] of steps) {
      if (!step) {
        const description = `${resource.name}: ${action} needs a step in resourceSteps.ts`;
        test.info().annotations.push({ type: 'not taken', description });
        console.log(description);
        continue;
      }
      await test.step(`${resource.name}: ${action}`, async () => {
        row = (await step.row?.(api, row, server)) ?? row;
        route = step.list ?? route;
        if (step.as) {
          await become(step.as, step.host ?? tourHost);
        }
        row = await take(page, resource, route, [action, step], row);
        if (action === 'delete') {
          const read = () => own.call('GET', `${resource.api}/${row.id}`);
          await expect.poll(read).toMatchObject({ code: 404 });
        }
      });
    }
  }
  return { become, follow };
}

for (const { name, phone, host, steps } of TOURS) {
  test(`each action on ${name} is done through its screens`, async ({ page, signIn }) => {
    test.slow();
    const { become, follow } = tourOf(page, signIn);
    await become(phone, host);
    for (const [key, list] of Object.entries(steps)) {
      await follow(
        resources.named(key),
        list.map(([action, step = {}]) => [action, step]),
        host,
      );
    }
  });
}

for (const resource of resources.records.filter(({ name }) => !(name in written))) {
  test(`the screens of ${resource.name} do as its manifest says`, async ({ page, signIn }) => {
    test.slow();
    test.skip(Boolean(whyNoSample(resource)), whyNoSample(resource));
    await tourOf(page, signIn).follow(resource, stepsFrom(resource, server));
  });
}
