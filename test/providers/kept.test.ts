import { IDBFactory } from 'fake-indexeddb';
import { http, HttpResponse } from 'msw';
import { beforeEach, expect, test, vi } from 'vitest';
import { answerWith, api, ok, openPage, refuse } from './harness';

const child = (id, name, version = 1) => ({
  id,
  name,
  version,
  modelId: 7,
  idCard: '3301**********1234',
  documentNumber: 'E1****78',
  guardianPhone: '128****0001',
  names: {},
});
const SHEET = {
  model: {
    id: 7,
    version: 1,
    displayName: '山上小学',
    startDate: '2030-03-01',
    endDate: '2030-03-02',
  },
  hospitalTelephone: '0571-12800000',
  cases: [child(1, '小满'), child(2, '一诺')],
  lastVisits: { 2: { examDate: '2029-03-01' } },
  earlierExams: {},
};

let answers;

function setDay(moment) {
  vi.setSystemTime(new Date(`${moment}+08:00`));
}

/** A page load, by the user with this id. */
async function start(id = 4) {
  localStorage.setItem('token', JSON.stringify(`token ${id}`));
  const page = await openPage();
  answers['/api/sys/user/info'] = () => ok({ id, role: 4, type: 1 });
  page.watchSession();
  await page.startSession();
  const keeping = await import('../../src/features/visits/web/kept/keeping');
  const { keptSheets } = await import('../../src/features/visits/web/kept/sheets');
  const { checkVisits } = await import('../../src/features/visits/web/kept/watch');
  const { readVisit } = await import('../../src/features/visits/web/kept/store');
  return {
    ...page,
    fetch: () => keeping.fetchVisit(keptSheets, 7),
    follow: (row) => keeping.keepChild(keptSheets, 7, row),
    read: () => keeping.readKept(keptSheets, 7),
    check: () => checkVisits([keptSheets]).catch(() => undefined),
    bytes: async () => JSON.stringify(await readVisit('sheet 7')),
  };
}

const databases = async () => (await indexedDB.databases()).map(({ name }) => name);

beforeEach(() => {
  vi.stubGlobal('indexedDB', new IDBFactory());
  setDay('2030-03-01T09:00');
  answers = { '/api/fad/model/7/sheet': () => ok(SHEET) };
  answerWith(({ line }) => answers[line.slice(4)]?.() ?? ok({ list: [], total: 0 }));
});

test('a kept visit follows newer answers only, and stores no number or phone from them', async () => {
  const page = await start();
  await page.fetch();
  await page.follow(child(1, '小满三', 3));
  await page.follow(child(1, '小满二', 2));
  await page.follow(child(3, '新来的'));
  expect((await page.read()).cases.map(({ name }) => name)).toEqual(['小满三', '一诺', '新来的']);
  expect(await page.bytes()).not.toMatch(/\*|0571/);
});

test('it goes a week after the model ends, with no network', async () => {
  const page = await start();
  await page.fetch();
  answers['/api/fad/model/kept'] = () => HttpResponse.error();
  setDay('2030-03-09T23:59');
  await page.check();
  expect(await page.read()).toBeDefined();
  setDay('2030-03-10T00:00');
  await page.check();
  expect(await page.bytes()).toBeUndefined();
  await page.fetch();
  expect(await page.bytes()).toBeUndefined();
});

test("another's change to a case fetches it again, and the device's own does not", async () => {
  const page = await start();
  await page.fetch();
  await page.follow(child(1, '小满', 2));
  const withdrawn = { ...child(2, '一诺', 2), consent: 'withdrawn' };
  const state = { id: 7, version: 1, caseIds: [1, 2], revision: 3 };
  answers['/api/fad/model/kept'] = () => ok({ kept: [state] });
  answers['/api/fad/model/7/sheet'] = () =>
    ok({ ...SHEET, cases: [child(1, '小满', 2), withdrawn] });
  setDay('2030-03-01T09:06');
  await page.check();
  expect(await page.bytes()).not.toContain('withdrawn');
  state.revision = 4;
  await page.check();
  expect(await page.bytes()).toContain('withdrawn');
});

test('an erased child goes even if the signal does not last, and the class stays', async () => {
  const page = await start();
  await page.fetch();
  await page.follow(child(2, '一诺', 2));
  answers['/api/fad/model/kept'] = () => ok({ kept: [{ id: 7, version: 1, caseIds: [1] }] });
  answers['/api/fad/model/7/sheet'] = () => HttpResponse.error();
  await page.check();
  expect(await page.bytes()).toContain('小满');
  expect(await page.bytes()).not.toMatch(/一诺|2029/);
  answers['/api/fad/model/7/sheet'] = () => ok({ ...SHEET, cases: [child(1, '小满二', 2)] });
  await page.check();
  expect(await page.bytes()).toContain('小满二');
});

test.each([
  () => HttpResponse.json({ portal: true }),
  () => HttpResponse.html('<title>认证</title>', { status: 404 }),
  () => HttpResponse.html('<title>认证</title>', { status: 401 }),
])("a Wi-Fi network's own answer takes nothing away (%#)", async (answer) => {
  const page = await start();
  await page.fetch();
  answers['/api/fad/model/kept'] = answers['/api/fad/model/7/sheet'] = answer;
  await page.check();
  await expect(page.fetch()).rejects.toMatchObject({ name: 'ApiError' });
  expect((await page.read()).cases).toHaveLength(2);
});

async function lapse() {
  const page = await start();
  await page.fetch();
  answers['/api/fad/model/kept'] = () => refuse(401, '登录已失效', { lapsed: true });
  await page.check();
  expect(localStorage.getItem('token')).toBeNull();
}

test('after a lapse it waits for its own user, and goes when another signs in', async () => {
  await lapse();
  expect(await (await start()).read()).toBeDefined();
  await lapse();
  expect(await (await start(5)).bytes()).toBeUndefined();
});

test('signing out removes it, also from a session that turns out to have lapsed', async () => {
  await (await start()).fetch();
  api.use(http.post('*/api/logout', () => refuse(401, '登录已失效', { lapsed: true })));
  await (await import('../../src/authProvider/credentials')).endSession();
  expect(localStorage.getItem('locked')).toBeNull();
  await vi.waitFor(async () => expect(await databases()).toEqual([]));
});

test.each([
  ['is still only lapsed', '2030-03-09T23:00', { lapsed: true }, ['kept-visits']],
  ['has lost its account', '2030-03-09T23:00', null, []],
  ['has run out of time', '2030-03-10T00:00', { lapsed: true }, []],
])('the login page settles a locked visit that %s', async (_what, moment, data, left) => {
  await lapse();
  setDay(moment);
  await openPage('http://zj.localhost/login');
  api.use(http.get('*/api/sys/user/info', () => refuse(401, '登录已失效', data)));
  await (await import('../../src/authProvider/locked')).greetLocked(async () => undefined);
  await vi.waitFor(async () => expect(await databases()).toEqual(left));
});

test("an admin's browser keeps no key from their password", async () => {
  const page = await start();
  page.writeStored('user:unlock', 'key');
  await page.reloadSession();
  expect(page.readStored('user:unlock')).toBe('key');
  answers['/api/sys/user/info'] = () => ok({ id: 4, role: 3, type: 0 });
  await page.reloadSession();
  expect(page.readStored('user:unlock')).toBeUndefined();
});
