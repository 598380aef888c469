import { describe, expect, test } from 'vitest';
import { withSittings } from '../../../../src/dental/sittings';
import { sittingsIn, withoutStamps } from '../../../../src/dental/teeth';
import { newRowValues } from '../../../../src/engine/core/record';
import { currentRoster } from '../../../../src/features/visits/web/exam/roster';
import { editBetween } from '../../../../src/features/visits/web/exam/saving';
import { merged, settled } from '../../../../src/features/visits/web/queue/merge';
import { toSave } from '../../../../src/features/visits/web/queue/saves';
import { caseResource } from '../../../../src/resources/case';

const [SOUND, CARIES] = [{ code: '0' }, { code: '1' }];
const DUE = { ...SOUND, indicated: true };
const SEALED = { ...DUE, sealed: true };
const molars = (tooth, others) => ({ 16: tooth, 26: tooth, 36: tooth, 46: tooth, ...others });
const on = (...names) => ({
  ...SEALED,
  surfaces: Object.fromEntries(names.map((name) => [name, { sealed: true }])),
});
const BLANK = { ...newRowValues(caseResource), id: 1, version: 1, teeth: {}, answers: {} };
const sitting = (operatorId, day, batch) => ({ operatorId, treatmentDate: day, batch });
const examined = (examinerId, examDate) => ({ examinerId, examDate });
const ME = { ...examined(1, '2025-10-02'), ...sitting(1, '2025-10-02', 'A1') };
const THEM = { ...examined(2, '2025-10-03'), ...sitting(2, '2025-10-03', 'B2') };

const after = (row, values) => withSittings({ ...row, ...values }, row);
const credits = ({ teeth }) =>
  sittingsIn(teeth).map((one) => [one.teeth, one.surface, one.batch].flat().filter(Boolean).join());

/** My saves, one for each of `mine`, against their one save. */
function meet(base, mine, theirs) {
  let shown = base;
  const saves = [mine].flat().map((values) => {
    const edit = editBetween(shown, after(shown, values));
    shown = after(shown, values);
    return toSave(edit);
  });
  const row = { ...after(base, theirs), version: 9 };
  const { values, clashes, edit } = merged(saves, row);
  const choosing = (choices) => merged(saves, row, choices).values;
  return { saves, row, values, edit, keys: clashes.map(({ key }) => key), choosing };
}

describe('teeth', () => {
  test('each seals two and calls the rest sound: all four are sealed, each in its own sitting', () => {
    const mine = { ...ME, teeth: molars(SOUND, { 16: SEALED, 26: SEALED }) };
    const theirs = { ...THEM, teeth: molars(SOUND, { 36: SEALED, 46: SEALED }) };
    for (const { keys, values } of [meet(BLANK, mine, theirs), meet(BLANK, theirs, mine)]) {
      expect([keys, credits(values)]).toEqual([[], ['16,26,A1', '36,46,B2']]);
      expect(values).toMatchObject({ ...examined(1, '2025-10-02'), operatorId: 2, batch: 'B2' });
    }
  });

  test('"the rest are sound" against a finding is asked, and either choice keeps the other teeth', () => {
    const { keys, choosing, saves, row } = meet(
      BLANK,
      { ...ME, teeth: molars(SOUND, { 16: SEALED, 46: CARIES, 11: CARIES }) },
      { ...THEM, teeth: molars(SOUND, { 26: SEALED, 36: CARIES }) },
    );
    expect(keys).toEqual(['teeth.36', 'teeth.46']);
    const rest = { 11: CARIES, 16: SEALED, 26: SEALED };
    const chart = (of36, of46) =>
      withoutStamps(choosing({ 'teeth.36': of36, 'teeth.46': of46 }).teeth);
    expect(chart('theirs', 'mine')).toEqual(molars(CARIES, rest));
    expect(chart('mine', 'theirs')).toEqual(molars(SOUND, rest));
    expect(settled(saves, row, { 'teeth.36': 'mine' })).toBeUndefined();
  });

  const LOST = { code: '0', retention: 'lost' };
  const DECLINED = { ...DUE, reason: 'uncooperative' };
  test.each([
    [undefined, DUE, SOUND, DUE],
    [undefined, { code: '9' }, CARIES, CARIES],
    [DUE, DECLINED, SEALED, SEALED],
    [undefined, DECLINED, DUE, DECLINED],
    [undefined, LOST, { ...LOST, resealed: true }, { ...LOST, resealed: true }],
    [DUE, on('occlusal'), on('buccal'), on('occlusal', 'buccal')],
    [DUE, CARIES, DUE, CARIES],
    [DUE, CARIES, SEALED, 'clash'],
    [undefined, LOST, { code: '0', retention: 'partlyLost' }, 'clash'],
    [on('occlusal'), DUE, on('occlusal', 'buccal'), 'clash'],
    [SOUND, undefined, CARIES, 'clash'],
  ])('from %j, %j and %j give %j, whoever sends first', (from, one, other, expected) => {
    const chart = (tooth) => ({ teeth: { 16: SOUND, ...(tooth && { 36: tooth }) } });
    const base = after(BLANK, { ...ME, ...chart(from) });
    const sides = [
      { ...sitting(1, '2025-10-04', 'A1'), ...chart(one) },
      { ...sitting(2, '2025-10-05', 'B2'), ...chart(other) },
    ].map((values) => (JSON.stringify(values.teeth[36]) === JSON.stringify(from) ? {} : values));
    for (const { keys, values } of [meet(base, ...sides), meet(base, ...sides.toReversed())]) {
      expect(keys.length > 0 ? 'clash' : withoutStamps(values.teeth)[36]).toEqual(expected);
    }
  });

  test('a tooth that both sealed was sealed on the earlier day, and two surfaces keep two sittings', () => {
    const mine = { ...ME, teeth: { 16: SEALED, 36: on('buccal') } };
    const theirs = { ...THEM, teeth: { 16: SEALED, 36: on('occlusal') } };
    for (const { keys, values } of [meet(BLANK, mine, theirs), meet(BLANK, theirs, mine)]) {
      expect([keys, credits(values)]).toEqual([[], ['16,36,A1', '36,occlusal,B2']]);
    }
  });

  test('a primary tooth against its erupted successor is one choice', () => {
    const { keys, choosing } = meet(
      BLANK,
      { ...ME, teeth: { 51: { code: 'B' } } },
      { ...THEM, teeth: { 11: SOUND } },
    );
    expect(keys).toEqual(['teeth.51.11']);
    expect(choosing({ 'teeth.51.11': 'mine' }).teeth).toEqual({ 51: { code: 'B' } });
    expect(choosing({ 'teeth.51.11': 'theirs' }).teeth).toEqual({ 11: SOUND });
  });

  test('a save of 0.1.0, which holds no stamps, merges alike', () => {
    const base = after(BLANK, { ...ME, teeth: molars(DUE, { 16: SEALED }) });
    const { saves, row } = meet(
      base,
      { ...sitting(1, '2025-10-09', 'C3'), teeth: molars(DUE, { 16: SEALED, 26: SEALED }) },
      { ...sitting(2, '2025-10-05', 'B2'), teeth: molars(DUE, { 16: SEALED, 36: SEALED }) },
    );
    const old = { ...saves[0], before: { ...saves[0].before, teeth: withoutStamps(base.teeth) } };
    expect(credits(merged([old], row).values)).toEqual(['16,A1', '36,B2', '26,C3']);
  });
});

describe('several saves of one child', () => {
  const exam = { ...ME, teeth: molars(CARIES) };

  test("an exam that is undone before it is sent leaves a colleague's like it alone", () => {
    const { keys, edit } = meet(BLANK, [exam, BLANK], exam);
    expect([keys, edit.changes]).toEqual([[], {}]);
  });

  test('a finding that both made, and one then changed, is asked', () => {
    const later = { teeth: molars(CARIES, { 16: SOUND }) };
    expect(meet(BLANK, [exam, later], exam).keys).toEqual(['teeth.16']);
  });

  test('an exam that one takes back and the other works on stays or goes as a whole', () => {
    const base = after(BLANK, { ...ME, teeth: molars(DUE) });
    const work = { ...sitting(2, '2025-10-05', 'B2'), teeth: molars(DUE, { 16: SEALED }) };
    const [undoing, working] = [meet(base, BLANK, work), meet(base, work, BLANK)];
    expect([undoing.keys, working.keys]).toEqual([['exam'], ['exam']]);
    expect(undoing.choosing({ exam: 'theirs' })).toEqual(undoing.row);
    expect(undoing.choosing({ exam: 'mine' })).toMatchObject({ examDate: null });
    expect(working.values).toMatchObject({ ...work, examDate: '2025-10-05' });
  });

  test("a guardian's no keeps a sealing of that day or before, and no later one", () => {
    const yes = { consent: 'given', consentDate: '2025-09-20' };
    const sealed = { ...ME, teeth: molars(SEALED) };
    const no = (consent, consentDate = '2025-10-02') => ({ consent, consentDate });
    for (const { keys, values, edit } of [
      meet({ ...BLANK, ...yes }, sealed, no('withdrawn')),
      meet(BLANK, { ...yes, ...sealed }, no('refused')),
    ]) {
      expect([keys, edit.changes.confirmed]).toEqual([[], ['beforeWithdrawal']]);
      expect(values).toMatchObject({ ...no('withdrawn'), teeth: molars(SEALED) });
    }
    const late = meet({ ...BLANK, ...yes }, sealed, no('withdrawn', '2025-10-01'));
    const overruling = meet({ ...BLANK, ...no('refused') }, { ...yes, ...sealed }, { note: '注' });
    expect([late, overruling].map(({ edit }) => edit.changes.confirmed)).toEqual([
      undefined,
      undefined,
    ]);
  });

  test("the sheet shows a colleague's teeth with them, and a further save must still be merged", () => {
    const { saves, row } = meet(BLANK, exam, { ...THEM, teeth: molars(SOUND, { 11: CARIES }) });
    const form = { programme: 1, targetTeeth: [], questions: [] };
    const sheet = {
      cases: [row],
      model: { year: 2025 },
      modelType: {},
      form,
      lastVisits: {},
      earlierExams: {},
    };
    const queued = { waiting: saves, answered: new Map(), aliases: new Map() };
    expect(currentRoster(sheet, queued)[0].row).toMatchObject({
      teeth: molars(CARIES, { 11: CARIES }),
      version: BLANK.version,
    });
  });

  test('a withdrawal of consent stays behind the treatment', () => {
    const treated = { ...ME, consent: 'given', teeth: molars(SEALED) };
    const { saves, row } = meet(BLANK, [treated, { consent: 'withdrawn' }], { note: '注' });
    expect(settled(saves, row).map(({ changes }) => changes.consent)).toEqual([
      'given',
      'withdrawn',
    ]);
  });
});

describe('the other fields', () => {
  const photo = (key) => ({ key, mime: 'image/png' });
  const given = (consentDate) => ({ consent: 'given', consentDate });

  test('what two dentists both set is joined', () => {
    const base = { ...BLANK, pathogenIds: [1, 2], photos: [photo('old')] };
    const { keys, values } = meet(
      base,
      {
        ...given('2025-10-02'),
        answers: { 1: '一次', 3: ['甲', '乙'] },
        pathogenIds: [2, 3],
        photos: [photo('old'), photo('mine')],
        note: '怕疼',
        fluorideApplied: true,
        ...ME,
      },
      {
        ...given('2025-10-03'),
        answers: { 2: '是', 3: ['乙', '甲'] },
        pathogenIds: [1, 2, 4],
        photos: [photo('theirs')],
        note: '已告知家长',
        fluorideApplied: true,
        ...THEM,
      },
    );
    expect(keys).toEqual([]);
    expect(values).toMatchObject({
      ...given('2025-10-02'),
      ...ME,
      answers: { 1: '一次', 2: '是', 3: ['乙', '甲'] },
      pathogenIds: [2, 4, 3],
      photos: [photo('theirs'), photo('mine')],
      note: '已告知家长 怕疼',
    });
  });

  test('saves of two windows that did not see each other keep the photos and answers of both', () => {
    const saves = [1, 2].map((at) =>
      toSave(editBetween(BLANK, { photos: [photo(`p${at}`)], answers: { [at]: '是' } })),
    );
    expect(merged(saves, { ...BLANK, version: 2 }).edit.changes).toEqual({
      photos: [photo('p1'), photo('p2')],
      answers: { 1: '是', 2: '是' },
    });
  });

  test('contrary answers and consent are asked, each on its own', () => {
    const { keys, choosing } = meet(
      BLANK,
      { ...given('2025-10-02'), answers: { 1: '一次', 2: '是' } },
      { consent: 'refused', consentDate: '2025-10-01', answers: { 1: '两次' } },
    );
    expect(keys).toEqual(['answers.1', 'consent']);
    expect(choosing({ 'answers.1': 'theirs', consent: 'theirs' })).toMatchObject({
      answers: { 1: '两次', 2: '是' },
      consent: 'refused',
      consentDate: '2025-10-01',
    });
  });

  test('a corrected phone clashes only with another correction', () => {
    const base = { ...BLANK, guardianPhone: '12800001111' };
    const mine = { guardianPhone: '12800002222' };
    expect(meet(base, mine, { note: '注' }).edit.changes).toEqual(mine);
    expect(meet(base, mine, { guardianPhone: '12800003333' }).keys).toEqual(['guardianPhone']);
  });
});
