// Follows docs/building/adding-a-resource.md on a copy of the project.
import { exec } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Client } from '../../support/client';
import { ROOT, serve } from '../../support/command';
import { removeFolder, scratchFolder } from '../../support/demoFolder';
import { importInto } from '../../support/imports';
import { newLocation } from '../../support/location';
import { LOANS } from '../../support/register';
import { workbook } from '../../support/workbooks';
import { expect, PHONES, test } from '../fixtures';
import { button, choose, openMenu, row, rows, select, textbox } from '../screen';

const doc = readFileSync(join(ROOT, 'docs/building/adding-a-resource.md'), 'utf8');
const blocks = [...doc.split('\n## Tests')[0].matchAll(/```(\w+)\n(.*?)```/gs)];
const EXAMPLES = ['equipment', 'training', 'loan'];
const COPIED = 'src public scripts migrations index.html package.json tsconfig.json vite.config.ts';
const register = await workbook({ 台账: LOANS });

/** The project may have the examples already. The copy loses them, as the doc says to remove one. */
function copyWithoutExamples(root) {
  for (const name of [...COPIED.split(' '), '.oxlintrc.json']) {
    cpSync(join(ROOT, name), join(root, name), { recursive: true });
  }
  symlinkSync(join(ROOT, 'node_modules'), join(root, 'node_modules'), 'junction');
  const edit = (file, change) =>
    writeFileSync(join(root, file), change(readFileSync(join(root, file), 'utf8')));
  const names = EXAMPLES.join('|');
  EXAMPLES.forEach((name) => rmSync(join(root, `src/resources/${name}.ts`), { force: true }));
  edit('src/resources/index.ts', (list) =>
    list.replace(new RegExp(`^(import \\{| ) (${names})\\b.*\n`, 'gm'), ''),
  );
  edit('migrations/snapshot.json', (text) => {
    const snapshot = JSON.parse(text);
    const gone = Object.entries(snapshot.tables).filter(
      ([, { name, foreignKeys }]) =>
        EXAMPLES.includes(name) ||
        Object.values(foreignKeys).some(
          ({ tableTo, columnsFrom }) =>
            EXAMPLES.includes(tableTo) && columnsFrom[0] === 'parent_id',
        ),
    );
    gone.forEach(([key]) => delete snapshot.tables[key]);
    // It leaves a gap in the numbers, which the next migration must not fall into.
    const serial = parseInt(readdirSync(join(root, 'migrations')).sort().at(-2)) + 50;
    const drops = gone.map(([, { name }]) => `DROP TABLE "${name}" CASCADE;`);
    writeFileSync(
      join(root, `migrations/${String(serial).padStart(4, '0')}_drop.sql`),
      drops.join(''),
    );
    return JSON.stringify(snapshot);
  });
}

async function followTheDoc(root) {
  const run = async (command) => (await promisify(exec)(command, { cwd: root })).stdout;
  const read = (file) => readFileSync(join(root, file), 'utf8');
  copyWithoutExamples(root);
  writeFileSync(join(root, '物品借用.xlsx'), register);
  let [file, printed] = ['', ''];
  for (const [, language, text] of blocks) {
    if (language === 'sh') {
      printed += await run(text.trim().replaceAll('\n', ' && '));
      file = printed.match(/(?<=Wrote )src\S+ts/g).at(-1);
    } else {
      // The starting manifest is kept, to be checked with the rest.
      writeFileSync(join(root, 'src/resources/starter.ts'), read(file));
      writeFileSync(join(root, file), text);
    }
  }
  expect(printed.match(/(?<=Wrote migrations\/\d+_)\w+/g)).toHaveLength(EXAMPLES.length);
  expect(read('docs/reference/resources.md')).toMatch(/api\/sys\/equipment.*api\/sys\/loan/s);
  const written = ['index', 'starter', 'loan'].map((name) => `src/resources/${name}.ts`).join(' ');
  const onlyManifests = { extends: './tsconfig.json', include: ['src/resources'] };
  writeFileSync(join(root, 'manifests.json'), JSON.stringify(onlyManifests));
  await Promise.all([
    run(
      `npx tsc -p manifests.json && npx prettier --check ${written} && npx oxlint --deny-warnings ${written}`,
    ),
    run('npm run build'),
  ]);
}

async function expectRegisterImports(on) {
  const admin = await on.api(PHONES.hospitalAdmin);
  const send = (client, fields) => importInto(client, '/api/sys/loan', register, fields);
  const added = { outcomes: Array(4).fill('added'), faults: [], warnings: [] };
  expect(await send(await on.api(PHONES.superAdmin), { preview: true })).toMatchObject(added);
  expect(await send(admin)).toMatchObject({ ...added, unread: [{ heading: '序号' }] });
  expect((await send(admin)).outcomes).toEqual(Array(4).fill('unchanged'));
  const [first, second] = await admin.rows('/api/sys/loan', { order: '+id' });
  expect(second).toMatchObject({
    yaJin: '1200.50',
    jieChuRiQi: '2026-03-02',
    phone: '128****0022',
  });
  expect(await admin.get(`/api/sys/loan/${first.id}`)).toMatchObject({
    guiHao: '007',
    shiFouGuiHuan: true,
    phone2: '0571-88880000',
    di12Lie: '加急',
    note: '配充电座\n两个灯头',
  });
  const other = await on.api(PHONES.ningboAdmin);
  expect(await other.rows('/api/sys/loan')).toEqual([]);
  expect(await send(other)).toMatchObject(added);
}

async function expectTrainingLocks(on) {
  const admin = await on.api(PHONES.hospitalAdmin);
  const values = {
    name: '指南',
    kind: 'training',
    date: '2026-03-01',
    attendees: [{ name: '校医' }],
  };
  const { id } = await admin.post('/api/sys/training', values);
  const { version, listed } = await admin.post(`/api/sys/training/${id}/finish`);
  const body = { version, attendees: [] };
  const { message } = await admin.call('PUT', `/api/sys/training/${id}`, { body });
  expect([listed, message]).toEqual([1, expect.stringContaining('已完成')]);
}

test("the doc's examples become working resources on an existing site", async ({
  page,
  signIn,
}) => {
  test.slow();
  expect(blocks[1][2].trim().split('\n').length).toBeLessThanOrEqual(60);
  const [root, location] = [scratchFolder(), await newLocation()];
  let running;
  try {
    await followTheDoc(root);
    running = await serve(location.flags, { root });
    const on = { origin: () => running.url, api: (phone) => Client.signIn(running.url, phone) };

    await signIn(PHONES.hospitalAdmin, { on, path: '/org/hospital' });
    await openMenu(page, '设备管理');
    await button(page, '新增').click();
    await textbox(page, '名称').fill('一号牙椅');
    await choose(select(page, '类别'), '便携牙椅');
    await textbox(page, '单价').fill('12800.5');
    await textbox(page, '购入日期').fill('2026-02-28');
    await page.getByRole('switch', { name: '已借出' }).check();
    await textbox(page, '备注').fill('配折叠箱');
    await button(page, '确定').click();
    await expect(row(page, '一号牙椅')).toContainText(
      /晨曦口腔医院.*便携牙椅.*1.*12,?800\.50.*2026-02-28.*是/,
    );
    await choose(select(page, '类别'), '光固化灯');
    await expect(rows(page).filter({ hasText: '一号牙椅' })).toHaveCount(0);

    const seenBy = async (phone, query) => (await on.api(phone)).rows('/api/sys/equipment', query);
    expect(
      await seenBy(PHONES.doctor, { boughtOnFrom: '2026-02-28', priceTo: '12800.50' }),
    ).toMatchObject([{ price: '12800.50', boughtOn: '2026-02-28', lent: true, note: '配折叠箱' }]);
    expect(await seenBy(PHONES.ningboAdmin)).toEqual([]);
    await expectTrainingLocks(on);
    await expectRegisterImports(on);
  } finally {
    await page.goto('about:blank');
    await running?.stop();
    removeFolder(root);
    await location.remove();
  }
});
