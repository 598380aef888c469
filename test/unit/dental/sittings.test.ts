import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { baselineOn, contradicted } from '../../../src/dental/earlier';
import { withSittings } from '../../../src/dental/sittings';
import { sittingsIn } from '../../../src/dental/teeth';
import { newRowValues } from '../../../src/engine/core/record';
import { restIntact, restSealed, restSound } from '../../../src/features/visits/web/charting/marks';
import { editBetween } from '../../../src/features/visits/web/exam/saving';
import { merged } from '../../../src/features/visits/web/queue/merge';
import { toSave } from '../../../src/features/visits/web/queue/saves';
import { caseResource } from '../../../src/resources/case';

const MOLARS = [16, 26, 36, 46];
const DUE = { code: '0', indicated: true };
const SEALED = { ...DUE, sealed: true };
const NOBODY = { operatorId: null, treatmentDate: null, material: null, batch: null };
const OCTOBER = { operatorId: 1, treatmentDate: '2025-10-02', material: '树脂', batch: 'A1' };
const NOVEMBER = { ...NOBODY, operatorId: 2, treatmentDate: '2025-11-05' };
const BLANK = {
  ...newRowValues(caseResource),
  id: 1,
  modelId: 1,
  version: 1,
  ...NOBODY,
  teeth: {},
  answers: {},
  examDate: '2025-10-01',
};

const chart = (...sealed) =>
  Object.fromEntries(MOLARS.map((number) => [number, sealed.includes(number) ? SEALED : DUE]));
const on36 = (...names) => ({
  ...chart(16),
  36: { ...SEALED, surfaces: Object.fromEntries(names.map((name) => [name, { sealed: true }])) },
});
/** What the server makes of a save. */
const save = (before, { sittings, ...changes }) =>
  withSittings({ ...before, ...changes }, before, sittings);
const credits = ({ teeth }) =>
  sittingsIn(teeth).map((one) => `${one.teeth.join()} ${one.operatorId} ${one.treatedOn}`);

const isApplied = (edit, row) => Object.keys(merged([edit], row).edit.changes).length === 0;
const rebased = (edit, row) => {
  const found = merged([edit], row);
  return found.clashes.length === 0 ? found.edit : undefined;
};

const first = save(BLANK, { teeth: chart(16, 26), ...OCTOBER });
const both = save(first, { teeth: chart(...MOLARS), ...NOVEMBER });

describe('stamping', () => {
  test('keeps earlier sittings, and names the latest on the case', () => {
    expect(credits(both)).toEqual(['16,26 1 2025-10-02', '36,46 2 2025-11-05']);
    expect(both).toMatchObject({ ...NOVEMBER, teeth: { 16: { material: '树脂', batch: 'A1' } } });
    expect(save(both, {})).toEqual(both);
  });

  test('un-sealing the latest sitting leaves the one before, whatever the save names', () => {
    expect(save(both, { teeth: chart(16, 26) })).toEqual(first);
    expect(save(both, { teeth: chart(16, 26), ...OCTOBER })).toEqual(first);
  });

  test('a backdated sitting does not become the latest', () => {
    const row = save(first, { teeth: chart(16, 26, 36), ...NOVEMBER, treatmentDate: '2025-10-01' });
    expect(credits(row)).toEqual(['36 2 2025-10-01', '16,26 1 2025-10-02']);
    expect(row).toMatchObject(OCTOBER);
  });

  test("a change of the case's own fields corrects the latest sitting only", () => {
    expect(credits(save(both, { operatorId: 3 }))).toEqual([
      '16,26 1 2025-10-02',
      '36,46 3 2025-11-05',
    ]);
    expect(save(both, { treatmentDate: '2025-10-01' })).toMatchObject(OCTOBER);
  });

  test('naming an earlier sitting again corrects nothing', () => {
    expect(save(both, OCTOBER)).toEqual(both);
    expect(save(both, { operatorId: 1, treatmentDate: '2025-10-02' })).toEqual(both);
    const sameDay = save(first, { teeth: chart(...MOLARS), batch: 'B2' });
    expect(save(sameDay, OCTOBER)).toEqual(sameDay);
    const { teeth } = save(sameDay, { batch: 'C3' });
    expect([teeth[16].batch, teeth[36].batch]).toEqual(['A1', 'C3']);
  });

  test("correcting a sitting of the last day leaves the case's own fields with the one they named", () => {
    const row = save(save(BLANK, { teeth: chart(46), ...OCTOBER }), {
      teeth: chart(16, 46),
      batch: 'B2',
    });
    const correct = (teeth) =>
      save(row, { sittings: [{ teeth, operatorId: 1, treatedOn: '2025-10-02', batch: 'C3' }] });
    expect([correct([16]).batch, correct([46]).batch]).toEqual(['C3', 'B2']);
  });

  test('a reseal is a sitting, and a recheck is none', () => {
    const lost = { code: '0', retention: 'lost' };
    const teeth = { 16: { ...lost, resealed: true }, 26: lost };
    expect(credits(save(BLANK, { teeth, ...OCTOBER }))).toEqual(['16 1 2025-10-02']);
  });

  test('a surface sealed later has its own sitting, and moves no credit', () => {
    const row = save(BLANK, { teeth: on36('occlusal'), ...OCTOBER });
    const teeth = on36('occlusal', 'buccal');
    const more = save(row, { teeth, ...NOVEMBER, batch: 'B2' });
    const later = { surface: 'buccal', operatorId: 2, treatedOn: '2025-11-05', batch: 'B2' };
    expect(more.teeth[36]).toEqual({ ...row.teeth[36], ...teeth[36], later });
    expect(save(row, { teeth }).teeth[36].later).toBeUndefined();
    expect(save(more, { batch: 'C3' }).teeth[36]).toMatchObject({
      batch: 'A1',
      later: { batch: 'C3' },
    });
    expect(save(more, { teeth: on36('occlusal') })).toEqual(row);
    expect(credits(save(more, { teeth: on36('buccal') }))).toEqual([
      '16 1 2025-10-02',
      '36 2 2025-11-05',
    ]);
  });
});

describe("the sheet's edit", () => {
  test('names its sitting in full when it treats, and not at all when it does not', () => {
    const more = save(first, { teeth: chart(16, 26, 36) });
    expect(editBetween(first, more).changes).toEqual({ teeth: chart(16, 26, 36), ...OCTOBER });
    expect(editBetween(both, first).changes).toEqual({ teeth: chart(16, 26) });
    expect(editBetween(both, { note: '注' }).changes).toEqual({ note: '注' });
  });

  test('takes any chart to any other, stamps and all, as undo and a held save need', () => {
    const sitting = fc.constantFrom(OCTOBER, NOVEMBER, { ...OCTOBER, batch: 'B2' });
    const anyChart = fc.oneof(
      fc.subarray(MOLARS).map((sealed) => chart(...sealed)),
      fc.subarray(['occlusal', 'buccal'], { minLength: 1 }).map((names) => on36(...names)),
    );
    const anyCase = fc
      .array(fc.tuple(anyChart, sitting), { minLength: 1, maxLength: 4 })
      .map((saves) => saves.reduce((row, [teeth, by]) => save(row, { teeth, ...by }), BLANK));
    fc.assert(
      fc.property(anyCase, anyCase, (from, to) => {
        const edit = editBetween(from, to);
        const after = save(from, edit.changes);
        expect(after.teeth).toEqual(to.teeth);
        expect(isApplied(edit, after)).toBe(true);
      }),
      { seed: 20_260_901, numRuns: 1000 },
    );
  });

  test.each([
    ['fluoride', { ...BLANK, fluorideApplied: true, ...OCTOBER }],
    ['sealing', first],
  ])('%s that is saved, undone and saved again offline clashes with nothing', (_, treated) => {
    const undoing = toSave(editBetween(treated, BLANK));
    const again = toSave(editBetween(save(treated, undoing.changes), treated));
    expect(rebased(undoing, treated)).toBeDefined();
    // The server keeps no operator or date for a child with no treatment.
    expect(rebased(again, { ...BLANK, version: 3 })).toMatchObject({ changes: OCTOBER });
  });

  test('sends the sitting of a second surface, and knows when it has been stored', () => {
    const row = save(BLANK, { teeth: on36('occlusal'), ...OCTOBER });
    const more = save(row, { teeth: on36('occlusal', 'buccal'), ...NOVEMBER });
    const waiting = toSave(editBetween(row, more));
    expect(waiting.changes).toEqual({ teeth: on36('occlusal', 'buccal'), ...NOVEMBER });
    expect([isApplied(waiting, row), isApplied(waiting, more)]).toEqual([false, true]);
    expect(rebased(waiting, { ...row, version: 2 })).toMatchObject({ changes: NOVEMBER });
  });

  test("leaves a colleague's correction of a stamp as it is", () => {
    const waiting = toSave(editBetween(first, both));
    const corrected = { ...save(first, { operatorId: 3 }), version: 2 };
    expect(rebased(waiting, corrected)).toMatchObject({ version: 2, changes: NOVEMBER });
    expect(credits(merged([waiting], corrected).values)[0]).toBe('16,26 3 2025-10-02');
  });
});

describe('against earlier exams', () => {
  const exam = (examDate, codes, isFirstVisit = false) => ({ examDate, codes, isFirstVisit });
  const after = (codes) => baselineOn([exam('2025-10-02', codes)], null);
  const form = { programme: 1, wholeMouth: false, targetTeeth: MOLARS, buccal: false };

  test.each([
    ['0', '8'],
    ['1', '068'],
    ['2', '068'],
    ['3', '068'],
    ['4', '01235678'],
    ['5', '01234678'],
    ['6', '8'],
    ['7', '068'],
    ['8', ''],
    ['9', ''],
  ])('code %s cannot become any of "%s"', (from, impossible) => {
    const codes = '0123456789'.split('').filter((to) => contradicted(16, to, after({ 16: from })));
    expect(codes.join('')).toBe(impossible);
  });

  test('the latest finding counts, unless it contradicts the first visit or came later', () => {
    const exams = [
      exam('2025-12-01', { 16: '0', 26: '3', 36: '9' }),
      exam('2025-10-02', { 16: '1', 26: '1', 36: '1' }, true),
      exam('2026-06-01', { 26: '4' }),
    ];
    expect(Object.values(baselineOn(exams, '2026-04-01')).map(({ code }) => code)).toEqual([
      '1',
      '3',
      '1',
    ]);
  });

  test('no bulk key improves a tooth', () => {
    const baseline = after({ 16: '1', 26: '4', 36: '8', 46: '0' });
    const carried = { 16: { code: '1' }, 26: { code: '4' } };
    const sound = { code: '0' };
    expect(restSound({}, { form, baseline })).toEqual({ ...carried, 36: sound, 46: sound });
    expect(restSealed({}, { form, baseline })).toEqual({ ...carried, 36: SEALED, 46: SEALED });
    expect(restIntact({}, { form, baseline, first: chart(16, 26, 46) })).toEqual({
      16: { code: '1', retention: 'intact' },
      26: { code: '4', retention: 'lost' },
      46: { code: '6', retention: 'intact' },
    });
    const mouth = restSound(
      {},
      {
        form: { ...form, wholeMouth: true, targetTeeth: [] },
        baseline: after({ 55: 'B', 31: '1' }),
      },
    );
    expect([mouth[55], mouth[54], mouth[31], mouth[71]]).toEqual([
      { code: 'B' },
      { code: 'A' },
      { code: '1' },
      undefined,
    ]);
  });
});
