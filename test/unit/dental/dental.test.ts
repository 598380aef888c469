import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ageOn } from '../../../src/dental/case';
import { parseTeeth, summedUp } from '../../../src/dental/chart';
import { checkCase } from '../../../src/dental/exam';
import { newRowValues } from '../../../src/engine/core/record';
import { caseResource } from '../../../src/resources/case';

const SETTINGS = { seed: 20_260_901, numRuns: 3000 };
const MOLARS = [16, 26, 36, 46];
const sealant = {
  programme: 1,
  yearType: 1,
  wholeMouth: false,
  targetTeeth: MOLARS,
  buccal: false,
  questions: [],
};
const fluoride = { ...sealant, programme: 2, wholeMouth: true, targetTeeth: [] };
const SEALED = { code: '0', indicated: true, sealed: true };
const molars = (tooth, others = {}) => ({
  ...Object.fromEntries(MOLARS.map((number) => [number, tooth])),
  ...others,
});
const primary = Object.fromEntries(
  [5, 6, 7, 8].flatMap((side) =>
    [1, 2, 3, 4, 5].map((place) => [side * 10 + place, { code: 'A' }]),
  ),
);

const retention = fc.constantFrom('intact', 'partlyLost', 'lost');

describe('a chart', () => {
  const anyTooth = fc.record(
    {
      code: fc.oneof(
        { weight: 3, arbitrary: fc.constant('0') },
        { weight: 2, arbitrary: fc.constantFrom(...'123456789ABG'.split('')) },
      ),
      indicated: fc.boolean(),
      sealed: fc.boolean(),
      retention,
      resealed: fc.boolean(),
      reason: fc.constant('uncooperative'),
    },
    { requiredKeys: ['code'] },
  );

  /** The programme's rules for one tooth, said again without the product's code. */
  function isLawful(
    number,
    { code, indicated, sealed, retention: kept, resealed, reason },
    wasSealed,
  ) {
    const resealable = wasSealed && kept !== 'intact' && '06'.includes(code);
    return (
      (number > 50 ? /[A-G]/ : /\d/).test(code) &&
      (!indicated || (MOLARS.includes(number) && code === '0' && !wasSealed)) &&
      (!sealed || !!indicated) &&
      (kept ? wasSealed : !wasSealed || code === '9') &&
      !('4589'.includes(code) && ['intact', 'partlyLost'].includes(kept)) &&
      (!resealed || resealable) &&
      (!reason || (!!indicated && !sealed) || (resealable && !resealed))
    );
  }

  test('is accepted exactly when every tooth obeys the rules, and is then stored as given', () => {
    const verdicts = new Set();
    fc.assert(
      fc.property(
        fc.constantFrom(16, 36, 17, 55),
        anyTooth,
        fc.boolean(),
        (number, tooth, revisit) => {
          const wasSealed = revisit && MOLARS.includes(number);
          const teeth = molars({ code: '8' }, { [number]: tooth });
          const { value } = parseTeeth(teeth, {
            form: sealant,
            first: wasSealed ? { [number]: SEALED } : undefined,
          });
          verdicts.add(`${wasSealed} ${value !== undefined}`);
          expect(value).toEqual(isLawful(number, tooth, wasSealed) ? teeth : undefined);
        },
      ),
      SETTINGS,
    );
    expect(verdicts.size).toBe(4);
  });

  test('of any JSON at all gets a verdict, never an exception', () => {
    const key = fc.oneof(fc.constantFrom('16', '55', '19', '016', '__proto__'), fc.string());
    const tooth = fc.oneof(
      fc.jsonValue(),
      fc.dictionary(fc.constantFrom('code', 'sealed', 'surfaces', 'constructor'), fc.jsonValue()),
    );
    fc.assert(
      fc.property(fc.dictionary(key, tooth), (teeth) => {
        // Three of the four target teeth are missing from every one of these.
        expect(parseTeeth(teeth, { form: sealant }).problem).toHaveLength(2);
      }),
      { ...SETTINGS, numRuns: 500 },
    );
  });

  test('counts a tooth as sealed if any surface is, and as intact only if all are', () => {
    fc.assert(
      fc.property(
        fc.boolean(),
        fc.boolean(),
        retention,
        retention,
        (top, side, topKept, sideKept) => {
          const sealed = summedUp({
            code: '0',
            surfaces: { occlusal: { sealed: top }, buccal: { sealed: side } },
          });
          const kept = summedUp({
            code: '6',
            surfaces: { occlusal: { retention: topKept }, buccal: { retention: sideKept } },
          });
          expect(!!sealed.sealed).toBe(top || side);
          expect(kept.retention === 'intact').toBe(topKept === 'intact' && sideKept === 'intact');
          expect(kept.retention === 'lost').toBe(topKept === 'lost' && sideKept === 'lost');
        },
      ),
      { ...SETTINGS, numRuns: 200 },
    );
  });

  const bothSurfaces = {
    36: { ...SEALED, surfaces: { occlusal: { sealed: true }, buccal: { sealed: true } } },
  };

  test.each([
    [{ 16: { code: '0' } }, { form: sealant }, '还有牙位未记录：26、36、46'],
    [{ ...primary, 51: undefined }, { form: fluoride }, '51 牙的记录含有未知的项或值'],
    [{ ...primary, 11: { code: '0' } }, { form: fluoride }, '51 牙的位置已萌出恒牙 11，只记录恒牙'],
    [{ ...primary, 11: { code: '8' } }, { form: fluoride }, undefined],
    [
      { ...primary, 16: SEALED },
      { form: fluoride },
      '16 牙不是未封闭过的无龋目标牙，不能列为适应证',
    ],
    [molars({ code: '0' }, { 19: { code: '0' } }), { form: sealant }, '19 不是 FDI 牙位'],
    [
      molars({ code: '0' }, { 36: { ...SEALED, surfaces: {} } }),
      { form: { ...sealant, buccal: true } },
      '36 牙的记录与其牙面不一致',
    ],
    [
      molars({ code: '0' }, { 36: { code: '6', surfaces: { occlusal: { retention: 'intact' } } } }),
      { form: sealant, first: bothSurfaces },
      '36 牙须为初诊封闭过的每个牙面、且仅为这些牙面记录保留情况',
    ],
  ])('verdict %#', (teeth, context, message) => {
    expect(parseTeeth(teeth, context).problem?.[0]).toBe(message);
  });

  test("of the whole mouth takes a successor in its primary tooth's place", () => {
    const { 71: _shed, ...rest } = primary;
    expect(parseTeeth(rest, { form: fluoride }).problem[0]).toBe('还有牙位未记录：71');
    expect(parseTeeth({ ...rest, 31: { code: '0' } }, { form: fluoride }).problem).toBeUndefined();
  });
});

describe('a case', () => {
  const enrolled = {
    ...newRowValues(caseResource),
    name: '测试',
    gender: 0,
    birthDate: '2018-05-01',
  };
  const examined = {
    ...enrolled,
    consent: 'given',
    consentDate: '2025-10-01',
    examinerId: 1,
    examDate: '2025-10-02',
    operatorId: 1,
    treatmentDate: '2025-10-03',
  };
  const applied = { teeth: primary, fluorideApplied: true, fluorideMethod: 0 };
  const check = (values, context) =>
    checkCase({ ...examined, ...values }, { form: sealant, today: '2025-10-03', ...context });

  test.each([
    [{ ...enrolled, absence: 'leave' }, {}, 1],
    [{ teeth: molars({ code: '0' }), consent: 'refused' }, {}, 3],
    [{ teeth: molars(SEALED, { 16: { code: '0', indicated: true } }) }, {}, 2],
    [
      { teeth: molars({ code: '0', indicated: true, reason: 'noConsent' }), consent: 'refused' },
      {},
      3,
    ],
    [{ teeth: molars({ code: '0', retention: 'lost' }) }, { first: molars(SEALED) }, 2],
    [{ teeth: molars({ code: '1', retention: 'lost' }) }, { first: molars(SEALED) }, 3],
    [
      { teeth: molars(SEALED), consent: 'withdrawn' },
      { before: { ...examined, teeth: molars(SEALED) } },
      3,
    ],
    [{ ...enrolled, contraindications: ['asthma'] }, { form: fluoride }, 1],
    [{ teeth: primary }, { form: fluoride }, 2],
    [{ teeth: primary, contraindications: ['asthma'] }, { form: fluoride }, 3],
    [applied, { form: fluoride }, 3],
  ])('status %#', (values, context, status) => {
    const checked = check(values, context);
    expect([checked.problems, checked.values.status]).toEqual([{}, status]);
  });

  test.each([
    [{ teeth: molars(SEALED), consent: 'unknown' }, {}, 'consent'],
    [
      { teeth: molars(SEALED), consent: 'withdrawn' },
      { before: { ...examined, teeth: { 16: SEALED } } },
      'consent',
    ],
    [
      { teeth: molars(SEALED), consent: 'refused' },
      { before: { ...examined, teeth: molars(SEALED) } },
      'consent',
    ],
    [{ teeth: molars(SEALED), examDate: null }, {}, 'examDate'],
    [{ teeth: molars(SEALED), operatorId: null }, {}, 'operatorId'],
    [{ teeth: molars(SEALED), treatmentDate: '2025-10-01' }, {}, 'treatmentDate'],
    [{ teeth: molars(SEALED), treatmentDate: '2025-10-04' }, {}, 'treatmentDate'],
    [{ teeth: molars(SEALED) }, { notBefore: '2025-10-03' }, 'examDate'],
    [{ teeth: molars(SEALED), fluorideApplied: true, fluorideMethod: 0 }, {}, 'fluorideApplied'],
    [{ ...applied, contraindications: ['ulcer'] }, { form: fluoride }, 'fluorideApplied'],
    [{ ...applied, fluorideMethod: null }, { form: fluoride }, 'fluorideMethod'],
    [
      { teeth: molars(SEALED) },
      {
        form: {
          ...sealant,
          questions: [{ id: 1, text: '问', kind: 'number', options: [], required: true }],
        },
      },
      'answers',
    ],
  ])('refusal %#', (values, context, field) => {
    expect(Object.keys(check(values, context).problems)).toEqual([field]);
  });
});

test('a child turns a year older on the birthday, and not the day before', () => {
  expect(['2025-04-30', '2025-05-01'].map((day) => ageOn(day, '2018-05-01'))).toEqual([6, 7]);
});
