import pg from 'pg';
import { describe, expect, test, vi } from 'vitest';
import { addDays, today } from '../../../../src/config';
import * as consent from '../../../support/consent';
import { CHILDREN, erase } from '../../../support/erasure';
import {
  CASES,
  FLUORIDE,
  MODELS,
  molars,
  refusedEdit,
  SEALED,
  startProgramme,
} from '../../../support/programme';
import { tracesOf } from '../../../support/traces';

const { agreement, claimOf, RESPONSES, running, SIGNATURE } = consent;
const { site, root, admin, doctor, ningbo, newModel, newCase, exam } = await startProgramme({
  trustProxy: '127.0.0.1',
});
const phone = await site.anonymous();
const from = (address) => phone.with({ 'X-Forwarded-For': address });
const model = await newModel(running());
const FATHER = { guardianName: '测试父亲', relation: 'father' };
const NO = { treatment: 'refused' };

const respond = (row, values, client = phone) => consent.respond(admin, client, row, values);
const codesOf = ({ modelId, grade, className }) =>
  doctor.post(`${MODELS}/${modelId}/classLink`, { grade, className });
const stored = (row) => admin.get(`${CASES}/${row.id}`);
const consentOf = async (row) => (await stored(row)).consent;
const responsesOf = (query) => admin.rows(RESPONSES, { order: '+id', ...query });
const statusesOf = async ({ id }) => (await responsesOf({ caseId: id })).map((one) => one.status);
const receipt = (token) => `/api/parent/consent/${token}`;
const withdraw = (token, of = 'treatment') => phone.post(`${receipt(token)}/withdraw`, { of });
const change = async (token, values) =>
  phone.post(receipt(token), agreement((await phone.get(receipt(token))).current, values));
const teacher = (token) => `/api/teacher/class/${token}`;
const slip = (token, { id }) => `${teacher(token)}/slip/${id}`;
const codeOf = async (method, path, body, client = phone) =>
  (await client.call(method, path, { body })).code;
const sealing = (day = today()) => {
  const { consent: _consent, consentDate: _day, ...work } = exam({ teeth: molars(SEALED) }, day);
  return work;
};
const settle = async (row, decision) => {
  const { cases } = await doctor.get(`${MODELS}/${row.modelId}/consents`);
  const { responseId } = cases.find(({ caseId }) => caseId === row.id);
  return doctor.post(`${RESPONSES}/${responseId}/settle`, { decision, note: '已电话核实' });
};

describe("a class's codes", () => {
  test('reach no other class, child, edition or kind of page', async () => {
    const own = await newCase(model, { className: '甲' });
    const others = [
      await newCase(model, { className: '乙' }),
      await newCase(model, { className: '甲', grade: 3 }),
      await newCase(await newModel(running()), { className: '甲' }),
    ];
    const { parentToken, teacherToken } = await codesOf(own);
    expect(await codesOf(own)).toEqual({ parentToken, teacherToken });
    for (const other of others) {
      await respond({ ...other, modelId: model.id, grade: 2, className: '甲' });
      expect(await codeOf('PUT', slip(teacherToken, other), { treatment: 'given' })).toBe(404);
      expect(await codeOf('DELETE', slip(teacherToken, other))).toBe(404);
      expect(await consentOf(other)).toBe('unknown');
    }
    expect((await phone.get(teacher(teacherToken))).children).toEqual([
      { id: own.id, name: own.name, bornIn: null, answered: false, slip: null, opened: null },
    ]);
    const page = await phone.get(`/api/parent/class/${parentToken}`);
    expect(JSON.stringify(page)).not.toContain(own.name);

    const tokens = [parentToken, teacherToken, await respond(own)];
    const paths = [(token) => `/api/parent/class/${token}`, teacher, receipt];
    for (const [kind, path] of paths.entries()) {
      const codes = await Promise.all(tokens.map((token) => codeOf('GET', path(token))));
      expect(codes).toEqual(tokens.map((_, at) => (at === kind ? 200 : 404)));
    }
    const clinic = await site.anonymous('business.localhost');
    expect(await codeOf('GET', teacher(teacherToken), undefined, clinic)).toBe(404);
    expect(await tracesOf(site, tokens)).toEqual(['class_link.token']);

    const [{ id }] = await responsesOf({ caseId: own.id });
    for (const call of ['classes', 'consents', 'slips']) {
      expect(await codeOf('GET', `${MODELS}/${model.id}/${call}`, undefined, ningbo)).toBe(404);
    }
    const link = `${MODELS}/${model.id}/classLink`;
    expect(await codeOf('POST', link, { grade: 2, className: '甲' }, ningbo)).toBe(404);
    expect(await codeOf('DELETE', link, undefined, ningbo)).toBe(404);
    expect(await codeOf('GET', `${RESPONSES}/${id}/slip`, undefined, ningbo)).toBe(404);
    expect(await codeOf('POST', link, { grade: 2, className: '无' }, admin)).toBe(400);
  });

  test('are revoked one at a time, and end with the model, while a withdrawal never does', async () => {
    const own = await newModel(running());
    const [row, late] = [await newCase(own), await newCase(own, { className: '2' })];
    const [first, unseen] = [await codesOf(row), await codesOf(late)];
    const token = await respond(row);
    const query = { grade: 2, className: '1', which: 'parent' };
    await doctor.data('DELETE', `${MODELS}/${own.id}/classLink`, { query });
    expect(await codeOf('GET', `/api/parent/class/${first.parentToken}`)).toBe(404);
    expect(await doctor.get(`${MODELS}/${own.id}/classes`)).toMatchObject([
      { total: 1, given: 1, parentToken: null, teacherToken: first.teacherToken },
      { total: 1, answered: 0, ...unseen },
    ]);
    const { parentToken, teacherToken } = await codesOf(row);
    expect(parentToken).not.toBe(first.parentToken);

    await doctor.change(CASES, row.id, sealing());
    const endOn = (day) => admin.change(MODELS, own.id, { startDate: day, endDate: day });
    await endOn(addDays(today(), -1));
    expect(await codeOf('GET', `/api/parent/class/${parentToken}`)).toBe(404);
    expect(await codeOf('GET', teacher(unseen.teacherToken))).toBe(404);
    expect(await codeOf('PUT', slip(teacherToken, row), NO)).toBe(404);
    const report = await doctor.post(`${CASES}/${row.id}/link`);
    const pupil = async () => (await phone.get(teacher(teacherToken))).children[0];
    expect(await pupil()).toMatchObject({ answered: null, opened: false });
    await phone.get(`/api/parent/report/${report}`);
    expect(await pupil()).toMatchObject({ opened: true });
    await endOn(addDays(today(), -15));
    expect(await codeOf('GET', teacher(teacherToken))).toBe(404);
    expect(await withdraw(token)).toMatchObject({ current: null });
    expect(await stored(row)).toMatchObject({ consent: 'withdrawn', sealedTeeth: 4 });
  });
});

describe('a response', () => {
  test('counts only with the right proof, and is answered alike either way', async () => {
    const place = { className: '丙' };
    const [row, bare, twin] = [
      await newCase(model, { ...place, name: '买买提·艾力' }),
      await newCase(model, { ...place, guardianPhone: null }),
      await newCase(model, { ...place, name: '王同名', guardianPhone: '12800007777' }),
    ];
    await newCase(model, { ...place, name: '王同名', guardianPhone: '12811117777' });
    const lifeOf = async ([child, values]) => {
      const token = await respond(child, values);
      const seen = [await phone.get(receipt(token)), await withdraw(token), await change(token)];
      return JSON.stringify([token.length, seen])
        .replace(/"name":"[^"]*"/g, '')
        .replace(/\d{4}-\d\d-\d\dT[^"]*/g, '');
    };
    const lives = await Promise.all(
      [
        [row, { name: '查无此人' }],
        [row, { phoneDigits: null, birthDate: row.birthDate }],
        [twin],
      ].map(lifeOf),
    );
    expect([await consentOf(row), await consentOf(twin)]).toEqual(['unknown', 'unknown']);
    const waiting = await responsesOf({ ...place, status: 'unmatched' });
    expect(waiting.map(({ mismatch }) => mismatch).sort()).toEqual(['name', 'namesakes', 'proof']);
    lives.push(await lifeOf([row, { name: ' 买买提．艾力\u200b' }]));
    expect(new Set(lives).size).toBe(1);
    await respond(bare, { birthDate: bare.birthDate });
    expect([await consentOf(row), await consentOf(bare)]).toEqual(['given', 'given']);

    const { id } = waiting.find(({ name }) => name === twin.name);
    const stranger = await newCase(await newModel(running()));
    expect(await codeOf('POST', `${RESPONSES}/${id}/link`, { caseId: stranger.id }, admin)).toBe(
      400,
    );
    await doctor.post(`${RESPONSES}/${id}/link`, { caseId: twin.id });
    expect(await stored(twin)).toMatchObject({ consent: 'given', consentDate: expect.any(String) });
    await admin.post(`${RESPONSES}/${id}/unlink`);
    expect(await consentOf(twin)).toBe('unknown');
  });

  test('takes as many statements for a name that the class lacks as for a wrong proof', async () => {
    const row = await newCase(model, { className: '癸' });
    const path = `/api/parent/class/${(await codesOf(row)).parentToken}`;
    const { letter } = await phone.get(path);
    const statementsFor = async (values) => {
      const spy = vi.spyOn(pg.Client.prototype, 'query');
      await phone.post(path, agreement(letter, { ...claimOf(row), ...values }));
      const texts = spy.mock.calls.map(([query]) => query.text ?? query);
      const client = spy.mock.contexts[texts.indexOf('begin')];
      const own = texts.filter((_, at) => spy.mock.contexts[at] === client);
      spy.mockRestore();
      return own.slice(own.indexOf('begin'), own.indexOf('commit'));
    };
    const wrong = await statementsFor({ phoneDigits: '9999' });
    expect(wrong.length).toBeGreaterThan(5);
    expect(await statementsFor({ name: '查无此童' })).toEqual(wrong);
  });

  test("opens its own child's result and referral, if it came before the exam", async () => {
    const [row, other] = [await newCase(model, { idCard: null }), await newCase(model)];
    const [early, waiting, others] = [
      await respond(row),
      await respond(row, { name: '写错了' }),
      await respond(other),
    ];
    await doctor.change(CASES, row.id, {
      ...sealing(),
      teeth: { ...molars(SEALED), 36: { code: '1' } },
    });
    const late = await respond(row, FATHER);
    await Promise.all([change(early), change(late)]);
    const opens = async (token) => [
      (await phone.get(receipt(token))).report?.name,
      await codeOf('POST', '/api/parent/referral', { receipt: token }),
    ];
    const [open, shut] = [
      [row.name, 200],
      [undefined, 404],
    ];
    expect(await Promise.all([early, waiting, others, late].map(opens))).toEqual([
      open,
      shut,
      shut,
      shut,
    ]);

    const { id } = (await responsesOf({ status: 'unmatched' })).find(
      ({ name }) => name === '写错了',
    );
    await doctor.post(`${RESPONSES}/${id}/link`, { caseId: row.id });
    await settle(row, 'refused');
    expect(await opens(waiting)).toEqual(open);
    await admin.post(`${RESPONSES}/${id}/unlink`);
    expect(await opens(waiting)).toEqual(shut);
  });

  test('is stored once, with its signature and the letter as it was read', async () => {
    const row = await newCase(await newModel({ ...running(), modelTypeId: FLUORIDE }));
    const path = `/api/parent/class/${(await codesOf(row)).parentToken}`;
    const { letter } = await phone.get(path);
    const body = agreement(letter, { ...claimOf(row), contraindications: ['asthma'] });
    const long = [Array.from({ length: 6002 }, (_, at) => at % 300)];
    const signatures = [
      null,
      [],
      [[5, 5]],
      [[0, 0, 601, 0]],
      [[0, 0, 300]],
      [['<', 1]],
      'M0',
      long,
    ];
    for (const wrong of [
      ...signatures.map((signature) => ({ signature })),
      { phoneDigits: null },
      { keepData: null },
      { contraindications: ['flu'] },
      { caseId: row.id },
    ]) {
      const { code, data } = await phone.call('POST', path, { body: { ...body, ...wrong } });
      expect([code, Object.keys(data.errors)]).toEqual([400, Object.keys(wrong)]);
    }
    const [one, again] = await Promise.all([phone.post(path, body), phone.post(path, body)]);
    await root.change(`${MODELS}/type`, FLUORIDE, { letter: '新的告家长书' });
    expect([again, await phone.post(path, body)]).toEqual([one, one]);
    expect(await codeOf('POST', path, { ...body, requestId: 'other' })).toBe(409);
    expect(await stored(row)).toMatchObject({ consent: 'given', contraindications: ['asthma'] });
    expect(await doctor.get(`${MODELS}/${row.modelId}/slips`)).toMatchObject([
      { childName: row.name, signature: SIGNATURE, letter },
    ]);
  });

  test('asks an admin to erase the data, and leaves the treatment as agreed', async () => {
    const row = await newCase(model);
    await withdraw(await respond(row), 'data');
    expect(await consentOf(row)).toBe('given');
    expect(await responsesOf({ erasureAsked: true })).toMatchObject([{ caseId: row.id }]);
    expect((await admin.rows('/api/msg/notice'))[0].link).toContain('erasureAsked=true');
  });

  test('cannot be guessed or flooded, and neither locks a child or a class out', async () => {
    const place = { className: '丁' };
    const [row, other] = [await newCase(model, place), await newCase(model, place)];
    const guess = (client) =>
      Promise.all([0, 1, 2, 3, 4].map((at) => respond(row, { phoneDigits: `999${at}` }, client)));
    const guesser = from('203.0.113.1');
    await guess(guesser);
    await respond(row, {}, guesser);
    expect(await consentOf(row)).toBe('unknown');
    await respond(row, {}, from('203.0.113.2'));
    expect(await consentOf(row)).toBe('given');
    await Promise.all([guess(from('203.0.113.3')), guess(from('203.0.113.4'))]);
    await respond(row, NO, from('203.0.113.5'));
    expect((await responsesOf(place)).at(-1)).toMatchObject({ mismatch: 'guessing' });

    await site.query("update attempt set count = 149 where kind = 'consent' and count = 6");
    await respond(other, { name: '最后一次' }, guesser);
    for (const values of [{}, { name: '查无此人' }]) {
      await expect(respond(other, values, guesser)).rejects.toThrow('429');
    }
    await respond(other, {}, guesser.with({ Device: 'another phone' }));
    expect(await consentOf(other)).toBe('given');
    await site.query("update attempt set count = 600 where kind = 'consent' and count = 151");
    await expect(respond(other, {}, guesser.with({ Device: 'a third' }))).rejects.toThrow('429');
    const schoolmate = await newCase(model, { className: '戊' });
    await Promise.all([respond(other), respond(schoolmate, {}, guesser)]);
    expect([await consentOf(other), await consentOf(schoolmate)]).toEqual(['given', 'given']);
  });
});

describe('answers that differ', () => {
  test('of two guardians block treatment until staff settle it', async () => {
    const row = await newCase(model);
    const [mother] = await Promise.all([respond(row), respond(row, { ...FATHER, ...NO })]);
    expect(await statusesOf(row)).toEqual(['disputed', 'disputed']);
    expect((await refusedEdit(doctor, row, sealing()))[0]).toBe(400);
    for (const values of [{ consent: 'given', ...sealing() }, { consent: 'unknown' }]) {
      expect((await refusedEdit(doctor, row, values))[0]).toBe(409);
    }
    await settle(row, 'given');
    expect((await statusesOf(row)).sort()).toEqual(['counted', 'overruled']);
    await doctor.change(CASES, row.id, sealing());
    await withdraw(mother);
    expect(await stored(row)).toMatchObject({ consent: 'withdrawn', sealedTeeth: 4 });
  });

  test('of one guardian replace each other, but a name alone lifts no refusal', async () => {
    const row = await newCase(model, { className: '己' });
    const previous = await respond(row, { phoneDigits: '9999' });
    expect(await respond(row, { previous })).toBe(previous);
    expect(await responsesOf({ className: '己', status: 'unmatched' })).toEqual([]);
    const refusal = await respond(row, NO);
    expect([await consentOf(row), await statusesOf(row)]).toEqual([
      'withdrawn',
      ['replaced', 'counted'],
    ]);
    await change(await respond(row, NO));
    expect(await consentOf(row)).toBe('withdrawn');
    await change(refusal);
    expect(await consentOf(row)).toBe('given');
  });

  test("of a phone and a paper slip, or a sheet's entry, are a dispute too", async () => {
    const row = await newCase(model, { className: '庚' });
    const path = slip((await codesOf(row)).teacherToken, row);
    await Promise.all([1, 2].map(() => phone.put(path, { treatment: 'given' })));
    expect([await consentOf(row), await statusesOf(row)]).toEqual(['given', ['counted']]);
    expect((await phone.delete(path)).children).toMatchObject([{ answered: false, slip: null }]);
    await respond(row, NO);
    expect((await phone.put(path, { treatment: 'given' })).children[0].slip).toBe('given');
    expect(await consentOf(row)).toBe('refused');
    expect(await statusesOf(row)).toEqual(['dismissed', 'disputed', 'disputed']);
    await phone.delete(path);
    expect(await statusesOf(row)).toEqual(['dismissed', 'counted', 'dismissed']);

    const refused = await newCase(model, { consent: 'refused', consentDate: today() });
    await respond(refused);
    expect(await consentOf(refused)).toBe('refused');
    expect(await statusesOf(refused)).toEqual(['disputed', 'disputed']);
  });

  test('keep a sealing that was recorded before the withdrawal arrived, and no later one', async () => {
    const row = await newCase(model);
    await withdraw(await respond(row));
    const waited = { ...sealing((await stored(row)).consentDate), confirmed: ['beforeWithdrawal'] };
    const setDay = (sign) =>
      site.query(`update diagnose set consent_date = consent_date ${sign} 1 where id = ${row.id}`);
    await setDay('-');
    expect((await refusedEdit(doctor, row, waited))[1]).toHaveProperty('consent');
    await setDay('+');
    expect(await doctor.change(CASES, row.id, waited)).toMatchObject({
      consent: 'withdrawn',
      sealedTeeth: 4,
    });
  });
});

describe('responses follow their case', () => {
  test('through a transfer, a change of child and a deletion', async () => {
    const [row, mixedUp] = [await newCase(model), await newCase(model, { className: '辛' })];
    const token = await respond(row);
    const other = await newModel(running());
    await admin.post(`${CASES}/${row.id}/transfer`, { toModelId: other.id });
    expect(await responsesOf({ modelId: other.id })).toMatchObject([{ caseId: row.id }]);
    await withdraw(token);
    expect(await consentOf(row)).toBe('withdrawn');
    await admin.delete(`${CASES}/${row.id}`);
    expect(await responsesOf({ modelId: other.id })).toMatchObject([{ status: 'unmatched' }]);

    await respond(mixedUp);
    const another = { name: '另外一人', idCard: null, birthDate: '2013-05-05' };
    expect((await admin.change(CASES, mixedUp.id, another)).consent).toBe('unknown');
    expect(await responsesOf({ className: '辛' })).toMatchObject([{ mismatch: 'caseGone' }]);
  });

  test('through a merge and its undoing', async () => {
    const [stays, goes] = [await newCase(model), await newCase(model, { idCard: null })];
    const token = await respond(goes);
    const merge = await admin.post(`${CHILDREN}/${stays.childId}/merge/${goes.childId}`, {
      drop: [goes.id],
    });
    expect(await consentOf(stays)).toBe('given');
    await withdraw(token);
    expect(await consentOf(stays)).toBe('withdrawn');
    await admin.post(`/api/fad/merge/${merge.id}/undo`);
    expect([await consentOf(stays), await consentOf(goes)]).toEqual(['unknown', 'withdrawn']);
  });

  test("into an erasure, linked or not, which spares a classmate's", async () => {
    const place = { className: '壬' };
    const row = await newCase(model, { ...place, name: '令狐沅芷' });
    const mate = await newCase(model, { ...place, name: '令狐沅兰' });
    const marked = { guardianName: '公孙浔', signature: [[591, 17, 13, 293]] };
    const tokens = [
      await respond(row, marked),
      await respond(row, { ...marked, phoneDigits: '9999' }),
      await respond(row, { ...marked, name: '令狐沅止' }),
      await respond({ ...row, className: '1' }, marked),
    ];
    await change(tokens[0], { signature: marked.signature });
    await phone.put(slip((await codesOf(row)).teacherToken, row), NO);
    await settle(row, 'given');
    await Promise.all([respond(mate), respond(mate, { phoneDigits: '9999' })]);
    const traces = () => tracesOf(site, ['令狐沅[芷止]', '公孙浔', '591, 17']);
    expect(await traces()).toEqual(
      expect.arrayContaining(['consent_signature.strokes', 'consent_response.guardian_name']),
    );
    await erase(admin, row);
    expect(await traces()).toEqual([]);
    for (const token of tokens) {
      expect(await codeOf('GET', receipt(token))).toBe(404);
    }
    expect((await responsesOf(place)).map(({ name }) => name)).toEqual([mate.name, mate.name]);
  });
});
