import { describe, expect, test } from 'vitest';
import { resources } from '../../../src/resources';
import { PASSWORD, PHONES } from '../../support/client';
import { startSite } from '../../support/site';
import { ACTORS, PLACES, RESOURCES, RIGHTS } from './table';

const site = await startSite();
const owners = {
  localhost: await site.signIn(PHONES.superAdmin),
  'business.localhost': await site.signIn(PHONES.superAdmin, { host: 'business.localhost' }),
};

const places = {};
for (const [key, { name, regionCode, host = 'localhost' }] of Object.entries(PLACES)) {
  const [{ id: hospitalId }] = await owners[host].rows('/api/sys/hospital', { keyword: name });
  const [campus] = await owners[host].rows('/api/sys/hospital/campus', {
    hospitalId,
    order: '+id',
  });
  const departmentId = campus.defaultDepartmentId;
  places[key] = { host, regionCode, hospitalId, campusId: campus.id, departmentId };
}

// The demo has no login for these two.
for (const [api, values] of [
  ['/api/sys/admin', { phone: ACTORS.bizArea.phone, role: 2, regionCode: '330100' }],
  [
    '/api/sys/doctor',
    { phone: ACTORS.bizDoctor.phone, level: 1, departmentId: places.clinic.departmentId },
  ],
]) {
  const host = 'business.localhost';
  const { oneTimePassword } = await owners[host].post(api, { name: '契约', ...values });
  const client = await site.signIn(values.phone, { host, password: oneTimePassword });
  await client.put('/api/home/update', { oldPassword: oneTimePassword, newPassword: PASSWORD });
}

for (const place of Object.values(places)) {
  const doctors = await owners[place.host].rows('/api/sys/doctor', {
    hospitalId: place.hospitalId,
  });
  place.doctorIds = doctors.map(({ id }) => id);
  place.modelId = (await owners[place.host].post('/api/fad/model', RESOURCES.model.at(place))).id;
}

/** One row of every resource at every place. */
const standing = {};
for (const [name, { api, at, madeOn }] of Object.entries(RESOURCES)) {
  standing[name] = {};
  for (const [key, place] of Object.entries(places)) {
    const owner = owners[madeOn ?? place.host];
    const id = name === 'hospital' ? place.hospitalId : (await owner.post(api, at(place))).id;
    standing[name][key] = { id, current: () => owner.get(`${api}/${id}`) };
  }
}

// Every call claims the other edition and another province. The results must not depend on it.
const clients = {};
for (const [name, { phone, host }] of Object.entries(ACTORS)) {
  const forged = {
    Gov: String(name.startsWith('biz')),
    Province: 'hn',
    Origin: 'http://hn.localhost',
  };
  clients[name] = (await site.signIn(phone, { host })).with(forged);
}

const keys = Object.keys(PLACES);
const among = (chosen) => keys.filter((key) => chosen.includes(key));

/** The places whose id, by `idOf`, is among the rows. */
function placesIn(rows, idOf) {
  return keys.filter((key) => rows.some(({ id }) => id === idOf(key)));
}

test('the table has a line for every manifest', () => {
  const declared = resources.all.map(({ name, api }) => [name, api]);
  expect(Object.entries(RESOURCES).map(([name, { api }]) => [name, api])).toEqual(declared);
  expect(Object.keys(RIGHTS)).toEqual(Object.keys(RESOURCES));
});

describe.each(Object.keys(ACTORS))('%s', (actorName) => {
  const actor = ACTORS[actorName];
  const client = clients[actorName];

  describe.each(Object.keys(RESOURCES))('%s', (name) => {
    const { api, sees, creates = sees, at, change } = RESOURCES[name];
    const rights = RIGHTS[name][Object.keys(ACTORS).indexOf(actorName)];
    const seen = among(sees(actor, actorName));
    const rows = standing[name];
    const idOf = (key) => rows[key].id;
    const codeFor = (right, key) =>
      !rights.includes(right) ? 403 : seen.includes(key) ? 200 : 404;

    async function found(path, query) {
      const { code, data } = await client.call('GET', `${api}/${path}`, {
        query: { perPage: 500, ...query },
      });
      return code === 200 ? placesIn(data.list, idOf) : code;
    }

    test('lists, filters and reads its own rows and no others', async () => {
      const ids = keys.map(idOf).join();
      expect(await found('list')).toEqual(rights.includes('R') ? seen : 403);
      expect(await found('list', { ids })).toEqual(rights.includes('R') ? seen : 403);
      expect(await found('lookup', { ids })).toEqual(rights.includes('L') ? seen : 403);
      for (const key of keys) {
        const row = await rows[key].current();
        const filters = ['name', 'hospitalId', 'regionCode'].filter((field) => row[field]);
        const query = Object.fromEntries(filters.map((field) => [field, row[field]]));
        const expected = rights.includes('R') ? seen.filter((each) => each === key) : 403;
        expect(await found('list', { ...query, ids: row.id }), key).toEqual(expected);
        expect((await client.call('GET', `${api}/${row.id}`)).code, key).toBe(codeFor('R', key));
      }
    });

    test('changes its own rows and no others', async () => {
      for (const key of keys) {
        const before = await rows[key].current();
        const body = { ...change, version: before.version };
        const { code } = await client.call('PUT', `${api}/${before.id}`, { body });
        expect(code, key).toBe(codeFor('U', key));
        const changed = { ...change, version: before.version + 1 };
        expect(await rows[key].current(), key).toMatchObject(code === 200 ? changed : before);
      }
    });

    test('creates and deletes in its own places and no others', async () => {
      const open = rights.includes('C') ? among(creates(actor, actorName)) : [];
      for (const key of open) {
        const { id } = await client.post(api, at(places[key]));
        await (rights.includes('D') ? client : owners[places[key].host]).delete(`${api}/${id}`);
        expect((await client.call('GET', `${api}/${id}`)).code, key).toBe(404);
      }
      const before = await site.contents();
      for (const key of keys.filter((each) => !open.includes(each))) {
        const { code } = await client.call('POST', api, { body: at(places[key]) });
        expect(rights.includes('C') ? [400, 403] : [403], key).toContain(code);
      }
      for (const key of keys.filter((each) => codeFor('D', each) !== 200)) {
        const { code } = await client.call('DELETE', `${api}/${idOf(key)}`);
        expect(code, key).toBe(codeFor('D', key));
      }
      expect(await site.contents()).toEqual(before);
    });
  });

  test('looks up hospital names across its province, and nothing more of them', async () => {
    const { list } = await client.get('/api/sys/hospital/lookup', { wide: true, perPage: 500 });
    expect(placesIn(list, (key) => places[key].hospitalId)).toEqual(among(actor.names));
    expect(new Set(list.flatMap(Object.keys))).toEqual(new Set(['id', 'name']));
  });

  test('reaches the sheets, histories and progress of its own models only', async () => {
    for (const key of keys) {
      const reached = actor.hospitals.includes(key);
      const [model, { id, version }] = [
        `/api/fad/model/${places[key].modelId}`,
        await standing.diagnose[key].current(),
      ];
      for (const path of [
        `${model}/sheet`,
        `${model}/imports`,
        `/api/fad/diagnose/${id}/history`,
      ]) {
        expect((await client.call('GET', path)).code, path).toBe(reached ? 200 : 404);
      }
      expect(
        await client.get('/api/fad/model/progress', { ids: places[key].modelId }),
      ).toHaveLength(reached ? 1 : 0);
      // Within reach these get as far as the body, which is wrong on purpose.
      const codes = [
        await client.call('POST', `${model}/enrol`, { body: {} }),
        await client.call('POST', `${model}/revisit`, { body: {} }),
        await client.call('POST', '/api/fad/diagnose/review', {
          body: { cases: [{ id, version }], verify: 1 },
        }),
      ].map(({ code }) => code);
      const code = reached ? 400 : 404;
      expect(codes, key).toEqual(
        /doctor|supervisor/i.test(actorName) ? [code, 403, 403] : [code, code, code],
      );
    }
  });

  test('gets options and trees of its own hospitals only', async () => {
    const own = among(actor.hospitals);
    const departments = '/api/sys/hospital/campus/department';
    const campuses = await client.get('/api/sys/hospital/options/campus');
    expect(placesIn(campuses, (key) => places[key].campusId)).toEqual(own);
    const tree = await client.get(`${departments}/tree/all`);
    expect(placesIn(tree, (key) => places[key].hospitalId)).toEqual(own);
    for (const [key, { hospitalId, campusId, departmentId }] of Object.entries(places)) {
      const hasIt = (list) => list.some(({ id }) => id === departmentId);
      const { phone } = await standing.doctor[key].current();
      const names = await client.call('GET', '/api/sys/user/name', { query: { phone } });
      const areas = await client.call('GET', '/api/sys/area/tree', {
        query: { hospitalCampusId: campusId },
      });
      const reached = own.includes(key);
      expect(
        {
          tree: hasIt(await client.get(`${departments}/tree`, { hospitalId })),
          options: hasIt(
            await client.get(`${departments}/options`, { hospitalCampusId: campusId }),
          ),
          areas: areas.code,
          named: names.data?.length === 1,
        },
        key,
      ).toEqual({
        tree: reached,
        options: reached,
        areas: reached ? 200 : 404,
        named: reached && !/doctor|supervisor/i.test(actorName),
      });
    }
  });

  test("cannot move a doctor into, or reset a password in, another's hospital", async () => {
    const managing = !/doctor|supervisor/i.test(actorName);
    const own = await standing.doctor[actor.hospitals[0]].current();
    const before = await site.contents();
    for (const key of keys.filter((each) => !actor.hospitals.includes(each))) {
      const { hospitalId, campusId, departmentId } = places[key];
      const body = { version: own.version, hospitalId, campusId, departmentId };
      const moved = await client.call('PUT', `/api/sys/doctor/${own.id}`, { body });
      const reset = await client.call(
        'POST',
        `/api/sys/doctor/${standing.doctor[key].id}/resetPassword`,
      );
      expect([moved.code, reset.code], key).toEqual(managing ? [400, 404] : [403, 403]);
    }
    expect(await site.contents()).toEqual(before);
  });
});

test('nothing answers without a session', async () => {
  const nobody = await site.anonymous();
  for (const [name, { api }] of Object.entries(RESOURCES)) {
    const { id } = standing[name].home;
    const calls = [
      ['GET', '/list'],
      ['GET', '/lookup'],
      ['GET', `/${id}`],
      ['POST', ''],
      ['PUT', `/${id}`],
      ['DELETE', `/${id}`],
    ];
    for (const [method, path] of calls) {
      expect(await nobody.call(method, api + path)).toMatchObject({ code: 401, data: null });
    }
  }
});
