// A day in three schools with no network. What the server must end with is noted here as it is typed.
import { addDays, today } from '../../../../src/config/calendar';
import { childNumbered, rosterCsv, uploadRoster } from '../../../support/children';
import { newDevice, savesStored } from '../../device';
import { addWalkIn, chair, childInChair, press, recordConsent, waiting } from '../../examSheet';
import { expect, PHONES, test } from '../../fixtures';
import { startNetwork } from '../../network';
import { API, button, select } from '../../screen';

const [MODELS, CASES] = ['/api/fad/model', '/api/fad/diagnose'];
const PASSWORD = '一天走三所学校';
const CLASS_SIZE = 25;
const MOLARS = [16, 26, 36, 46];
const PRIMARY = [55, 54, 53, 52, 51, 61, 62, 63, 64, 65, 75, 74, 73, 72, 71, 81, 82, 83, 84, 85];
const SEALED = { code: '0', indicated: true, sealed: true };
const chart = (numbers, tooth) => Object.fromEntries(numbers.map((one, at) => [one, tooth(at)]));
let serial = 140_000;

/** Each gives the keys for a child's exam, and the record that they mean. Neighbours' differ. */
const EXAMS = {
  sealant(turn, stamp) {
    const marks = [
      ['KeyS', { ...SEALED, ...stamp }],
      ['Digit1', { code: '1' }],
      ['KeyD', { code: '0', indicated: true }],
    ];
    const chosen = MOLARS.map((_, at) => marks[Math.floor(turn / 3 ** at) % 3]);
    return [chosen.map(([key]) => key), { teeth: chart(MOLARS, (at) => chosen[at][1]) }];
  },
  fluoride: (turn) => [
    [...Array(turn % 3).fill('Digit1'), 'Space', 'KeyF'],
    { teeth: chart(PRIMARY, (at) => ({ code: at < turn % 3 ? 'B' : 'A' })), fluorideApplied: true },
  ],
  revisit(turn, stamp) {
    const teeth = chart(MOLARS, () => ({ code: '6', retention: 'intact' }));
    const resealed = { code: '0', retention: 'lost', resealed: true, ...stamp };
    return turn % 4 === 0
      ? [['KeyL', 'KeyR', 'KeyA'], { teeth: { ...teeth, 16: resealed } }]
      : [['KeyA'], { teeth }];
  },
};

/** A new doctor, and three visits that are under way. */
async function planDay(server) {
  const admin = await server.api(PHONES.hospitalAdmin);
  const [colleague] = await admin.rows(API.doctor, { phone: PHONES.doctor });
  const { hospitalId, campusId, departmentId } = colleague;
  const phone = `12877${serial}`;
  const account = { hospitalId, campusId, departmentId, gender: 1, level: 1, name: '巡回', phone };
  const { id, oneTimePassword } = await admin.post(API.doctor, account);
  const doctor = await server.api(phone, { password: oneTimePassword });
  await doctor.put('/api/home/update', { oldPassword: oneTimePassword, newPassword: PASSWORD });
  const [{ regionCode }] = await admin.rows(API.school, { type: 2 });
  const during = (day) => ({ startDate: addDays(day, -1), endDate: addDays(day, 3) });
  const casesOf = (model) => admin.rows(CASES, { modelId: model.id, order: '+id' });
  const newVisit = async (name, { type = 2, modelTypeId = 1, day = today(), age = 7, count }) => {
    const school = { name: name + serial, type, hospitalId, regionCode, address: '山路2号' };
    const year = Number(day.slice(0, 4));
    const schoolId = (await admin.post(API.school, school)).id;
    const plan = { modelTypeId, year, schoolId, doctorIds: [id], ...during(day) };
    const model = await admin.post(MODELS, plan);
    const grade = type === 1 ? '中班' : '二年级';
    const children = Array.from({ length: count }, (_, at) =>
      childNumbered(++serial, { grade, className: 1 + Math.floor(at / CLASS_SIZE) }, year - age),
    );
    const { message } = await uploadRoster(admin, rosterCsv(children), { modelId: model.id });
    expect(await casesOf(model), message).toHaveLength(count);
    return model;
  };

  const day = addDays(today(), -190);
  const earlier = await newVisit('河口小学', { day, count: 50 });
  const by = { examinerId: id, operatorId: id, examDate: day, treatmentDate: day };
  const exam = { ...by, consent: 'given', consentDate: day, teeth: chart(MOLARS, () => SEALED) };
  for (const row of await casesOf(earlier)) {
    await admin.put(`${CASES}/${row.id}`, { version: row.version, ...exam });
  }
  const models = {
    sealant: await newVisit('岭头小学', { count: 100 }),
    fluoride: await newVisit('溪边幼儿园', { type: 1, modelTypeId: 2, age: 4, count: 50 }),
    revisit: await admin.post(`${MODELS}/${earlier.id}/revisit`, during(today())),
  };
  return { admin, id, phone, models, casesOf };
}

const COMPARED =
  'name version consent absence examinerId examDate teeth fluorideApplied photos'.split(' ');
const compared = (row) => Object.fromEntries(COMPARED.map((name) => [name, row[name]]));

/** The figures that these records come to. */
function countsOf(records) {
  const children = (has) => records.filter(has).length;
  const teeth = (has) => records.flatMap((one) => Object.values(one.teeth)).filter(has).length;
  return {
    enrolled: records.length,
    consented: children(({ consent }) => consent === 'given'),
    examined: children(({ examDate }) => examDate),
    fluorideChildren: children(({ fluorideApplied }) => fluorideApplied),
    decayedTeeth: teeth(({ code }) => code === '1' || code === 'B'),
    sealedTeeth: teeth(({ sealed }) => sealed),
    intactTeeth: teeth(({ retention }) => retention === 'intact'),
    resealedTeeth: teeth(({ resealed }) => resealed),
  };
}

test('200 children are recorded offline, through reloads, a crash and an expired session, and arrive once', async ({
  server,
}) => {
  test.slow();
  const { admin, id, phone, models, casesOf } = await planDay(server);
  const stamp = { operatorId: id, treatedOn: today() };
  const records = {};
  for (const [kind, model] of Object.entries(models)) {
    records[kind] = (await casesOf(model)).map(compared);
  }
  const untouched = structuredClone(records);
  const onServer = async (kind) => (await casesOf(models[kind])).map(compared);
  const [network, device] = [await startNetwork(server.port), newDevice()];
  const errors = [];
  let page;
  let saves = 0;

  const start = async () => {
    page = await device.start();
    page.on('pageerror', (error) => errors.push(error.stack));
    await page.goto(network.origin);
  };
  const logIn = async () => {
    await page.getByLabel('手机号').fill(phone);
    await page.getByLabel('密码').fill(PASSWORD);
    await page.keyboard.press('Enter');
  };
  const reconnect = async () => {
    network.set('up');
    // The page may have noticed by itself, and be on its way to the login page.
    await page.evaluate(() => dispatchEvent(new Event('online'))).catch(() => undefined);
  };
  const visits = () => page.getByRole('region', { name: '本机保存的检查' }).getByRole('listitem');
  const open = async (kind) => {
    await page.getByRole('tab', { name: '首页' }).click();
    const visit = visits().filter({ hasText: models[kind].names.schoolId });
    await visit.getByRole('link', { name: '打开' }).click();
  };
  const expectAllKept = async () => {
    await expect(waiting(page)).toHaveText(`${saves} 条待上传`);
    await expect.poll(() => savesStored(page)).toBe(saves);
  };
  /** Notes one save, which is to be one write. */
  const note = (record, changes) => {
    Object.assign(record, changes, { version: record.version + 1 });
    saves += 1;
  };
  const photograph = async (record) => {
    // The child's heading makes a picture that no other child has.
    const buffer = await childInChair(page).screenshot();
    const file = { name: 'image.png', mimeType: 'image/png', buffer };
    await chair(page).locator('input[type=file]').setInputFiles(file);
    await expect(button(chair(page), '删除 image.png')).toBeVisible();
    record.photos = [buffer.toString('base64')];
  };
  const examine = async (kind, record, turn, { withPhoto } = {}) => {
    const declined = record.consent === 'refused';
    const sound = { teeth: chart(MOLARS, () => ({ code: '0' })) };
    const [keys, findings] = declined ? [['Space'], sound] : EXAMS[kind](turn, stamp);
    await press(page, record.consent === 'unknown' ? ['KeyY', ...keys] : keys);
    await (withPhoto && photograph(record));
    await press(page, ['Enter']);
    const consent = declined ? 'refused' : 'given';
    note(record, { ...findings, consent, examinerId: id, examDate: today() });
  };
  /** Works down the roster from one place to before another. */
  const work = async (kind, from, to) => {
    for (let turn = from; turn < to; turn++) {
      const record = records[kind][turn];
      if (turn > 0 && turn % CLASS_SIZE === 0) {
        await select(page, '班级').selectOption({ index: 1 + turn / CLASS_SIZE });
      }
      // Far quicker to find than by role, 200 times over.
      await expect(page.locator('.exam-heading h2:visible')).toHaveText(record.name);
      if (turn % 40 === 19) {
        await press(page, ['KeyQ', 'Enter']);
        note(record, { absence: 'leave' });
        continue;
      }
      if (kind === 'fluoride' && turn === 7) {
        await press(page, ['KeyY', 'Space', 'KeyF', 'Enter', ...Array(4).fill('KeyZ')]);
        note(record);
        note(record);
      }
      await examine(kind, record, turn, { withPhoto: turn % 20 === 5 });
    }
    await expectAllKept();
  };
  const walkIn = async (kind, child, className) => {
    const record = { ...untouched[kind][0], name: child.name, version: 0 };
    await addWalkIn(page, child, className);
    note(record);
    await examine(kind, record, 3 * records[kind].length, { withPhoto: true });
    records[kind].push(record);
  };
  const newcomer = (name, age) => childNumbered(++serial, { name }, today().slice(0, 4) - age);

  try {
    await test.step('the evening before', async () => {
      await start();
      await logIn();
      await button(page, '下载近期检查').click();
      await expect(visits()).toHaveCount(3);
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      network.set('down');
    });

    await test.step('sealants, with a reload and a crash', async () => {
      await start();
      await open('sealant');
      const firstClass = records.sealant.slice(0, CLASS_SIZE);
      await recordConsent(page, [firstClass[3].name]);
      firstClass.forEach((one, at) => note(one, { consent: at === 3 ? 'refused' : 'given' }));
      await work('sealant', 0, 33);
      await page.reload();
      await work('sealant', 33, 66);
      await device.crash();
      await start();
      await open('sealant');
      await work('sealant', 66, 99);
      await walkIn('sealant', newcomer('岭新来', 7));
      await walkIn('sealant', newcomer('岭迟到', 7));
      // The roster's last child turns up with another class, and is taken for a newcomer.
      await walkIn('sealant', (await casesOf(models.sealant)).at(-1), '9');
      // Their own case gets two writes: the class, and the exam.
      records.sealant[99] = { ...records.sealant.pop(), version: records.sealant[99].version + 2 };
    });

    await test.step('fluoride, on a network that hangs', async () => {
      network.set('hanging');
      await open('fluoride');
      await work('fluoride', 0, 12);
      await walkIn('fluoride', newcomer('溪新来', 4));
      await walkIn('fluoride', newcomer('溪迟到', 4));
      await expectAllKept();
      await page.reload();
      await work('fluoride', 12, 50);
      network.set('down');
    });

    await test.step('a moment of signal finds the session expired, and the revisit goes on', async () => {
      await server.restart((db) =>
        db.execute(`update session set expires_at = now() where account_id = ${id}`),
      );
      await reconnect();
      await expect(page.getByLabel('密码')).toBeVisible();
      network.set('down');
      await page.reload();
      await logIn();
      await open('revisit');
      await work('revisit', 0, 50);
      expect(await onServer('sealant')).toEqual(untouched.sealant);
    });

    await test.step('the network returns, and loses an answer', async () => {
      let batches = 0;
      network.rewrite((path) => (path.endsWith('/saves') && ++batches === 3 ? '' : undefined));
      await reconnect();
      await logIn();
      await expect.poll(() => batches).toBeGreaterThanOrEqual(3);
      await page.reload();
      await page.getByRole('link', { name: '1 条需处理' }).click({ timeout: 60_000 });
      await button(page, '同一人').click();
      await expect(page.getByText('本机没有待上传的记录')).toBeVisible({ timeout: 60_000 });
    });
  } finally {
    await device.remove();
    network.stop();
  }

  expect(errors).toEqual([]);
  expect(countsOf(Object.values(records).flat()).examined).toBe(200);
  const bytesOf = async ({ url }) =>
    Buffer.from(await (await fetch(new URL(url, admin.url))).arrayBuffer()).toString('base64');
  for (const [kind, { id: modelId, modelTypeId, yearType }] of Object.entries(models)) {
    const rows = await onServer(kind);
    for (const row of rows) {
      row.photos = await Promise.all(row.photos.map(bytesOf));
    }
    expect.soft(rows, kind).toEqual(records[kind]);
    const { sum } = await admin.get('/api/fad/statistics', { modelId, modelTypeId, yearType });
    expect.soft(sum, kind).toMatchObject(countsOf(records[kind]));
  }
});
