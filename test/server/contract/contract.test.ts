import { describe, expect, test } from 'vitest';
import { deploymentFor, grantedTags } from '../../../src/config';
import { shippedDeployments } from '../../../src/config/deployments';
import { failedTest } from '../../../src/engine/core/conditions';
import { createMany } from '../../../src/engine/server/gateway';
import { systemPrincipal } from '../../../src/engine/server/gateway/context';
import { resources } from '../../../src/resources';
import { behaviours } from '../../../src/server/features';
import { PASSWORD, PHONES } from '../../support/client';
import { changeOf, placeOf, sampleAt, unlisted, whyNoSample } from '../../support/samples';
import { startSite } from '../../support/site';
import { placesOpen, placesSeen, rightsOf, TESTED } from './fromManifest';
import { ACTORS, PLACES, RESOURCES, RIGHTS } from './table';

const site = await startSite();
const owners = {
  localhost: await site.signIn(PHONES.superAdmin),
  'business.localhost': await site.signIn(PHONES.superAdmin, { host: 'business.localhost' }),
};

const places = {};
for (const [key, place] of Object.entries(PLACES)) {
  places[key] = await placeOf(owners[place.host ?? 'localhost'], place);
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

// Every call claims the other edition and another province. The results must not depend on it.
const [clients, users] = [{}, {}];
for (const [name, { phone, host }] of Object.entries(ACTORS)) {
  const forged = {
    Gov: String(name.startsWith('biz')),
    Province: 'hn',
    Origin: 'http://hn.localhost',
  };
  clients[name] = (await site.signIn(phone, { host })).with(forged);
  const info = await clients[name].get('/api/sys/user/info');
  const { extraTags } = deploymentFor(host, shippedDeployments);
  const tags = grantedTags({ ...info, programmes: [1, 2] }, extraTags);
  users[name] = { name, role: info.role, tags };
}

// A super admin makes the rows that the tests start from, or else the system does.
for (const [key, place] of Object.entries(places)) {
  const user = key === 'clinic' ? users.bizSuper : users.super;
  const system = { db: site.db, principal: systemPrincipal('契约'), behaviours };
  place.create = async (resource, values) => {
    const { name, api } = resource;
    const madeOn = RESOURCES[name]?.madeOn;
    return madeOn || rightsOf(name, user).includes('C')
      ? owners[madeOn ?? place.host].post(api, values)
      : (await createMany(system, resource, [values]))[0];
  };
  place.mayDelete = (name) => rightsOf(name, user).includes('D');
}

/** One row of every resource at every place, as it was last written. */
const standing = {};
for (const resource of TESTED.map(resources.named)) {
  const rows = (standing[resource.name] = {});
  for (const [key, place] of Object.entries(places)) {
    rows[key] = await (resource.name === 'hospital'
      ? place.owner.get(`${resource.api}/${place.hospitalId}`)
      : place.create(resource, await sampleAt(resource, place)));
  }
}

/** What the table gives of a resource, and its manifest for the rest. */
function entryOf(name) {
  const resource = resources.named(name);
  const { api = resource.api, change = changeOf(resource) } = RESOURCES[name] ?? {};
  const allows = (action, row) => !failedTest(resource.access.when?.[action] ?? {}, row);
  return { api, change, allows, at: (place, client) => sampleAt(resource, place, { client }) };
}

const keys = Object.keys(PLACES);
const among = (chosen) => keys.filter((key) => chosen.includes(key));

/** The places whose id, by `idOf`, is among the rows. */
function placesIn(rows, idOf) {
  return keys.filter((key) => rows.some(({ id }) => id === idOf(key)));
}

test('the table gives the rights and the address of each of its resources', () => {
  const listed = Object.entries(RESOURCES).map(([name, { api }]) => [name, api]);
  expect(listed.map(([name]) => [name, resources.named(name).api])).toEqual(listed);
  expect(Object.keys(RIGHTS)).toEqual(Object.keys(RESOURCES));
});

for (const resource of unlisted.filter(({ name }) => !TESTED.includes(name))) {
  // oxlint-disable-next-line vitest/warn-todo -- It tells the developer what is not covered.
  test.todo(`${resource.name} needs tests of its own: ${whyNoSample(resource)}`);
}

describe.each(Object.keys(ACTORS))('%s', (actorName) => {
  const actor = ACTORS[actorName];
  const client = clients[actorName];

  /** What the table says of this actor and one resource. */
  function expectations(name) {
    const user = users[actorName];
    const rights = rightsOf(name, user);
    const seen = among(placesSeen(name, user));
    return {
      rights,
      seen,
      open: rights.includes('C') ? among(placesOpen(name, user)) : [],
      codeFor: (right, key) => (!rights.includes(right) ? 403 : seen.includes(key) ? 200 : 404),
    };
  }

  describe.each(TESTED)('%s', (name) => {
    const { api, at, change, allows } = entryOf(name);
    const { rights, seen, open, codeFor } = expectations(name);
    const rows = standing[name];

    async function found(path, query) {
      const { code, data } = await client.call('GET', `${api}/${path}`, {
        query: { perPage: 500, ...query },
      });
      return code === 200 ? placesIn(data.list, (key) => rows[key].id) : code;
    }

    test('lists, filters and reads its own rows and no others', async () => {
      const ids = keys.map((key) => rows[key].id).join();
      const listed = rights.includes('R') ? seen : 403;
      expect(await found('list')).toEqual(listed);
      const hospitalId = keys.map((key) => places[key].hospitalId).join();
      expect(
        await found('list', { ids, ...('hospitalId' in rows.home && { hospitalId }) }),
      ).toEqual(listed);
      expect(await found('lookup', { ids })).toEqual(rights.includes('L') ? seen : 403);
      for (const key of keys) {
        expect((await client.call('GET', `${api}/${rows[key].id}`)).code, key).toBe(
          codeFor('R', key),
        );
      }
    });

    test('changes, creates and deletes where it may', async () => {
      for (const key of keys.filter(
        (each) => codeFor('U', each) === 200 && allows('update', rows[each]),
      )) {
        const { id, version } = rows[key];
        rows[key] = await client.put(`${api}/${id}`, { ...change, version });
        expect(rows[key], key).toMatchObject({ ...change, version: version + 1 });
      }
      for (const key of open) {
        const made = await client.post(api, await at(places[key], client));
        const remover = rights.includes('D') ? client : places[key].owner;
        const mayGo = allows('delete', made) && (remover === client || places[key].mayDelete(name));
        expect((mayGo ? await remover.delete(`${api}/${made.id}`) : made).id, key).toBe(made.id);
      }
    });
  });

  test('is refused every other write, and none of them changes anything', async () => {
    // Making a sample may add the rows and files that it names.
    const bodies = {};
    for (const name of TESTED) {
      for (const key of keys) {
        bodies[`${name} ${key}`] = await entryOf(name).at(places[key], client);
      }
    }
    const before = await site.contents();
    for (const name of TESTED) {
      const { api, change } = entryOf(name);
      const { rights, open, codeFor } = expectations(name);
      for (const key of keys) {
        const { id, version } = standing[name][key];
        const attempts = [
          ['PUT', `${api}/${id}`, { ...change, version }, [codeFor('U', key)]],
          ['DELETE', `${api}/${id}`, undefined, [codeFor('D', key)]],
          [
            'POST',
            api,
            bodies[`${name} ${key}`],
            open.includes(key) ? [200] : rights.includes('C') ? [400, 403] : [403],
          ],
        ];
        for (const [method, path, body, codes] of attempts.filter(
          (attempt) => attempt[3][0] !== 200,
        )) {
          expect(codes, `${method} ${name} at ${key}`).toContain(
            (await client.call(method, path, { body })).code,
          );
        }
      }
    }
    expect(await site.contents()).toEqual(before);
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
        standing.diagnose[key],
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
      const { phone } = standing.doctor[key];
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
    const own = standing.doctor[actor.hospitals[0]];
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
  for (const { name, api } of TESTED.map(resources.named)) {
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
