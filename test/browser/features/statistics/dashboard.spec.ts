import fastifyStatic from '@fastify/static';
import Fastify from 'fastify';
import { schoolYearOf, today } from '../../../../src/config/calendar';
import { ROOT } from '../../../support/command';
import { squares } from '../../../support/map';
import { expect, expectAccessible, PHONES, test } from '../../fixtures';
import { button } from '../../screen';

const PATH = '/bigdata/index.html';
const APPROVAL = '测S(2000)0号';

/** Files and nothing else: no API, and no fallback to the app's page. */
async function staticHost(server) {
  const site = await (await fetch(`${server.origin('127.0.0.1')}/deployments.json`)).json();
  const map = { url: '/maps/zj.json', approvalNumber: APPROVAL };
  const own = { ...site.deployments[0], hosts: ['localhost'], apiBase: server.origin(), map };
  const host = Fastify({ forceCloseConnections: true });
  await host.register(fastifyStatic, { root: `${ROOT}/dist/web` });
  host.get('/deployments.json', () => ({ ...site, deployments: [own] }));
  host.get(map.url, () => squares({ code: '330106' }, { adcode: 330109 }, { code: '330200' }));
  const { port } = new URL(await host.listen({ host: '127.0.0.1', port: 0 }));
  return { api: server.api, origin: () => `http://localhost:${port}`, stop: () => host.close() };
}

test('the dashboard shows an area admin live figures and a map, from a static host', async ({
  page,
  context,
  server,
  signIn,
  expectedMessages,
}) => {
  const host = await staticHost(server);
  const year = schoolYearOf(today()) - 1;
  const panel = (name) => page.getByRole('region', { name });
  await page.clock.install();
  const api = await signIn(PHONES.areaAdmin, { path: `${PATH}?year=${year}`, on: host });
  const query = { modelTypeId: 1, year, by: 'region' };
  const first = await api.get('/api/fad/statistics', { ...query, yearType: 1 });
  const { sum } = await api.get('/api/fad/statistics', { ...query, yearType: 2 });

  await expect(panel('检查覆盖')).toContainText(`${first.sum.examined} / ${first.sum.enrolled}`);
  await expect(panel('复查质量')).toContainText(`${sum.intactTeeth} / ${sum.recheckedTeeth}`);
  await expect(page.getByRole('img', { name: /^按月趋势/ })).toContainText('累计封闭牙数');
  const rate = (row) => row.indicatedSealed / row.indicatedChildren;
  await expect(panel('地区排名').getByRole('listitem')).toContainText(
    first.list.toSorted((one, other) => rate(other) - rate(one)).map(({ name }) => name),
  );
  const map = page.getByRole('img', { name: '地图: 封闭率' });
  await expect(map).toContainText('西湖区');
  await expect(map).toContainText('萧山区');
  await expect(map).not.toContainText('宁波市');
  await expect(panel('地区排名')).toContainText(`审图号：${APPROVAL}`);
  await expectAccessible(page);

  await test.step('it says when it cannot refresh, and catches up by itself', async () => {
    const totalQuota = async () =>
      (await api.get('/api/fad/statistics/quota', { modelTypeId: 1, year, regionCode: '330100' }))
        .sum;
    const before = await totalQuota();
    const [quota] = await api.rows('/api/fad/quota', { modelTypeId: 1, year });
    expectedMessages.push(/ERR_INTERNET_DISCONNECTED/);
    await context.setOffline(true);
    await page.clock.fastForward(60_000);
    await expect(page.getByRole('alert')).toContainText(/无法更新.*数据截至 \d{4}/);
    await expect(panel('任务进度')).toContainText(`${before.done} / ${before.quota}`);

    await api.change('/api/fad/quota', quota.id, { amount: quota.amount + 7 });
    await context.setOffline(false);
    await page.clock.fastForward(60_000);
    await expect(panel('任务进度')).toContainText(`${before.done} / ${before.quota + 7}`);
    await expect(page.getByRole('alert')).toBeHidden();
    await api.change('/api/fad/quota', quota.id, { amount: quota.amount });
  });

  await test.step('another model type, and a district', async () => {
    await page.getByLabel('模型类型').selectOption({ index: 1 });
    await expect(panel('患龋与第一次涂氟')).toContainText('全口乳牙');
    await button(panel('地区排名'), '西湖区').click();
    await expect(panel('学校排名')).toContainText('幼儿园');
    await expect(page).toHaveURL(/modelTypeId=2.*regionCode=330106/);
  });

  await test.step('a link shows it with no session, until it is revoked', async () => {
    const link = await api.post('/api/fad/wall-link', { name: '大屏测试' });
    await page.goto(`${server.origin()}${PATH}?year=${year}#${link.key}`);
    await expect(panel('检查覆盖')).toContainText(`${first.sum.examined} / ${first.sum.enrolled}`);
    await button(panel('地区排名'), '西湖区').click();
    await page.reload();
    await expect(panel('学校排名')).toBeVisible();
    await api.post(`/api/fad/wall-link/${link.id}/revoke`);
    await page.clock.fastForward(60_000);
    await expect(page.getByRole('main')).toContainText('大屏链接无效或已作废');
    await expect(panel('学校排名')).toBeHidden();
  });

  await test.step('without a token it asks for a login, and a hospital admin is sent home', async () => {
    await page.goto(server.origin() + PATH);
    await expect(page).toHaveURL(`/login?redirect=${encodeURIComponent(PATH)}`);
    await signIn(PHONES.hospitalAdmin, { path: PATH });
    await expect(page).toHaveURL('/home/index');
  });
  await host.stop();
});
