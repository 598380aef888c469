import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { removeFolder, scratchFolder } from '../../support/demoFolder';
import { pdf, png, wav } from '../../support/files';
import {
  expect,
  expectAccessible,
  expectAccessibleAtRest,
  PHONES,
  startDemo,
  test,
} from '../fixtures';
import { frameOf } from '../frame';

// Each test walks through several forms, which takes minutes on a busy machine.
test.describe.configure({ timeout: 300_000 });

const HOSPITAL = '/api/sys/hospital';

const file = (name, buffer, mimeType = 'image/png') => ({ name, buffer, mimeType });
const card = (scope, name) => scope.getByRole('listitem').filter({ hasText: name });
const served = (scope) => scope.locator('img[src*="/api/file/content/"]');
const button = (scope, name) => scope.getByRole('button', { name, exact: true });

async function expectPicture(scope, width) {
  await expect(served(scope)).toHaveJSProperty('naturalWidth', width);
}

/** A short video, recorded as a stream, so its length is not in its header. */
async function recordVideo(page) {
  const bytes = await page.evaluate(async () => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 160, height: 90 });
    const drawing = canvas.getContext('2d');
    const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: 'video/webm' });
    const parts = [];
    recorder.ondataavailable = ({ data }) => data.size > 0 && parts.push(data);
    recorder.start(100);
    while (parts.length < 5) {
      drawing.fillStyle = `hsl(${performance.now() % 360} 60% 50%)`;
      drawing.fillRect(0, 0, 160, 90);
      await new Promise(requestAnimationFrame);
    }
    recorder.stop();
    return [...new Uint8Array(await new Blob(parts).arrayBuffer())];
  });
  return Buffer.from(bytes);
}

test("a hospital's logo, licences, video and introduction", async ({
  page,
  signIn,
  server,
  expectedMessages,
}) => {
  const { pane } = frameOf(page);
  const api = await server.api(PHONES.superAdmin);
  const { id } = await api.post(HOSPITAL, { name: '附件医院', regionCode: '330106' });
  await signIn(PHONES.superAdmin, { path: `/org/hospital/edit/${id}` });
  const logo = pane.getByLabel('标志', { exact: true });
  const licences = pane.getByLabel('执业资质', { exact: true });
  const licence = file('许可证.pdf', pdf(), 'application/pdf');

  await test.step('limits', async () => {
    await logo.setInputFiles(file('假图.png', Buffer.from('not a picture')));
    await expect(page.getByText('文件必须是图片！')).toBeVisible();
    await expect(card(pane, '假图.png')).toHaveCount(0);
    await licences.setInputFiles([licence, file('正本.png', png(60)), file('副本.png', png(70))]);
    await expect(button(pane, '删除 副本.png')).toBeVisible();
    await licences.setInputFiles([licence, licence, licence]);
    await expect(page.getByText(/限制选择 5 个.*本次选择了 3 个.*共选择了 6 个/)).toBeVisible();
    await logo.setInputFiles(file('大图.png', png(1400)));
    await expect(page.getByText('“大图.png”超过 5 MB，已将宽和高各缩小一半')).toBeVisible();
    await expectPicture(card(pane, '大图.png'), 700);
  });

  await test.step('a dropped file shows at once, and the form waits for it', async () => {
    const held = [];
    await page.route('**/api/file/upload', (route) => held.push(route));
    const dataTransfer = await page.evaluateHandle(
      (bytes) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], '院徽.png', { type: 'image/png' }));
        return transfer;
      },
      [...png(40)],
    );
    await logo.dispatchEvent('drop', { dataTransfer });
    await expect(card(pane, '院徽.png').locator('img')).toHaveAttribute('src', /^blob:/);
    await button(pane, '取消上传 院徽.png').click();
    await expectPicture(card(pane, '大图.png'), 700);

    await logo.dispatchEvent('drop', { dataTransfer });
    await expect(pane.getByRole('progressbar', { name: '正在上传 院徽.png' })).toBeVisible();
    await button(pane, '确定').click();
    await expect(pane.getByText('文件正在上传，请在完成后再保存')).toBeVisible();
    await page.unrouteAll({ behavior: 'ignoreErrors' });
    await Promise.allSettled(held.map((route) => route.continue()));
    await expectPicture(card(pane, '院徽.png'), 40);
    await expect(pane.getByText('文件正在上传')).toBeHidden();
  });

  await test.step('video and rich text', async () => {
    const video = file('宣传片.webm', await recordVideo(page), 'video/webm');
    await pane.getByLabel('宣传视频', { exact: true }).setInputFiles(video);
    await expect(card(pane, '宣传片.webm')).toContainText(/0:\d\d/);
    const editor = pane.getByRole('textbox', { name: '简介' });
    await editor.click();
    await button(pane, '加粗').click();
    await page.keyboard.insertText('爱牙');
    await button(pane, '链接').click();
    await page.getByLabel('链接地址').fill('tel:12800000001');
    await page.keyboard.press('Enter');
    await editor.evaluate((element) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/html', '<p>护齿</p><img src="http://outside.localhost/a.png">');
      element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    });
    const choosing = page.waitForEvent('filechooser');
    await button(pane, '插入图片').click();
    // The upload ends while the picture is undone. Its preview is released then.
    let letThrough;
    const held = new Promise((resolve) => (letThrough = resolve));
    await page.route('**/api/file/upload', (route) => held.then(() => route.continue()), {
      times: 1,
    });
    await (await choosing).setFiles(file('诊室.png', png(50)));
    const preview = await editor.getByAltText('诊室.png').getAttribute('src');
    await button(pane, '撤销').click();
    await expect(editor.getByAltText('诊室.png')).toHaveCount(0);
    const released = await page.evaluateHandle((address) => {
      const revoke = URL.revokeObjectURL.bind(URL);
      const watch = { done: false };
      URL.revokeObjectURL = (url) => {
        watch.done ||= url === address;
        revoke(url);
      };
      return watch;
    }, preview);
    letThrough();
    await page.waitForFunction(({ done }) => done, released);
    await button(pane, '重做').click();
    await expectPicture(editor, 50);
    await expect(editor.locator('img[src]')).toHaveCount(1);
    await expectAccessible(page);
  });

  await button(pane, '确定').click();
  await expect(page.getByText('保存成功')).toBeVisible();
  const saved = await api.get(`${HOSPITAL}/${id}`);
  expect(saved.logo.name).toBe('院徽.png');
  expect(saved.video).toMatchObject({
    duration: expect.any(Number),
    thumbnail: { mime: 'image/jpeg' },
  });

  await test.step('the detail, viewer and download', async () => {
    // As if the page had been open until its private addresses expired,
    // and as if the server had not sanitised the introduction.
    expectedMessages.push(/404.*pass=1\./, /inline event handler violates.*RichText/);
    const unclean = `<p onclick="alert(1)" style="color:red"><a href="javascript:alert(1)">未净化</a><img src="http://outside.localhost/a.png"><iframe></iframe></p>`;
    const data = { ...saved, introduction: saved.introduction + unclean };
    await page.route(
      `**${HOSPITAL}/${id}`,
      async (route) => {
        const body = JSON.stringify({ code: 200, data }).replace(/pass=\d+/g, 'pass=1');
        await route.fulfill({ body, contentType: 'application/json' });
      },
      { times: 1 },
    );
    await page.goto(`/org/hospital/detail/${id}`);
    await expect(pane.locator('strong').first()).toContainText('爱牙');
    await expect(pane.getByRole('link', { name: /12800000001/ })).toHaveAttribute('href', /^tel:/);
    await expect(pane.getByAltText('诊室.png')).toHaveJSProperty('naturalWidth', 50);
    await expect(pane.locator('p', { hasText: '未净化' })).toHaveJSProperty(
      'outerHTML',
      '<p><a>未净化</a><img></p>',
    );
    await expect(pane.locator('video')).toHaveJSProperty('videoWidth', 160);
    await button(pane, '查看 正本.png').click();
    await expect(page.locator('.MuiDialog-root')).toHaveCSS('z-index', '9999');
    await page.keyboard.press('ArrowRight');
    await expectPicture(page.getByRole('dialog', { name: '副本.png' }), 70);
    await expectAccessibleAtRest(page);
    await page.keyboard.press('Escape');
    const downloading = page.waitForEvent('download');
    await button(pane, '下载 许可证.pdf').click();
    expect(readFileSync(await (await downloading).path())).toEqual(licence.buffer);
  });

  await page.goto(`/org/hospital/edit/${id}`);
  await button(pane, '删除 正本.png').click();
  await button(pane, '确定').click();
  await expect(page.getByText('保存成功')).toBeVisible();
  await button(pane, '显隐列').click();
  for (const name of ['标志', '执业资质', '简介']) {
    await page.getByRole('menuitemcheckbox', { name }).click();
  }
  await page.keyboard.press('Escape');
  const row = pane.getByRole('row', { name: /附件医院/ });
  await expect(row).toContainText(/2 个文件.*爱牙.*护齿/);
  await expectPicture(row, 40);
  const { licences: left, introduction } = await api.delete(`${HOSPITAL}/${id}`);
  expect(left.map(({ name }) => name)).toEqual(['许可证.pdf', '副本.png']);
  expect(introduction).toBe(saved.introduction);
});

test("each protocol uploads to a deployment's own API address", async ({ page, signIn }) => {
  const { pane, userMenu } = frameOf(page);
  const sites = [
    { name: 'zj', posts: '/api/file/cos/upload' },
    { name: 'business', posts: '/api/file/upload' },
    { name: 'he', posts: '/api/file/upload/he' },
  ];
  // The API's address must be in the file before the server starts, and so must its port.
  const folder = scratchFolder();
  const deployments = join(folder, 'deployments.json');
  writeFileSync(deployments, '[]');
  const on = await startDemo(['--deployments', deployments]);
  try {
    const apiBase = on.origin('api.localhost');
    writeFileSync(deployments, JSON.stringify(sites.map(({ name }) => ({ name, apiBase }))));
    await on.restart();
    for (const { name, posts } of sites) {
      await signIn(PHONES.superAdmin, { on, host: `${name}.localhost`, path: '/org/doctor/add' });
      const posting = page.waitForRequest(apiBase + posts);
      await pane.getByLabel('语音介绍').setInputFiles(file('问候.wav', wav(3), 'audio/wav'));
      await posting;
      await expect(card(pane, '问候.wav')).toContainText('0:03');
      await expect(pane.locator(`audio[src^="${apiBase}"]`)).toHaveJSProperty('duration', 3);
    }

    const api = await on.api(PHONES.superAdmin);
    await api.put('/user', {
      name: '小周',
      gender: 0,
      region_code: '330106',
      introduction: '你好',
    });
    await userMenu('个人信息');
    const profile = page.getByRole('dialog', { name: '个人信息' });
    await profile.getByLabel('头像').setInputFiles(file('我.png', png(480, 320)));
    const crop = button(page.getByRole('dialog', { name: '裁剪图片' }), '确定');
    await expect(crop).toBeEnabled();
    await expectAccessibleAtRest(page);
    await crop.click();
    await expectPicture(profile, 200);
    await button(profile, '确定').click();
    await expectPicture(page.getByRole('banner'), 200);
    expect((await api.get('/user')).avatar_image.mime).toBe('image/png');
  } finally {
    await page.close();
    await on.stop();
    removeFolder(folder);
  }
});
