// A class from its QR code to a treated tooth, with no paper, no SMS and no ID numbers.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import jsQR from 'jsqr';
import { addDays, schoolYearOf, today } from '../../src/config/calendar';
import { childNumbered } from '../support/children';
import { removeFolder, scratchFolder } from '../support/demoFolder';
import { signConsent } from './consent';
import { chair, childInChair, expectAllSent, press, TYPICAL } from './examSheet';
import { expect, expectAccessible, PHONES, startDemo, test } from './fixtures';
import { frameOf, goWithin } from './frame';
import { expectPhonePage, parentsPhone } from './reports';
import { button, row, select, textbox } from './screen';

const PUBLIC_HOST = 'families.localhost';
let site, folder;

test.beforeAll(async () => {
  // The public address, port and all, must be in the file before the server starts.
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  folder = scratchFolder();
  const file = join(folder, 'deployments.json');
  const hosts = ['127.0.0.1', 'localhost', PUBLIC_HOST];
  const publicUrl = `http://${PUBLIC_HOST}:${port}`;
  writeFileSync(file, JSON.stringify([{ name: 'national', hosts, publicUrl }]));
  site = await startDemo(['--deployments', file], { port });
});

test.afterAll(async () => {
  await site.stop();
  removeFolder(folder);
});

/** Reads a code from its pixels on the screen, as a camera does. */
async function scan(code) {
  const png = [...(await code.screenshot())];
  const { pixels, width, height } = await code.page().evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
    canvas.drawImage(image, 0, 0);
    const { data } = canvas.getImageData(0, 0, image.width, image.height);
    return { pixels: data.join(), width: image.width, height: image.height };
  }, png);
  return jsQR(new Uint8ClampedArray(pixels.split(',')), width, height).data;
}

test('a class goes from its QR code to "treated" on phones alone', async ({ page, signIn }) => {
  const admin = await site.api(PHONES.hospitalAdmin);
  const [school] = await admin.rows('/api/sys/school', { type: 2 });
  const [doctor] = await admin.rows('/api/sys/doctor', { keyword: PHONES.doctor });
  const year = schoolYearOf(today());
  const model = await admin.post('/api/fad/model', {
    modelTypeId: 1,
    schoolId: school.id,
    name: '无纸检查',
    doctorIds: [doctor.id],
    year,
    startDate: today(),
    endDate: addDays(today(), 3),
  });
  const [an, bei, chen] = ['路小安', '路小北', '路小晨'].map((name, at) =>
    childNumbered(290_000 + at, { name, idCard: null }, year - 7),
  );
  an.guardianPhone = null;
  for (const child of [an, bei, chen]) {
    await admin.post('/api/fad/diagnose', { modelId: model.id, ...child });
  }
  const { pane } = frameOf(page);
  const classes = `/diagnose/report/classes/${model.id}`;
  await signIn(PHONES.hospitalAdmin, { on: site, path: classes });
  const [phone, teacher] = [await parentsPhone(page), await parentsPhone(page)];
  for (const each of [phone, teacher]) {
    each.on('pageerror', (error) => expect.soft(error).toBeUndefined());
  }
  const names = (title) => teacher.getByRole('region', { name: title, exact: true });
  const standing = phone.getByRole('region', { name: '治疗安排' }).getByRole('status');
  const codeFor = async (reader) => {
    const dialog = page.getByRole('dialog');
    await button(row(page, '二年级1班'), reader).click();
    const address = await scan(dialog.getByRole('img', { name: /二维码/ }));
    expect(new URL(address).origin).toBe(site.origin(PUBLIC_HOST));
    await expect(dialog).not.toContainText('内网地址');
    await button(dialog, '关闭').click();
    return address;
  };
  const [parentsCode, teachersCode] = [await codeFor('家长'), await codeFor('班主任')];

  await test.step('guardians consent, and the teacher sees who is missing', async () => {
    for (const child of [an, bei]) {
      await phone.goto(parentsCode);
      await signConsent(phone, child);
    }
    await teacher.goto(teachersCode);
    await expect(teacher.getByRole('status')).toHaveText('已回复 2 / 3');
    await expect(names('未回复')).toHaveText(`未回复（1 人）${chen.name}`);
  });

  await test.step('the sheet has their consent, and the exam finds one child with decay', async () => {
    await signIn(PHONES.doctor, { on: site, path: `/diagnose/model/add/${model.id}` });
    await expect(childInChair(page)).toHaveText(an.name);
    await expect(chair(page)).toContainText('来源：家长手机');
    await press(page, ['Digit1', 'KeyS', 'KeyS', 'KeyS', 'Enter']);
    await expect(childInChair(page)).toHaveText(bei.name);
    await press(page, TYPICAL.sealant);
    await expect(childInChair(page)).toHaveText(chen.name);
    await expectAllSent(page);
    await signIn(PHONES.hospitalAdmin, { on: site, path: classes });
  });

  await test.step("the class's code leads to the result, even once it is revoked", async () => {
    const query = { grade: an.grade, className: an.className, which: 'parent' };
    await admin.data('DELETE', `/api/fad/model/${model.id}/classLink`, { query });
    await phone.goto(parentsCode);
    await expect(phone.getByRole('alert')).toContainText('链接无效或已失效');
    await phone.getByRole('link', { name: `查看${an.name}的结果` }).click();
    await expect(phone.getByRole('heading', { level: 1 })).toHaveText(`${an.name}的口腔检查结果`);
    await expect(phone.getByRole('main')).toContainText(
      /发现 1 颗蛀牙.*可到 杭州市晨曦口腔医院 主院区 就诊/,
    );
    await expect(standing).toContainText('可以在这里预约');
    await expectAccessible(phone);
  });

  await test.step("the guardian books, and reception's calendar has it by half-day", async () => {
    await button(phone, '预约治疗').click();
    // The second day on offer is never today, whose half-days may close meanwhile.
    await phone.getByRole('button', { name: /下午$/ }).nth(1).click();
    await textbox(phone, '家长手机号').fill('12800290000');
    await expectPhonePage(phone);
    await button(phone, '确认预约').click();
    await expect(standing).toContainText('已预约');
    const [{ date }] = await admin.rows('/api/biz/appoint', { keyword: an.name });
    await goWithin(page, '/org/appoint');
    await button(page, '日历').click();
    await textbox(page, '关键字').fill(an.name);
    if (!date.startsWith(today().slice(0, 7))) {
      await button(page, '下个月').click();
    }
    await expect(page.getByRole('button', { name: new RegExp(`^${date}`) })).toContainText(
      '上午 0 · 下午 1',
    );
  });

  await test.step('the guardian says "treated", which staff see and statistics count', async () => {
    await button(phone, '已经治疗').click();
    await button(phone, '确定').click();
    await expect(standing).toContainText('已治疗。');
    await goWithin(page, `/diagnose/referral?modelId=${model.id}`);
    await expect(row(page, an.name)).toContainText(/二年级1班.*已治疗/);
    await goWithin(page, `/statistics/model?modelTypeId=1&year=${year}&modelId=${model.id}`);
    await expect(pane.getByRole('row').filter({ hasText: model.name })).toContainText(
      '100.00% 1 / 1',
    );
  });

  await test.step('the teacher sees who has opened their result, and no finding', async () => {
    await teacher.reload();
    await expect(names('已看结果')).toHaveText(`已看结果（1 人）${an.name}`);
    await expect(names('还没看结果')).toContainText(`（1 人）${bei.name}请家长`);
    await expect(teacher.getByRole('main')).not.toContainText(/蛀牙|治疗|128/);
    await expectPhonePage(teacher);
    await goWithin(page, classes);
    await pane.getByRole('link', { name: '二年级1班' }).click();
    await expect(select(pane, '年级')).toHaveValue('二年级 / 小班');
  });
  await Promise.all([phone, teacher].map((each) => each.context().close()));
});
