// Whatever a file holds, the roster reader refuses it with a reason or gives valid children.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { validate } from '../../../../src/engine/core/record';
import { Refusal } from '../../../../src/engine/server/refusal';
import { readSheets } from '../../../../src/engine/server/spreadsheet/readSheets';
import { findChildren } from '../../../../src/features/visits/server/roster/reading';
import { caseResource } from '../../../../src/resources/case';
import { childNumbered } from '../../../support/children';
import { damage, damaged, fuzz, FUZZING } from '../../../support/fuzz';
import { csv, samplePath, SAMPLES } from '../../../support/workbooks';

const PLAIN_WORDS = [expect.stringMatching(/\p{Script=Han}/u), expect.stringMatching(/\w/)];
const FIELDS = ['name', 'gender', 'birthDate', 'idCard', 'grade', 'className', 'guardianPhone'];
const only = (values) => Object.fromEntries(FIELDS.map((name) => [name, values[name]]));

/** Gives the number of children, so that a test can tell that its files get far enough. */
async function expectSound(bytes, options) {
  let reading;
  try {
    reading = findChildren(await readSheets(bytes), options);
  } catch (error) {
    if (!(error instanceof Refusal)) {
      throw error;
    }
    reading = { children: [], problems: [{ message: error.reason }] };
  }
  const { children, problems } = reading;
  for (const { message } of problems) {
    expect(message).toEqual(PLAIN_WORDS);
  }
  for (const child of [...children, ...problems.flatMap((each) => each.withoutIdCard ?? [])]) {
    expect(
      validate(only(caseResource.fields), only(child)).problems,
      JSON.stringify(child),
    ).toEqual({});
  }
  return children.length;
}

async function expectAllSound(runs, files, options) {
  let children = 0;
  await fuzz(runs, files, async (bytes) => {
    children += await expectSound(bytes, options);
  });
  expect(children).toBeGreaterThan(0);
}

// One of each format and of each layout. The other samples differ from these only in their values.
const FUZZED =
  `clean.csv excel-chinese-windows.csv student-register.xls mhtml.xls html-numeric-entities.xls
  damaged-ids.xlsx kindergarten.xlsx sheet-per-class.xlsx title-and-footer.xlsx
  two-classes-side-by-side.xlsx`.split(/\s+/);

const samples = FUZZED.map((name) => ({
  name,
  options: { schoolType: SAMPLES[name].schoolType, year: SAMPLES[name].year },
  bytes: readFileSync(samplePath(name)),
}));

test.each(samples)('$name with damaged bytes', FUZZING, ({ bytes, options }) =>
  expectAllSound(
    40,
    damage().map((changes) => damaged(bytes, changes)),
    options,
  ),
);

const MARKUP = fc.oneof(
  fc.constantFrom('<', '>', '"', '/', '&', '-', '0', '99', '1e308', 'XFD', '&#0;', '&#xD800;'),
  fc.constantFrom('_x0000_', '_xD842_', ' t="e"', ' t="d"', ' t="b"', ' s="1"', '</row>', '</c>'),
  fc.string({ maxLength: 3 }),
);

test.each(samples.filter(({ name }) => name.endsWith('.xlsx')))(
  '$name with damaged XML in a sound zip',
  FUZZING,
  ({ bytes, options }) => {
    const parts = unzipSync(bytes);
    const read = Object.keys(parts).filter((name) => /^xl\/(?!theme).*\.xml/.test(name));
    const files = fc
      .tuple(fc.constantFrom(...read), damage(MARKUP))
      .map(([name, changes]) =>
        zipSync({ ...parts, [name]: damaged(parts[name], changes) }, { level: 0 }),
      );
    return expectAllSound(40, files, options);
  },
);

test('half a character, in any text of a roster', async () => {
  const { bytes, options } = samples.find(({ name }) => name === 'kindergarten.xlsx');
  const parts = unzipSync(bytes);
  const xml = Buffer.from(parts['xl/worksheets/sheet1.xml']).toString();
  const ends = [...xml.matchAll(/<\/t>/g)];
  expect(ends.length).toBeGreaterThan(10);
  for (const { index } of ends) {
    const halved = Buffer.from(`${xml.slice(0, index)}_xD842_${xml.slice(index)}`);
    await expectSound(zipSync({ ...parts, 'xl/worksheets/sheet1.xml': halved }), options);
  }
});

test('a generated grid', FUZZING, () => {
  const stray = fc.oneof(
    fc.constantFrom(
      '',
      '合计',
      '姓名',
      '班级',
      '三年级2班',
      '大班',
      '0',
      '43344',
      '2018/2/30',
      '"',
    ),
    fc.string({ unit: 'binary', maxLength: 8 }),
    fc.string({
      unit: fc.constantFrom(...'一二十〇年级班月日()·.-/ 0129Xx'.split('')),
      size: 'small',
    }),
    fc.string({ unit: fc.constantFrom(...'张9 '.split('')), minLength: 45, maxLength: 300 }),
    fc.double().map(String),
  );
  const mostly = (usual) => fc.oneof({ weight: 5, arbitrary: fc.constant(usual) }, stray);
  const headings = ['姓名', '性别', '出生日期', '身份证号', '年级', '班级', '家长电话'];
  const rowOf = (serial) => {
    const child = childNumbered(serial, {}, 2018);
    return Object.values(only({ ...child, gender: '男女'[child.gender] }));
  };
  const rows = [headings, ...[1, 2, 2, 361].map(rowOf)].map((row) => fc.tuple(...row.map(mostly)));
  const files = fc
    .tuple(
      fc.array(fc.array(stray, { maxLength: 3 }), { maxLength: 2 }),
      fc.tuple(...rows),
      fc.array(fc.nat(headings.length - 1), { maxLength: 3 }),
      fc.constantFrom(',', '\t', ';'),
    )
    .map(([titles, table, repeated, separator]) => {
      const wide = table.map((row) => [...row, ...repeated.map((column) => row[column])]);
      return csv([...titles, ...wide], separator);
    });
  return expectAllSound(100, files, { schoolType: 2, year: 2026 });
});
