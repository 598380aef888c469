import { describe, expect, test } from 'vitest';
import { outlinesIn, outlinesUnder } from '../../../../src/config/outlines';
import { countsFrom } from '../../../../src/dental/counts';
import {
  applyChange,
  readAddress,
  selectionAddress,
} from '../../../../src/features/statistics/web/address';
import { monthsOver } from '../../../../src/features/statistics/web/chartOptions';
import { addressBelow, backTo, drillSteps } from '../../../../src/features/statistics/web/drill';
import { formatValue, quotaFigures } from '../../../../src/features/statistics/web/figures';
import { comparisonLayout, roundLayout } from '../../../../src/features/statistics/web/layouts';
import { completionText } from '../../../../src/features/statistics/web/quotaExtension';
import { views } from '../../../../src/features/statistics/web/views';
import { squares } from '../../../support/map';

const viewAt = (path) => views.find((view) => view.path === path);

function opened(address, territory = '330100') {
  const { pathname, search } = new URL(address, 'http://localhost');
  const view = viewAt(pathname);
  return { view, ...readAddress(view, search, { modelTypes: [{ id: 4 }, { id: 7 }], territory }) };
}

describe('the address', () => {
  test("starts at the user's territory, and comes back as it was written", () => {
    expect(opened('/wgfb/second').selection).toMatchObject({
      modelTypeId: 4,
      yearType: 2,
      regionCode: '330100',
      by: 'region',
    });
    const { selection, ignored } = opened(
      '/statistics/model?modelTypeId=7&year=2025&yearType=2&modelId=9&schoolId=none&approvedOnly=true&page=3',
    );
    expect(ignored).toEqual([]);
    expect(selection).toMatchObject({ modelTypeId: 7, year: 2025, yearType: 2, modelId: 9 });
    expect(opened(selectionAddress('/statistics/model', selection)).selection).toEqual(selection);
  });

  test.each([
    ['modelTypeId=5', 'Model type'],
    ['year=25', 'Year'],
    ['yearType=2', 'Round'],
    ['regionCode=330200', 'Region'],
    ['schoolId=99999999999', 'School'],
    ['dateFrom=2025-02-30', 'From'],
  ])('names %s as ignored', (search, label) => {
    const { selection, ignored } = opened(`/wgfb/first?${search}`);
    expect(ignored.map(([, en]) => en)).toEqual([label]);
    expect(selection).toEqual(opened('/wgfb/first').selection);
  });

  test.each(['/statistics/model?modelId=9', '/statistics/hospital?hospitalId=3'])(
    "%s takes a hospital's work beyond the territory too, as its warning does",
    (address) => {
      const { selection } = opened(address);
      expect(selection.regionCode).toBeUndefined();
      expect(drillSteps(selection, '330100')[0].id).toBe('330100');
      expect(opened(`${address}&regionCode=330100`).selection.regionCode).toBe('330100');
    },
  );

  test('keeps the order only while the columns stay', () => {
    const { view, selection } = opened('/statistics/model?order=-sealingRate.1&page=2');
    expect(applyChange(view, selection, { year: 2024 })).toMatchObject({
      order: '-sealingRate.1',
      page: 1,
    });
    expect(applyChange(view, selection, { by: 'doctor' }).order).toBeUndefined();
  });
});

describe('drilling', () => {
  test.each([
    ['/wgfb/first', '330106', '/wgfb/first', { regionCode: '330106', by: 'school' }],
    ['/wgfb/first?by=school', 'none', '/wgfb/first', { schoolId: 'none', by: 'model' }],
    ['/tufu/group', '330106', '/tufu/first', { regionCode: '330106', by: 'school' }],
    ['/statistics/hospital', 3, '/statistics/hospital', { hospitalId: 3, by: 'doctor' }],
    ['/statistics/model?by=doctor', 8, '/statistics/model', { doctorId: 8, by: 'model' }],
  ])('from %s into %s', (from, id, path, expected) => {
    const { view, selection } = opened(from);
    const below = opened(addressBelow(view, selection, { id }));
    expect(below.view.path).toBe(path);
    expect(below.selection).toMatchObject(expected);
  });

  test('a step back drops what is narrower, and shows the rows it was chosen from', () => {
    const { view, selection } = opened('/wgfb/first?regionCode=330106&schoolId=5&modelId=6');
    const steps = drillSteps(selection, '330100');
    expect(steps.map(({ id }) => id)).toEqual(['330100', '330106', 5, 6]);
    expect(applyChange(view, selection, backTo(view, steps[1], steps[2]))).toEqual(
      opened('/wgfb/first?regionCode=330106').selection,
    );
  });
});

describe('figures', () => {
  const facts = (programme) => ({ programme, targets: {}, wholeMouth: programme === 2 });
  const figuresIn = ({ sections }) => sections.flatMap(({ figures }) => figures);
  const counts = (values) => countsFrom((name) => values[name] ?? 0);

  test("a doctor has no rate of the roster, or of another doctor's findings", () => {
    const keys = figuresIn(roundLayout(2, facts(1), true)).map(({ key }) => key);
    expect(keys).toEqual(expect.arrayContaining(['examined.2', 'intactRate.2']));
    expect(keys.filter((key) => /^(enrolled|examRate|consented)/.test(key))).toEqual([]);
    expect(figuresIn(roundLayout(1, facts(1), true)).map(({ key }) => key)).not.toContain(
      'sealingRate.1',
    );
  });

  test('fluoride gives applications apart from children, unless a start date hides first rounds', () => {
    const rounds = {
      1: counts({ fluorideChildren: 10 }),
      2: counts({ fluorideChildren: 9, bothRoundsChildren: 7 }),
    };
    const year = (filter) =>
      comparisonLayout(filter, facts(2), false).sections[0].figures.map(({ read }) =>
        formatValue(read({ rounds })),
      );
    expect(year({})).toEqual(['19', '12', '7']);
    expect(year({ dateFrom: '2026-03-01' })).toEqual(['19', '7']);
  });

  test('caries figures say which teeth they are of', () => {
    const { sections } = roundLayout(1, facts(2), false);
    const caries = sections.find(({ label }) => label[0] === '龋病（全口乳牙）');
    expect(caries.figures.map(({ label }) => label[1])).toContain('Mean dmft');
  });

  test('months run on without gaps, unless a stray one lies decades off', () => {
    expect(monthsOver(['2026-02', '2025-11'])).toEqual([
      '2025-11',
      '2025-12',
      '2026-01',
      '2026-02',
    ]);
    expect(monthsOver(['2026-02', '1026-02'])).toEqual(['1026-02', '2026-02']);
    expect(monthsOver([])).toEqual([]);
  });
});

test('a map shows the regions one level down, and the country also its uncoded features', () => {
  const outlines = outlinesIn(
    squares({ adcode: 330000 }, { adcode: '100000_JD' }, { code: '330100' }, { code: '330106' }),
  );
  const codesUnder = (region) => outlinesUnder(outlines, region).map(({ code }) => code);
  expect([undefined, '330000', '330100', '330200'].map(codesUnder)).toEqual([
    ['330000', null],
    ['330100'],
    ['330106'],
    [],
  ]);
});

test('a map with replaced codes, or with the counties of 重庆 apart, is still drawn', () => {
  const outlines = outlinesIn(
    squares(...['441912', '500100', '500200', '500101', '500229'].map((code) => ({ code }))),
  );
  const codesUnder = (region) =>
    outlinesUnder(outlines, region, { 441912: '441900121' }).map(({ code }) => code);
  expect(['441900', '500000', '500100', '500200'].map(codesUnder)).toEqual([
    ['441900121'],
    ['500100', '500100'],
    ['500101', '500229'],
    ['500229'],
  ]);
});

test('completion reads the same on the quota list, on Home and in statistics', () => {
  const inStatistics = formatValue(quotaFigures(1)[2].read({ quota: { done: 2, quota: 3 } }));
  expect([completionText({ done: 2, amount: 3 }), inStatistics]).toEqual(['66.67%', '66.67%']);
});
