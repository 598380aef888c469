// A restore keeps what was decided since its backup. The tests follow one site, in order.
// The last restores run on PostgreSQL alone, where they cost a third.
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { generateIdentity, identityToRecipient } from 'age-encryption';
import { sql } from 'drizzle-orm';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { isEncrypted } from '../../../src/engine/server/backup/encryption';
import { remember } from '../../../src/engine/server/backup/state';
import { writeBackup } from '../../../src/engine/server/backup/write';
import { openFiles } from '../../../src/engine/server/files/service';
import { decide } from '../../../src/engine/server/ledger';
import { restore } from '../../../src/server/commands/site';
import { startServer } from '../../../src/server/start';
import { addFactor, FACTOR } from '../../support/authenticator';
import { childNumbered } from '../../support/children';
import { Client, PASSWORD, PHONES } from '../../support/client';
import { runCommand } from '../../support/command';
import { respond, RESPONSES, running } from '../../support/consent';
import { removeFolder, scratchFolder } from '../../support/demoFolder';
import { startFakeBucket } from '../../support/fakeBucket';
import { CHILDREN, erase } from '../../support/erasure';
import { CASES, FLUORIDE, MODELS, molars, SEALANT, SEALED } from '../../support/programme';
import { DELIVERIES, MESSAGES } from '../../support/push';
import { locationForTest, newLocation, onPostgres } from '../../support/site';
import { tracesOf } from '../../support/traces';

const [ADMINS, DOCTORS] = ['/api/sys/admin', '/api/sys/doctor'];
const [CHANGE_PASSWORD, NOTICES] = ['/api/home/update', '/api/msg/notice'];
const WALL_LINKS = '/api/fad/wall-link';
const STATISTICS = '/api/fad/statistics';
const NEW_PASSWORD = 'Xk7mQ2vR9pLw';

const away = scratchFolder();
const KEY = join(away, 'key.txt');
const [source, other] = [await newLocation(), await newLocation({ empty: true })];
const BACKUPS = join(source.options.data, 'backups');
const LEDGER = join(BACKUPS, 'ledger');
const FILE = join(BACKUPS, 'site.tar.gz.age');
const COPY = join(away, 'copy.age');
const bucket = await startFakeBucket(afterAll);

let open;

async function close() {
  await open?.stop();
  open = undefined;
}

async function start({ options }) {
  await close();
  open = await startServer({
    host: '127.0.0.1',
    port: 0,
    jobs: false,
    logLevel: 'error',
    ...options,
  });
  const { db, port } = open;
  const url = `http://127.0.0.1:${port}`;
  return {
    db,
    url,
    data: options.data,
    query: async (statement) => (await db.execute(sql.raw(statement))).rows,
    signIn: (phone, password = PASSWORD) => Client.signIn(url, phone, { password }),
    async backUp(file) {
      const { storage } = openFiles(options.data);
      await writeBackup({ db, storage, signal: new AbortController().signal }, file);
    },
  };
}

/** In this process, which is quicker than the command. Gives what it printed. */
async function restoreTo({ options }, file, more = {}) {
  await close();
  const printed = [];
  const log = vi.spyOn(console, 'log').mockImplementation((line) => printed.push(line));
  await restore(file, { ...options, key: KEY, replace: true, ...more }).finally(() =>
    log.mockRestore(),
  );
  return printed.join('\n');
}

afterAll(async () => {
  await close();
  await Promise.all([source.remove(), other.remove()]);
  removeFolder(away);
});

const ledgerText = () =>
  readdirSync(LEDGER)
    .map((name) => readFileSync(join(LEDGER, name), 'utf8'))
    .join('');

const identifying = ({ name, idCard, guardianPhone }) =>
  [name, idCard, guardianPhone].filter(Boolean);

/** What `beforeAll` made. */
const made = {};
const erased = [];

async function makeRecords(site, root, admin) {
  const [school] = await admin.rows('/api/sys/school', { type: 2, order: '+id' });
  const doctorId = (await (await site.signIn(PHONES.doctor)).get('/user')).id;
  const dates = { year: 2020, startDate: '2020-10-01', endDate: '2020-10-09' };
  const newModel = (modelTypeId) =>
    admin.post(MODELS, { modelTypeId, schoolId: school.id, doctorIds: [doctorId], ...dates });
  const [sealant, fluoride] = [await newModel(SEALANT), await newModel(FLUORIDE)];
  const consent = { consent: 'given', consentDate: '2020-09-20' };
  const exam = {
    ...consent,
    examinerId: doctorId,
    examDate: '2020-10-02',
    teeth: molars(SEALED),
    operatorId: doctorId,
    treatmentDate: '2020-10-02',
  };
  let serial = 0;
  const newCase = ({ id }, name, values = {}) =>
    admin.post(CASES, { modelId: id, ...childNumbered(++serial, { name }), ...values });
  const newAdmin = (name, phone) =>
    root.post(ADMINS, { name, phone, role: 2, regionCode: '330100', editions: ['government'] });
  const unnumbered = { idCard: null };
  Object.assign(made, {
    sealant,
    fluoride,
    newCase,
    plain: await newCase(sealant, '闻人甲沅', exam),
    deleted: await newCase(sealant, '闻人乙沅'),
    staying: await newCase(sealant, '闻人丙沅'),
    joining: await newCase(fluoride, '闻人丁沅', unnumbered),
    twin: await newCase(sealant, '闻人戊沅'),
    parted: await newCase(fluoride, '闻人己沅', unnumbered),
    mixedUp: await newCase(sealant, '闻人庚沅'),
    linked: await newCase(sealant, '闻人辛沅', exam),
    withdrawn: await newCase(sealant, '闻人壬沅', consent),
    walls: [
      await root.post(WALL_LINKS, { name: '门厅' }),
      await root.post(WALL_LINKS, { name: '会场' }),
    ],
    narrowed: await newAdmin('缩权', '12899990001'),
    removed: await newAdmin('删除', '12899990002'),
    returned: await newAdmin('复用', '12899990003'),
  });
  await admin.change(CASES, made.withdrawn.id, { note: `与${made.plain.name}同桌` });
  made.merge = await admin.post(`${CHILDREN}/${made.twin.childId}/merge/${made.parted.childId}`);
  made.token = await admin.post(`${CASES}/${made.linked.id}/link`);
  const asking = await admin.post(MODELS, {
    modelTypeId: SEALANT,
    schoolId: school.id,
    ...running(),
  });
  const [pupil, phone] = [await newCase(asking, '闻人子沅'), await Client.at(site.url)];
  made.consent = {
    pupil,
    receipt: `/api/parent/consent/${await respond(admin, phone, pupil)}`,
    stray: `/api/parent/consent/${await respond(admin, phone, pupil, { name: '闻人无此' })}`,
    codes: await admin.post(`${MODELS}/${asking.id}/classLink`, { grade: 2, className: '1' }),
  };
  const text = { title: '通知', body: '{儿童}家长', audience: 'model', modelId: sealant.id };
  made.sending = await root.post(MESSAGES, text);
  made.later = await root.post(MESSAGES, {
    ...text,
    sendAt: new Date(Date.now() + 864e5).toISOString(),
  });
}

async function decideThings(site, root, admin) {
  const { plain, deleted, staying, joining, parted, mixedUp, fluoride } = made;
  await made.newCase(fluoride, plain.name, childNumbered(1, { name: plain.name }));
  await admin.delete(`${CASES}/${deleted.id}`);
  await admin.post(`${CHILDREN}/${staying.childId}/merge/${joining.childId}`);
  await admin.post(`/api/fad/merge/${made.merge.id}/undo`);
  // The case turns out to be another child's. That one is erased, and the backup's child is not.
  const rightful = await admin.change(CASES, mixedUp.id, childNumbered(99, { name: '澹台癸浔' }));
  expect(rightful.childId).not.toBe(mixedUp.childId);
  for (const target of [plain, { child: deleted.childId }, staying, parted, rightful]) {
    await erase(admin, target);
  }
  erased.push(plain, deleted, staying, joining, parted);

  await admin.delete(`${CASES}/${made.linked.id}/link`);
  const { pupil, receipt } = made.consent;
  const query = { grade: 2, className: '1', which: 'teacher' };
  await admin.data('DELETE', `${MODELS}/${pupil.modelId}/classLink`, { query });
  for (const of of ['treatment', 'data']) {
    await admin.post(`${receipt}/withdraw`, { of });
  }
  const [stray] = await admin.rows(RESPONSES, { modelId: pupil.modelId, status: 'unmatched' });
  await admin.delete(`${RESPONSES}/${stray.id}`);
  await root.post(`${WALL_LINKS}/${made.walls[0].id}/revoke`);
  await admin.change(CASES, made.withdrawn.id, { consent: 'withdrawn' });
  const [supervisor] = await root.rows(DOCTORS, { phone: PHONES.supervisor });
  await root.change(DOCTORS, supervisor.id, { enabled: false });
  await root.change(ADMINS, made.narrowed.id, { regionCode: '330106' });
  await root.delete(`${ADMINS}/${made.removed.id}`);
  await root.change(ADMINS, made.returned.id, { enabled: false });
  await root.change(ADMINS, made.returned.id, { enabled: true });
  const doctor = await site.signIn(PHONES.doctor);
  await doctor.put(CHANGE_PASSWORD, { oldPassword: PASSWORD, newPassword: NEW_PASSWORD });
  made.newcomer = await root.post(ADMINS, { name: '新人', phone: '12899990004', role: 1 });
  await root.change(ADMINS, made.newcomer.id, { enabled: false });
}

beforeAll(async () => {
  const site = await start(source);
  const [root, admin] = [
    await site.signIn(PHONES.superAdmin),
    await site.signIn(PHONES.hospitalAdmin),
  ];
  const key = await generateIdentity();
  writeFileSync(KEY, key);
  await remember(site.db, 'key', {
    publicKey: await identityToRecipient(key),
    madeAt: new Date().toISOString(),
  });
  await remember(site.db, 'bucket', {
    url: bucket.url,
    region: 'r',
    accessKey: 'right',
    secretKey: 's',
  });
  await makeRecords(site, root, admin);
  made.session = root.token;
  mkdirSync(BACKUPS, { recursive: true });
  await site.backUp(FILE);
  await decideThings(site, root, admin);
  // Read while the server runs: each decision was there before its answer.
  made.ledger = ledgerText();
  made.inBucket = [...bucket.objects].filter(([name]) => name.startsWith('ledger/'));
}, 180_000);

test('the ledger names nobody, and holds no secret', () => {
  expect(made.ledger).toMatch(/"erasure"/);
  expect(made.inBucket.map(([, content]) => String(content)).join('')).toBe(made.ledger);
  expect(made.ledger).not.toMatch(
    /闻人|澹台|申请|scrypt|(?<![\da-f])(128\d{8}|330199\d{11}[\dX])(?![\da-f])/,
  );
  expect(made.ledger).not.toContain(made.token);
});

test('a transaction that is rolled back leaves no entry', async () => {
  const doomed = open.db.transaction(async (db) => {
    await decide(db, { name: 'account' }, [{ subject: 'rolled back' }]);
    db.rollback();
  });
  await expect(doomed).rejects.toThrow('Rollback');
  await open.db.transaction((db) => decide(db, { name: 'link' }, [{ subject: '0@0' }]));
  expect(ledgerText()).toContain('"0@0"');
  expect(ledgerText()).not.toContain('rolled back');
});

test('the drill: an earlier encrypted backup brings back no erased child, account or link', async () => {
  await close();
  expect(await isEncrypted(FILE)).toBe(true);
  appendFileSync(join(LEDGER, readdirSync(LEDGER).sort().at(-1)), '0123 {"id":"tor');
  const { status, output } = await runCommand(['restore', FILE, '--key', KEY, ...other.flags]);
  expect(output).toContain(`Read the ledger in ${LEDGER}`);
  for (const line of [
    /Damaged lines passed over in .*: 1\n/,
    /Children erased again: 4\n/,
    /Accounts disabled, deleted or given their later rights: 3\n/,
    /Former passwords stopped: 1\n/,
    /Parents' links revoked again: 1\n/,
    /Wall links revoked again: 1\n/,
    /Consents withdrawn again: 1\n/,
    /Merges undone again: 1\n/,
    /No password works for .*128\*{4}0004.*reset-password/,
    /Messages held: \d/,
  ]) {
    expect(output).toMatch(line);
  }
  expect([status, /NOT replayed|Password:/.test(output)]).toEqual([0, false]);

  const site = await start(other);
  const [root, parent] = [await site.signIn(PHONES.superAdmin), await Client.at(site.url)];
  expect(await tracesOf(site, erased.flatMap(identifying))).toEqual([]);
  await expect(site.signIn(PHONES.supervisor)).rejects.toThrow('403');
  expect((await parent.call('GET', `/api/parent/report/${made.token}`)).code).toBe(404);
  const { pupil, receipt, stray, codes } = made.consent;
  const pages = [
    `/api/parent/class/${codes.parentToken}`,
    `/api/teacher/class/${codes.teacherToken}`,
    stray,
  ];
  const answers = await Promise.all(pages.map((path) => parent.call('GET', path)));
  expect(answers.map(({ code }) => code)).toEqual([200, 404, 404]);
  expect(await parent.get(receipt)).toMatchObject({
    withdrawnAt: expect.any(String),
    erasureAsked: true,
  });
  expect(await root.get(`${CASES}/${pupil.id}`)).toMatchObject({ consent: 'withdrawn' });
  const wall = async ({ key }) =>
    (await parent.call('GET', `${STATISTICS}/wall/choices/${key}`)).code;
  expect(await Promise.all(made.walls.map(wall))).toEqual([404, 200]);

  for (const { id, name } of [made.twin, made.mixedUp, made.linked]) {
    expect(await root.get(`${CASES}/${id}`)).toMatchObject({ name, erasedAt: null });
  }
  expect(await root.get(`${CASES}/${made.withdrawn.id}`)).toMatchObject({
    consent: 'withdrawn',
    note: '与***同桌',
  });
  await expect(site.signIn(PHONES.doctor)).rejects.toThrow('401');
  expect((await parent.with({ Authorization: made.session }).call('GET', '/user')).code).toBe(401);
  expect(await root.get(`${ADMINS}/${made.narrowed.id}`)).toMatchObject({ regionCode: '330106' });
  expect(await root.get(`${ADMINS}/${made.returned.id}`)).toMatchObject({ enabled: true });
  expect((await root.call('GET', `${ADMINS}/${made.removed.id}`)).code).toBe(404);
  const ofModel = `model_id = ${made.sealant.id}`;
  expect(
    await site.query(
      `select sum(enrolled)::int as enrolled, sum(consented)::int as consented from tally where grain = 3 and ${ofModel}`,
    ),
  ).toEqual([{ enrolled: 7, consented: 2 }]);
});

test('waiting messages are held until an admin, who is told, sends or cancels them', async () => {
  const root = await Client.signIn(`http://127.0.0.1:${open.port}`, PHONES.superAdmin);
  const { sending, later } = made;
  const outcomes = async ({ id }) =>
    new Set((await root.rows(DELIVERIES, { messageId: id })).map(({ outcome }) => outcome));
  const keys = async () =>
    (await root.rows(DELIVERIES, { messageId: sending.id })).map(({ key }) => key);
  await open.runner.runDue();
  const held = await root.rows(MESSAGES, { status: 'held' });
  expect(held.map(({ id }) => id)).toEqual(expect.arrayContaining([sending.id, later.id]));
  expect(await outcomes(sending)).toEqual(new Set(['waiting', 'noCase']));
  expect(await root.rows(NOTICES)).toContainEqual(
    expect.objectContaining({ link: '/push/message?status=held' }),
  );
  const before = await keys();
  expect(await root.post(`${MESSAGES}/${sending.id}/release`)).toMatchObject({ status: 'sending' });
  expect(await keys()).toEqual(before);
  expect(await root.post(`${MESSAGES}/${later.id}/release`)).toMatchObject({ status: 'scheduled' });
});

test('an entry never hits a row that has since been given its id', async () => {
  const site = await start(other);
  const root = await site.signIn(PHONES.superAdmin);
  const heir = await root.post(ADMINS, { name: '继任', phone: '12899990005', role: 1 });
  expect(heir.id).toBe(made.newcomer.id);
  // The first super admin leaves too, and their successor is not in the first backup.
  const second = join(away, 'second.age');
  await site.backUp(second);
  const { oneTimePassword: oldPassword } = heir;
  const entering = await site.signIn(heir.phone, oldPassword);
  await entering.put(CHANGE_PASSWORD, { oldPassword, newPassword: NEW_PASSWORD });
  const successor = await site.signIn(heir.phone, NEW_PASSWORD);
  await successor.change(ADMINS, (await root.get('/user')).id, { enabled: false });
  await close();
  // The first site goes on, and disables its own account of that id once more.
  const first = await (await start(source)).signIn(PHONES.superAdmin);
  await first.change(ADMINS, made.newcomer.id, { enabled: true });
  await first.delete(`${ADMINS}/${made.newcomer.id}`);

  const output = await restoreTo(other, second, { ledger: BACKUPS });
  expect(output).toMatch(/the replaced site/);
  expect(output).not.toMatch(/erased again/);
  const [, phone, password] = /Phone: (\d+)\n {2}Password: (\w+)/.exec(output);
  expect(phone).toBe(heir.phone);
  const restored = await start(other);
  await restored.signIn(phone, password);
  await expect(restored.signIn(phone, oldPassword)).rejects.toThrow('401');
  await expect(restored.signIn(PHONES.superAdmin)).rejects.toThrow('403');
});

test.runIf(onPostgres)(
  'with the machine lost, the bucket has the ledger, whose erasures hold without an unmerge',
  async () => {
    cpSync(FILE, COPY);
    await close();
    removeFolder(BACKUPS);
    for (const [name, content] of bucket.objects) {
      bucket.objects.set(name, String(content).replace('"unmerge"', '"altered"'));
    }
    const fresh = await locationForTest({ empty: true });
    onTestFinished(close);
    const output = await restoreTo(fresh, COPY);
    expect(output).toContain(`Read the ledger in ${bucket.url}.`);
    expect(output).not.toMatch(/Merges undone|altered/);
    const site = await start(fresh);
    expect(await tracesOf(site, erased.flatMap(identifying))).toEqual([]);
    const root = await site.signIn(PHONES.superAdmin);
    expect(await root.get(`${CASES}/${made.twin.id}`)).toMatchObject({ name: made.twin.name });
  },
);

test.runIf(onPostgres)(
  'a site whose super admins are all gone gets a new one, and a wrong --ledger is refused',
  async () => {
    await expect(restoreTo(other, COPY, { ledger: away })).rejects.toThrow(
      'holds no ledger of this site',
    );
    const output = await restoreTo(other, COPY);
    const [, phone, password] = /a new one was made.*\n {2}Phone: (\d+)\n {2}Password: (\w+)/.exec(
      output,
    );
    await (await start(other)).signIn(phone, password);
  },
);

test('a decision that no place takes is not acknowledged, and is written later', async () => {
  await remember((await start(source)).db, 'bucket', undefined);
  await close();
  removeFolder(LEDGER);
  writeFileSync(LEDGER, 'in the way');
  const root = await (await start(source)).signIn(PHONES.superAdmin);
  onTestFinished(close);
  await expect(root.change(ADMINS, made.returned.id, { enabled: false })).rejects.toThrow(
    /503.*台账/,
  );
  removeFolder(LEDGER);
  await root.change(ADMINS, made.narrowed.id, { enabled: false });
  const count = await open.db.execute(sql`select count(*)::int from decision`);
  expect([{ count: ledgerText().trim().split('\n').length }]).toEqual(count.rows);
});

test.runIf(onPostgres)(
  'a replaced site from before the ledger still tells what it had decided',
  async () => {
    await (
      await start(source)
    ).query("delete from decision; delete from setting where name = 'ledger begun'");
    await close();
    removeFolder(BACKUPS);
    bucket.objects.clear();
    const output = await restoreTo(source, COPY);
    expect(output).toMatch(/^Read the ledger in the replaced site\./m);
    expect(output).toMatch(/rights: 4\n.*stopped: 1\n.*revoked again: 1\n.*withdrawn again: 2\n/);
    const site = await start(source);
    expect(await tracesOf(site, identifying(made.plain))).toEqual([]);
    const root = await site.signIn(PHONES.superAdmin);
    for (const { id, name } of [made.twin, made.mixedUp]) {
      expect(await root.get(`${CASES}/${id}`)).toMatchObject({ name });
    }
  },
);

test('a restore revives no second factor or recovery code, and drops no protection', async () => {
  const uploads = await startFakeBucket();
  vi.stubEnv('ORAL_HEALTH_S3_URL', uploads.url);
  vi.stubEnv('ORAL_HEALTH_S3_ACCESS_KEY', 'right');
  vi.stubEnv('ORAL_HEALTH_S3_SECRET_KEY', 's');
  onTestFinished(() => vi.unstubAllEnvs());
  const location = await locationForTest();
  onTestFinished(close);
  let site = await start({ options: { ...location.options, demo: true } });
  const withFactor = async (phone) => {
    const client = await site.signIn(phone);
    return { phone, client, ...(await addFactor(client)) };
  };
  const { doctor, supervisor, ningboAdmin, areaAdmin, hospitalAdmin, superAdmin } = PHONES;
  const [spent, reset, renewed, replaced] = await Promise.all(
    [doctor, supervisor, ningboAdmin, areaAdmin].map(withFactor),
  );
  const login = async (phone, code) => {
    const body = { phone, password: PASSWORD, code };
    return (await (await Client.at(site.url)).call('POST', '/api/login/password', { body })).code;
  };
  const file = join(away, 'factors.tar.gz');
  await site.backUp(file);

  expect(await login(doctor, spent.recoveryCodes[2])).toBe(200);
  const { id } = await reset.client.get('/user');
  await (await site.signIn(superAdmin)).post(`${DOCTORS}/${id}/resetFactor`);
  await renewed.client.post(`${FACTOR}/recovery`, {
    password: PASSWORD,
    code: renewed.recoveryCodes[0],
  });
  await addFactor(replaced.client, { code: replaced.recoveryCodes[0] });
  await withFactor(hospitalAdmin);

  // With its folder and its table gone, only the uploads' bucket knows what was decided.
  await site.query('delete from decision');
  removeFolder(join(site.data, 'backups'));
  const printed = await restoreTo(location, file, { key: undefined });
  expect(printed).toContain("Read the ledger in the uploads' bucket");
  expect(printed.match(/set up an authenticator that the backup lacks/g)).toHaveLength(2);
  site = await start(location);
  expect({
    spent: await login(doctor, spent.recoveryCodes[2]),
    unspent: await login(doctor, spent.recoveryCodes[3]),
    reset: await login(supervisor),
    renewed: await login(ningboAdmin, renewed.recoveryCodes[9]),
    replaced: await login(areaAdmin, replaced.recoveryCodes[1]),
    added: await login(hospitalAdmin),
  }).toEqual({ spent: 401, unspent: 200, reset: 200, renewed: 401, replaced: 403, added: 403 });

  const root = await site.signIn(superAdmin);
  const [shutOut] = await root.rows(ADMINS, { phone: hospitalAdmin });
  await root.post(`${ADMINS}/${shutOut.id}/resetFactor`);
  expect(await login(hospitalAdmin)).toBe(200);
});
