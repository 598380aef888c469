import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { teethAlike } from '../../../src/dental/describe';
import { buildReport } from '../../../src/dental/report';
import {
  aftercareHeading,
  reportAdvice,
  reportHeadline,
  reportSummary,
} from '../../../src/dental/reportWords';
import { toothCell } from '../../../src/dental/toothCell';

const SEALED = { code: '0', indicated: true, sealed: true };
const FLUORIDE = { form: { programme: 2, wholeMouth: true }, teeth: { 55: { code: 'A' } } };

function report(values = {}) {
  const row = {
    name: '林小满',
    idCard: '330199201803070011',
    guardianPhone: '12800001234',
    birthDate: '2018-03-07',
    examDate: '2026-03-06',
    note: '仅供医生参考',
    status: 3,
    sittingOperatorIds: [],
    yearType: 1,
    form: { programme: 1, wholeMouth: false },
    teeth: { 16: SEALED },
    contraindications: [],
    pathogenIds: [],
    names: {},
    ...values,
  };
  const pathogens = [
    { id: 1, name: '常吃甜食', advice: '少吃糖。' },
    { id: 2, name: '菌斑较多', advice: '好好刷牙。' },
    { id: 3, name: '牙列不齐', advice: null },
  ];
  return buildReport(row as never, {
    aftercare: '当天别吃黏食',
    revisitMonths: 3,
    hospitalTelephone: null,
    pathogens,
  });
}

const chinese = (labels) => labels.map(([zh]) => zh);

describe('a report', () => {
  test('gives the age at the exam, and no ID number, birth date, phone or staff note', () => {
    expect(report()).toMatchObject({ age: 7, idCard: '3301**************', interim: false });
    expect(JSON.stringify(report())).not.toMatch(/2018|12800001234|仅供医生/);
    expect(report({ status: 2 }).interim).toBe(true);
  });

  test.each([
    [{}, 'good', '检查过的牙没有发现蛀牙'],
    [FLUORIDE, 'good', '没有发现蛀牙'],
    [
      { ...FLUORIDE, teeth: { 55: { code: 'D' }, 14: { code: '9' } } },
      'good',
      '检查过的牙没有发现蛀牙',
    ],
    [
      { teeth: { 16: { code: '8' }, 26: { code: '9' } } },
      'plain',
      '要查的牙还没长出，或本次未能检查',
    ],
    [
      { teeth: { 16: { code: '2' }, 55: { code: 'B' }, 65: { code: 'D' } } },
      'attention',
      '发现 2 颗蛀牙，请尽快就诊',
    ],
  ])('claims only what was looked at: %j', (values, tone, text) => {
    expect(reportHeadline(report(values))).toEqual({ tone, text: [text, expect.any(String)] });
  });

  test('tells sealed, waiting and declined teeth apart, by name', () => {
    const due = { code: '0', indicated: true };
    const teeth = {
      16: SEALED,
      26: due,
      36: { ...due, reason: 'uncooperative' },
      46: { code: '1' },
    };
    expect(chinese(reportSummary(report({ teeth })))).toEqual([
      '1 颗牙有蛀牙（龋齿）：右下第一恒磨牙（46）。',
      '1 颗牙本次做了窝沟封闭：右上第一恒磨牙（16）。',
      '1 颗牙适合封闭，还没有做：左上第一恒磨牙（26）。',
      '1 颗牙适合封闭，但本次未做（不配合）：左下第一恒磨牙（36）。',
    ]);
  });

  test('of a revisit tells of a loss as well as of its repair', () => {
    const teeth = {
      16: { code: '6', retention: 'intact' },
      26: { code: '0', retention: 'lost', resealed: true },
    };
    expect(reportSummary(report({ teeth, yearType: 2 })).map(([, en]) => en)).toEqual([
      '1 tooth with the sealant intact: upper right first molar (16).',
      '1 tooth with the sealant lost: upper left first molar (26).',
      '1 tooth sealed again: upper left first molar (26).',
    ]);
  });

  test.each([
    [{ fluorideApplied: true, fluorideMethod: 0 }, '本次已涂氟（氟化泡沫）。'],
    [{ contraindications: ['asthma', 'ulcer'] }, '本次未涂氟（哮喘、口腔溃疡）。'],
    [{ fluorideReason: 'noConsent' }, '本次未涂氟（家长未同意）。'],
    [{ status: 2 }, '还没有涂氟。'],
  ])('says whether fluoride was applied, or why not: %j', (values, sentence) => {
    expect(chinese(reportSummary(report({ ...FLUORIDE, ...values })))).toEqual([sentence]);
  });

  test.each([
    ['refused', '家长未同意'],
    ['withdrawn', '家长已撤回同意'],
  ])('promises no treatment once consent is %s, and says how to ask for it', (consent, why) => {
    const sealant = report({ consent, teeth: { 26: { code: '0', indicated: true } } });
    const fluoride = report({ ...FLUORIDE, consent });
    expect(chinese([sealant, fluoride].flatMap(reportSummary))).toEqual([
      `1 颗牙适合封闭，但不会做（${why}）：左上第一恒磨牙（26）。`,
      `本次未涂氟（${why}）。`,
    ]);
    expect(teethAlike(sealant.teeth)[0][0]).toBe('26：无龋，未封闭（家长未同意）');
    expect(aftercareHeading(sealant)).toBeUndefined();
    expect(chinese(reportAdvice({ ...fluoride, fluorideApplied: true }))).toEqual([
      expect.stringMatching(/不会再为孩子安排涂氟。如改变主意/),
      '请每半年带孩子做一次口腔检查。',
    ]);
  });

  test.each([
    ['A123', 'A***'],
    ['E12345678', 'E1*******'],
    ['H1234567800', 'H1*********'],
    ['810000201803070011', '8100**************'],
  ])('shows at most a quarter of the document number %s', (documentNumber, shown) => {
    expect(report({ documentNumber }).documentNumber).toBe(shown);
  });

  test('advises on the ticked pathogens only, and on a revisit only after a treatment', () => {
    expect(chinese(reportAdvice(report({ pathogenIds: [1, 3] })))).toEqual([
      '常吃甜食：少吃糖。',
      '请留意：牙列不齐。',
      '约 3 个月后复查封闭剂是否还在。',
    ]);
    const untreated = {
      ...report({ teeth: { 16: { code: '1' } } }),
      hospitalName: '甲医院',
      campus: { name: '东院', address: '乙路1号', telephone: '0571-5550100' },
    };
    expect(chinese(reportAdvice(untreated))).toEqual([
      expect.stringContaining('到口腔科治疗'),
      '可到 甲医院 东院 就诊，地址：乙路1号，电话：0571-5550100。也可就近治疗。',
      '请每半年带孩子做一次口腔检查。',
    ]);
    expect(chinese([report(), untreated].map(aftercareHeading))).toEqual([
      '注意事项',
      '以后接受治疗时的注意事项',
    ]);
  });
});

describe("a tooth's cell in an export", () => {
  test('has one phrase for each fact', () => {
    const surfaces = { occlusal: { retention: 'intact' }, buccal: { retention: 'lost' } } as const;
    expect(toothCell(36, { code: '6', retention: 'partlyLost', resealed: true, surfaces })[0]).toBe(
      '已有封闭剂；保留：部分脱落；已重新封闭；咬合面：保留：完好；颊沟：保留：全部脱落',
    );
    expect(toothCell(16, SEALED)).toEqual(['无龋；适应证；已封闭', 'Sound; Indicated; Sealed']);
    expect(toothCell(16, undefined)).toEqual(['', '']);
  });

  test('is never the same for two different records, in either language', () => {
    const yes = fc.constant(true);
    const retention = fc.constantFrom('intact', 'partlyLost', 'lost');
    const surface = fc.oneof(fc.record({ sealed: yes }), fc.record({ retention }));
    const tooth = fc.record(
      {
        code: fc.constantFrom(...'0123456789'.split('')),
        indicated: yes,
        sealed: yes,
        retention,
        resealed: yes,
        reason: fc.constantFrom('uncooperative', 'noConsent', 'absent', 'other'),
        surfaces: fc.oneof(
          fc.record({ occlusal: surface }),
          fc.record({ buccal: surface }),
          fc.record({ occlusal: surface, buccal: surface }),
        ),
      },
      { requiredKeys: ['code'] },
    );
    const teeth = fc.sample(tooth, { seed: 20_260_901, numRuns: 5000 });
    const distinct = (wordsOf) => new Set(teeth.map(wordsOf)).size;
    const records = distinct((each) => JSON.stringify(each));
    expect(records).toBeGreaterThan(1000);
    expect([0, 1].map((language) => distinct((each) => toothCell(36, each)[language]))).toEqual([
      records,
      records,
    ]);
  });
});

test('teeth of which the same is true share a line, in the order of the chart', () => {
  expect(teethAlike({ 16: { code: '1' }, 26: { code: '0' }, 36: { code: '1' } })).toEqual([
    ['16、36：龋', '16, 36: Caries'],
    ['26：无龋', '26: Sound'],
  ]);
});
