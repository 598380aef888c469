import { addDays, today } from '../../../../src/config/calendar';
import { childNumbered } from '../../../support/children';
import { chair, childInChair, press } from '../../examSheet';
import { expect, expectAccessible, PHONES, test } from '../../fixtures';
import { button } from '../../screen';

const [MODELS, CASES] = ['/api/fad/model', '/api/fad/diagnose'];
const SCREENS = [
  { width: 768, height: 1024 },
  { width: 1024, height: 768 },
];
const ago = (days) => addDays(today(), -days);

test.use({ hasTouch: true, viewport: SCREENS[1] });

/** The teeth and keys that are too small for a finger, or not wholly in view. */
const misfits = (page) =>
  page.locator('.exam-chart button, .exam-footer button').evaluateAll((buttons) =>
    buttons.flatMap((one) => {
      const { left, right, top, bottom, width, height } = one.getBoundingClientRect();
      const isInView = [
        [left + 4, top + 4],
        [right - 4, bottom - 4],
        [left + width / 2, bottom - 1],
      ].every(([x, y]) => one.contains(document.elementFromPoint(x, y)));
      const fits = isInView && Math.min(width, height) >= 44;
      return fits ? [] : `${one.textContent}: ${width} × ${height} at ${top}`;
    }),
  );

async function expectFit(page, name) {
  await expect(page.locator('.exam-chart .tooth').nth(43)).toBeVisible();
  for (const screen of SCREENS) {
    await page.setViewportSize(screen);
    await expect.poll(() => misfits(page), `${name} at ${screen.width}`).toEqual([]);
  }
}

test('the chart and all its keys fit a tablet either way up', async ({
  page,
  context,
  server,
  signIn,
  expectedMessages,
}) => {
  expectedMessages.push(/ERR_INTERNET_DISCONNECTED/);
  // A deployment that records surfaces has the most keys.
  const host = 'sx.localhost';
  const api = await server.api(PHONES.superAdmin, { host });
  const [doctor] = await api.rows('/api/sys/doctor');
  const dates = { startDate: ago(5), endDate: ago(-5) };
  const planned = {
    ...dates,
    year: Number(today().slice(0, 4)),
    appointment: true,
    hospitalId: doctor.hospitalId,
    doctorIds: [doctor.id],
  };
  const first = await api.post(MODELS, { ...planned, modelTypeId: 1 });
  const fluoride = await api.post(MODELS, { ...planned, modelTypeId: 2 });
  const surfaces = { occlusal: { sealed: true }, buccal: { sealed: true } };
  const sealed = { code: '0', indicated: true, surfaces };
  for (const serial of [130_001, 130_002]) {
    const child = childNumbered(serial, { consent: 'given', consentDate: ago(5) });
    await api.post(CASES, { ...child, modelId: fluoride.id });
    await api.post(CASES, {
      ...child,
      modelId: first.id,
      examDate: ago(4),
      treatmentDate: ago(4),
      examinerId: doctor.id,
      operatorId: doctor.id,
      teeth: {
        16: sealed,
        26: sealed,
        36: sealed,
        46: { code: '2' },
        11: { code: '0' },
        17: { code: '8' },
        55: { code: 'C' },
        75: { code: 'E' },
      },
    });
  }
  const revisit = await api.post(`${MODELS}/${first.id}/revisit`, { ...dates, startDate: ago(3) });
  const open = (model) => page.goto(`${server.origin(host)}/diagnose/model/add/${model.id}`);

  await signIn(doctor.phone, { host, path: `/diagnose/model/add/${first.id}` });
  await expectFit(page, 'first');
  await expectAccessible(page);
  await expect(page.locator('.menu-item[aria-current]')).toHaveText('执行');
  await expect(page.getByRole('navigation', { name: '当前位置' })).toContainText(
    '执行执行新增体检',
  );
  await page.getByRole('button', { name: /^医生与材料/ }).tap();
  await page.locator('.exam-bar').getByLabel('批号').fill('A1');
  await page.getByRole('button', { name: /^医生与材料.*A1$/ }).tap();

  await open(fluoride);
  await expectFit(page, 'fluoride');

  await open(revisit);
  await expect(childInChair(page)).toBeVisible();
  await context.setOffline(true);
  await press(page, ['KeyA', 'Space', 'Enter']);
  await expect(page.locator('.exam-offline')).toBeVisible();
  await press(page, ['KeyP']);
  await chair(page).getByRole('button', { name: /^16/ }).tap();
  await expect(chair(page).getByRole('group', { name: '腭沟' })).toBeVisible();
  await expectFit(page, 'revisit');
  await press(page, ['KeyZ']);
  await context.setOffline(false);
  await expect(page.locator('.exam-offline')).toBeHidden();

  const area = await server.api(PHONES.areaAdmin);
  const [{ id }] = await area.rows('/api/fad/supervision', { status: 'waiting', order: '+id' });
  await signIn(PHONES.supervisor, { path: `/diagnose/supervise/sheet/${id}` });
  await expect(button(page, '打印督导表')).toBeVisible();
  await expectFit(page, 'blind');
});
