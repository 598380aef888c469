import { expect, test } from 'vitest';
import { addDays, today } from '../../../../src/config/calendar';
import { PHONES } from '../../../support/client';
import { CASES, MODELS, molars, SEALED, startProgramme } from '../../../support/programme';

const SAMPLES = '/api/fad/supervision';
const { site, area, admin, doctor, ningbo, newModel, newCase, exam } = await startProgramme();

const states = (client, api, ...rows) =>
  client.get(`${api}/kept`, { ids: rows.map(({ id }) => id).join() });
const erase = ({ id }) => admin.post(`${CASES}/${id}/erasure`, { caseIds: [id], request: '1' });

test("a device learns which of its models and children are still the doctor's", async () => {
  const model = await newModel();
  const [stays, erased] = [await newCase(model), await newCase(model)];
  await erase(erased);
  expect((await states(doctor, MODELS, model)).kept).toEqual([
    { id: model.id, version: model.version, caseIds: [stays.id], revision: stays.version },
  ]);
  expect((await states(ningbo, MODELS, model)).kept).toEqual([]);
  expect((await states(doctor, MODELS)).kept).toEqual([]);
  await admin.change(MODELS, model.id, { doctorIds: [] });
  expect((await states(doctor, MODELS, model)).kept).toEqual([]);
  expect((await doctor.call('GET', `${MODELS}/kept`, { query: { ids: 'x' } })).code).toBe(400);
});

test("the coming visits are a doctor's own, from today to a week ahead", async () => {
  const over = (from, to, values) =>
    newModel({
      year: Number(today().slice(0, 4)),
      startDate: addDays(today(), from),
      endDate: addDays(today(), to),
      ...values,
    });
  const [ending, starting] = [await over(-3, 1), await over(7, 9)];
  const others = [await over(-3, -1), await over(9, 9), await over(1, 1, { doctorIds: [] })];
  const { coming } = await states(doctor, MODELS);
  expect(coming).toEqual(expect.arrayContaining([ending.id, starting.id]));
  expect(others.filter(({ id }) => coming.includes(id))).toEqual([]);
  expect((await states(admin, MODELS)).coming).toEqual([]);
});

test('a session that ran out may ask about locked visits, and a revoked one may not', async () => {
  const own = await site.signIn(PHONES.doctor);
  const { id, version } = await newModel();
  const ask = (api, query) => own.call('GET', `${api}/kept`, { query: { ids: id, ...query } });
  const isOwn = `token_hash = encode(sha256('${own.token}'), 'hex')`;
  await site.query(`update session set expires_at = now(), known_rights = '' where ${isOwn}`);
  expect(await ask(MODELS)).toMatchObject({ code: 401, data: { lapsed: true } });
  expect((await ask(MODELS, { locked: 1 })).data.kept).toEqual([
    { id, version, caseIds: [], revision: 0 },
  ]);
  expect((await ask(SAMPLES, { locked: 1 })).data.kept).toEqual([]);
  expect((await own.call('GET', `${MODELS}/${id}/sheet`, { query: { locked: 1 } })).code).toBe(401);
  await site.query(`delete from session where ${isOwn}`);
  expect((await ask(MODELS, { locked: 1 })).code).toBe(401);
});

test('only its supervisor learns who is in a sample, and only until it is submitted', async () => {
  const supervisor = await site.signIn(PHONES.supervisor);
  const model = await newModel();
  const sealed = () => newCase(model, exam({ teeth: molars(SEALED) }));
  const [stays, erased] = [await sealed(), await sealed()];
  const supervisorId = (await supervisor.get('/user')).id;
  const sample = await area.post(SAMPLES, { modelId: model.id, supervisorId, samplePercent: 100 });
  await erase(erased);
  expect(await states(supervisor, SAMPLES, sample)).toMatchObject({
    kept: [{ id: sample.id, caseIds: [stays.id] }],
    coming: expect.arrayContaining([sample.id]),
  });
  for (const client of [admin, doctor]) {
    expect(await states(client, SAMPLES, sample)).toEqual({ kept: [], coming: [] });
  }
  const teeth = molars({ code: '6', retention: 'intact' });
  await supervisor.put(`${SAMPLES}/${sample.id}/children/${stays.id}`, { teeth });
  await supervisor.post(`${SAMPLES}/${sample.id}/submit`);
  expect((await states(supervisor, SAMPLES, sample)).kept).toEqual([]);
});
