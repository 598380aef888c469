import { expect, test } from 'vitest';
import { systemPrincipal } from '../../../../src/engine/server/gateway';
import { notify } from '../../../../src/features/notices/server';
import { PHONES } from '../../../support/client';
import { startSite } from '../../../support/site';

const API = '/api/msg/notice';

const site = await startSite();
const system = { db: site.db, behaviours: {}, principal: systemPrincipal('系统') };
await site.query('delete from notice');

async function user(phone) {
  const api = await site.signIn(phone);
  const unread = async () =>
    (await api.get(`${API}/list`, { readStatus: 3, page: 1, size: 1 })).total;
  return { api, unread, id: (await api.get('/api/sys/user/info')).id };
}

const doctor = await user(PHONES.doctor);
const admin = await user(PHONES.hospitalAdmin);
const root = await user(PHONES.superAdmin);

test('each account gets its own notice once, and the unread count says `size`', async () => {
  const title = ['<b>复查</b>', 'Revisit'];
  await notify(system, [doctor.id, admin.id, doctor.id], { title, link: '/diagnose' });
  await notify(system, [doctor.id], { title: '𠮷'.repeat(300), body: '两行\n文字' });
  await notify(system, [], { title });
  expect(await doctor.api.get(`${API}/list`, { readStatus: 3, page: 1, size: 1 })).toMatchObject({
    total: 2,
    list: [{ title: `${'𠮷'.repeat(199)}…`, titleEn: null, body: '两行\n文字' }],
  });
  expect(await admin.api.rows(API, { keyword: 'revisit' })).toMatchObject([
    { title: '<b>复查</b>', titleEn: 'Revisit', link: '/diagnose', readStatus: 3 },
  ]);
});

test("nobody writes a notice or reaches another's, not even a super admin", async () => {
  const [{ id, version }] = await doctor.api.rows(API);
  const before = await site.contents();
  expect(await root.api.rows(API, { accountId: doctor.id })).toEqual([]);
  const answers = [
    await root.api.call('GET', `${API}/${id}`),
    await root.api.call('POST', `${API}/${id}/markRead`, { body: {} }),
    await root.api.call('DELETE', `${API}/${id}`),
    await root.api.call('POST', API, { body: { accountId: doctor.id, title: '假' } }),
    await doctor.api.call('PUT', `${API}/${id}`, { body: { version, title: '假' } }),
    await (await site.anonymous()).call('GET', `${API}/list`),
  ];
  expect(answers.map(({ code }) => code)).toEqual([404, 404, 404, 403, 403, 401]);
  expect(await site.contents()).toEqual(before);
});

test("marking one or all as read leaves other people's alone", async () => {
  const [{ id }] = await doctor.api.rows(API);
  expect(await doctor.api.post(`${API}/${id}/markRead`)).toMatchObject({ readStatus: 2 });
  expect(await doctor.unread()).toBe(1);
  expect(await doctor.api.post(`${API}/readAll`)).toEqual({ count: 1 });
  expect([await doctor.unread(), await admin.unread()]).toEqual([0, 1]);
});

test('the sweep forgets notices of a year ago, and those of deleted accounts', async () => {
  await notify(system, [999_999], { title: '无主' });
  await site.query("update notice set created_at = now() - interval '13 months' where body > ''");
  await site.runJob('sweep');
  expect(await site.query('select title_en from notice')).toEqual([
    { title_en: 'Revisit' },
    { title_en: 'Revisit' },
  ]);
});
