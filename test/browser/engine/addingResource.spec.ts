// Follows docs/building/adding-a-resource.md on a copy of the project.
import { execSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '../../support/client';
import { ROOT, serve } from '../../support/command';
import { removeFolder, scratchFolder } from '../../support/demoFolder';
import { newLocation } from '../../support/location';
import { expect, PHONES, test } from '../fixtures';
import { button, choose, openMenu, row, rows, select, textbox } from '../screen';

const doc = readFileSync(join(ROOT, 'docs/building/adding-a-resource.md'), 'utf8');
const block = (language) => new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 's').exec(doc)[1];

function followTheDoc(root) {
  const run = (command) => execSync(command, { cwd: root, encoding: 'utf8', stdio: 'pipe' });
  for (const name of [
    'src',
    'public',
    'scripts',
    'migrations',
    'index.html',
    'package.json',
    'tsconfig.json',
    'vite.config.ts',
  ]) {
    cpSync(join(ROOT, name), join(root, name), { recursive: true });
  }
  symlinkSync(join(ROOT, 'node_modules'), join(root, 'node_modules'), 'junction');

  writeFileSync(join(root, 'src/resources/equipment.ts'), block('ts'));
  const list = join(root, 'src/resources/index.ts');
  const [above, added] = block('diff')
    .split('\n')
    .map((line) => `\n${line.slice(1)}`);
  const listed = readFileSync(list, 'utf8').replace(above, above + added);
  writeFileSync(list, `import { equipment } from './equipment';\n${listed}`);
  expect(run(block('sh').trim())).toMatch(/Wrote migrations\/\d+_equipment\.sql/);
  run('npm run typecheck && npm run build');
}

test("the doc's example becomes a working resource on an existing site", async ({
  page,
  signIn,
}) => {
  test.slow();
  expect(block('ts').trim().split('\n').length).toBeLessThanOrEqual(60);
  const [root, location] = [scratchFolder(), await newLocation()];
  let running;
  try {
    followTheDoc(root);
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
  } finally {
    await page.goto('about:blank');
    await running?.stop();
    removeFolder(root);
    await location.remove();
  }
});
