import assert from 'node:assert/strict';
import { childNumbered, rosterCsv, uploadRoster } from '../test/support/children';
import { workbook } from '../test/support/workbooks';

const CLASS_SIZE = 50;

/** Times one upload, from sending the file to the answer that follows the commit. */
export async function timeImport(admin, { count, format, year, endDate = `${year}-10-09` }) {
  const [school] = await admin.rows('/api/sys/school', { type: 2 });
  const doctors = await admin.rows('/api/sys/doctor');
  const model = await admin.post('/api/fad/model', {
    modelTypeId: 1,
    year,
    schoolId: school.id,
    startDate: `${year}-10-01`,
    endDate,
    doctorIds: doctors.map(({ id }) => id),
  });
  const text = rosterCsv(
    Array.from({ length: count }, (_, serial) => {
      const group = Math.floor(serial / CLASS_SIZE);
      return childNumbered(serial, {
        grade: 1 + (group % 6),
        className: String(1 + Math.floor(group / 6)),
      });
    }),
  );
  const file =
    format === 'csv'
      ? text
      : await workbook({ 名单: text.split('\n').map((line) => line.split(',')) });

  const start = performance.now();
  const { message } = await uploadRoster(admin, file, { modelId: model.id }, `名单.${format}`);
  const milliseconds = performance.now() - start;
  assert.equal(
    (await admin.get('/api/fad/diagnose/list', { modelId: model.id })).total,
    count,
    message,
  );
  return { model, milliseconds };
}
