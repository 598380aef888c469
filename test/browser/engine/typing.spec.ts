// What is typed or pasted is kept as meant, or refused with a reason.
import { png } from '../../support/files';
import { expect, PHONES, test } from '../fixtures';
import { frameOf } from '../frame';
import { button, select, textbox } from '../screen';

const HOSPITAL = '/api/sys/hospital';

/** Pastes or drops these clipboard formats, with a picture file if it is given a width. */
function transfer(editor, type, formats, width) {
  return editor.evaluate(
    (element, given) => {
      const data = new DataTransfer();
      Object.entries(given.formats).forEach(([format, text]) => data.setData(format, text));
      if (given.bytes) {
        data.items.add(new File([new Uint8Array(given.bytes)], 'image.png', { type: 'image/png' }));
      }
      const { left, top } = element.getBoundingClientRect();
      const event = { bubbles: true, cancelable: true, clientX: left + 13, clientY: top + 20 };
      element.dispatchEvent(
        given.type === 'paste'
          ? new ClipboardEvent('paste', { ...event, clipboardData: data })
          : new DragEvent('drop', { ...event, dataTransfer: data }),
      );
    },
    { type, formats, bytes: width && [...png(width)] },
  );
}

const widths = (scope) => () =>
  scope
    .locator('img[src*="/api/file/content/"]')
    .evaluateAll((all) => all.map(({ naturalWidth }) => naturalWidth));

test('rich text keeps pictures and tables, however they arrive', async ({
  page,
  signIn,
  server,
}) => {
  const { pane } = frameOf(page);
  const api = await server.api(PHONES.superAdmin);
  const { id } = await api.post(HOSPITAL, { name: '粘贴医院', regionCode: '330106' });
  await signIn(PHONES.superAdmin, { path: `/org/hospital/edit/${id}` });
  const editor = textbox(pane, '简介');
  await editor.click();

  await test.step('a screenshot outlives the next key, and the form waits for it', async () => {
    let letThrough;
    const held = new Promise((resolve) => (letThrough = resolve));
    await page.route('**/api/file/upload', (route) => held.then(() => route.continue()), {
      times: 1,
    });
    await transfer(editor, 'paste', {}, 21);
    await page.keyboard.type('a');
    await button(pane, '确定').click();
    await expect(pane.getByText('文件正在上传，请在完成后再保存')).toBeVisible();
    letThrough();
    await expect.poll(widths(editor)).toEqual([21]);
    await expect(editor).toHaveText('a');
  });

  await test.step('a copied web picture, pictures among text, and a dropped file', async () => {
    await transfer(
      editor,
      'paste',
      { 'text/html': '<img src="https://example.invalid/a.png">' },
      22,
    );
    const embedded = `<img src="data:image/png;base64,${png(23).toString('base64')}">`;
    const foreign =
      '<img src="file:///C:/Temp/clip_image002.png"><img src="https://example.invalid/b.png">';
    await transfer(editor, 'paste', { 'text/html': `<p>前${embedded}后${foreign}</p>` }, 99);
    await expect(page.getByText('有 2 张图片无法随文字粘贴')).toBeVisible();
    await expect(page.getByText('有 1 张图片')).toHaveCount(0);
    await expect.poll(widths(editor)).toEqual([21, 22, 23]);
  });

  await test.step("a spreadsheet's cells, which come with a picture of themselves", async () => {
    const table = `<table width=144><col width=72 span=2><tr><td colspan=2 align=center>价目</td></tr>
      <tr><td>涂氟</td><td align=right>168</td></tr><tr><td>封闭</td><td>120</td></tr></table>`;
    await transfer(editor, 'paste', { 'text/html': table, 'text/plain': '价目\t\n' }, 99);
    await expect(editor.locator('td')).toHaveText(['价目', '涂氟', '168', '封闭', '120']);
    await button(pane, '添加行').click();
    await expect(editor.locator('tr')).toHaveCount(4);
    await editor.scrollIntoViewIfNeeded();
    await transfer(editor, 'drop', {}, 20);
    await expect.poll(widths(editor)).toEqual([20, 21, 22, 23]);
  });

  await textbox(pane, '联系电话').fill('+86 128-0000-0009');
  await button(pane, '确定').click();
  await expect(page.getByText('保存成功')).toBeVisible();
  expect((await api.get(`${HOSPITAL}/${id}`)).telephone).toBe('12800000009');
  await page.goto(`/org/hospital/detail/${id}`);
  await expect(pane.getByRole('cell', { name: '价目', exact: true })).toHaveAttribute(
    'colspan',
    '2',
  );
  await expect(pane.getByRole('cell', { name: '168', exact: true })).toBeVisible();
  await expect.poll(widths(pane)).toEqual([20, 21, 22, 23]);
  await api.delete(`${HOSPITAL}/${id}`);
});

test('a number box keeps what it refuses, in a form and in a filter', async ({ page, signIn }) => {
  await signIn(PHONES.superAdmin, { path: '/org/skills?order=2' });
  const from = textbox(page, '排序 从');
  await from.fill('1万');
  await from.blur();
  await expect(from).toHaveAccessibleDescription('必须是数字');
  await expect(from).toHaveValue('1万');

  await button(page, '新增').click();
  const dialog = page.getByRole('dialog');
  const order = textbox(dialog, '排序');
  for (const [typed, problem] of [
    ['-5', '不能小于0'],
    ['1万', '必须是数字'],
    ['1.5', '必须是整数'],
  ]) {
    await order.clear();
    await order.pressSequentially(typed);
    await button(dialog, '确定').click();
    await expect(order).toHaveAccessibleDescription(problem);
    await expect(order).toHaveValue(typed);
  }
});

test('an empty selector leads to the page that fills it', async ({ page, signIn, server }) => {
  const { pane } = frameOf(page);
  const api = await server.api(PHONES.superAdmin);
  const { id } = await api.post(HOSPITAL, { name: '无医生医院', regionCode: '330106' });
  await signIn(PHONES.superAdmin, { path: '/diagnose/model/create/1/1' });
  await select(pane, '执行医院').fill('无医生');
  await page.getByRole('option', { name: '无医生医院' }).click();
  await select(pane, '执行医生').click();
  await expect(
    page.getByText(/暂无可选的医生。由.*医院管理员在“医院管理 → 医生管理”中添加/),
  ).toBeVisible();
  await page.getByRole('link', { name: '前往添加' }).click();
  await expect(page).toHaveURL(/\/org\/doctor$/);
  await expect(page.getByText('暂无可选的医生')).toBeHidden();
  await api.delete(`${HOSPITAL}/${id}`);
});

test('on a phone, filters fold away and are counted', async ({ page, signIn }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await signIn(PHONES.superAdmin, { path: '/org/doctor?level=2&hospitalId=1' });
  await expect(button(page, '显示搜索（2 个条件）')).toHaveText('2');
  await expect(page.getByRole('search')).toBeHidden();

  await page.goto('/statistics/model');
  const fold = page.getByRole('search').getByRole('button', { name: /^筛选/ });
  await expect(fold).toHaveText(/^筛选窝沟封闭/);
  await expect(select(page, '年度')).toBeHidden();
  await fold.click();
  await page.getByRole('search').getByRole('checkbox').click();
  await expect(fold).toContainText('筛选（1）');
  await fold.click();
  await expect(select(page, '年度')).toBeHidden();
});
