// Which of 0.1.0's cases and bookings become one child's.
import { expect, test } from 'vitest';
import { migrate, migrateUpTo } from '../../../../src/engine/server/database/migrate';
import { inDatabase } from '../../../support/backups';
import { locationForTest } from '../../../support/site';

const AUTHORS = { created_by: '系统', updated_by: '系统', edition: 'government', hospital_id: 1 };
const CASE = {
  ...AUTHORS,
  model_id: 1,
  model_type_id: 1,
  year: 2020,
  year_type: 1,
  school_id: 1,
  gender: 0,
  birth_date: '2012-01-01',
  grade: 2,
  class_name: '1',
  consent: 'given',
  status: 1,
  verify: 0,
  follow_up: 2,
  sealed_teeth: 0,
};
const BOOKING = {
  ...AUTHORS,
  campus_id: 1,
  date: '2020-10-01',
  half_day: 1,
  status: 1,
  guardian_phone: '12800000101',
};
const NEXT_YEAR = { year: 2021, grade: 3 };
const SEALED = { code: '0', indicated: true, sealed: true };

/** Each row starts with a letter for the child whose it must become. Ids count from 1. */
const CASES = [
  ['a', { name: '甲', id_card: '1' }],
  ['a', { name: '甲改', year_type: 2, first_case_id: 1 }],
  ['a', { name: '甲', id_card: '1', year: 2023, school_id: 2 }],
  ['a', { name: '甲', model_type_id: 2 }],
  ['b', { name: '同号', id_card: '1', year: 2022 }],
  ['c', { name: '甲', id_card: '1', edition: 'business' }],
  ['d', { name: '乙', guardian_phone: '12800000101' }],
  ['d', { name: '乙', ...NEXT_YEAR }],
  ['e', { name: '乙', class_name: '2' }],
  ['f', { name: '重复' }],
  ['g', { name: '重复', model_id: 2 }],
  ['h', { name: '丙', guardian_phone: '12800000102' }],
  ['i', { name: '丙', guardian_phone: '12800000103', ...NEXT_YEAR }],
  ['j', { name: '已删除身份信息', erased_at: '2021-01-01' }],
  ['k', { name: '丁', year_type: 2, first_case_id: 14 }],
  [
    'l',
    {
      name: '已封',
      operator_id: 7,
      treatment_date: '2020-10-02',
      consent: 'withdrawn',
      status: 2,
      teeth: JSON.stringify({ 16: SEALED, 26: { code: '0', indicated: true } }),
    },
  ],
];
const BOOKINGS = [
  ['a', { name: '甲小名', case_id: 1 }],
  ['d', { name: '乙' }],
  ['m', { name: '戊' }],
  ['m', { name: '戊' }],
  ['n', { name: '戊', guardian_phone: '12800000104' }],
];

function insert(table, values) {
  return `insert into ${table} (${Object.keys(values).join()}) values ('${Object.values(values).join("','")}');`;
}

test('joins only what is surely one child, and stamps the treated teeth', async () => {
  const { options } = await locationForTest({ empty: true });
  await inDatabase(options, async (query, db) => {
    await migrateUpTo(db, 3);
    // The rows' models, schools and doctors play no part.
    await query(`do $$ declare key record; begin
      for key in select conrelid::regclass as owner, conname from pg_constraint
        where contype = 'f' and conrelid::regclass::text in ('diagnose', 'appoint')
      loop execute format('alter table %s drop constraint %I', key.owner, key.conname); end loop;
      ${CASES.map(([, row]) => insert('diagnose', { ...CASE, ...row })).join('')}
      ${BOOKINGS.map(([, row]) => insert('appoint', { ...BOOKING, ...row })).join('')}
      ${insert('audit', { actor: '系统', resource: 'diagnose', row_id: 1, action: 'update', at: '2099-01-01', changes: '{"name": "changed"}' })}
    end $$`);
    await migrate(db);

    const rows = [
      ...(await query('select * from diagnose order by id')),
      ...(await query('select * from appoint order by id')),
    ];
    const childIds = [...new Set(rows.map((row) => row.child_id))];
    expect(rows.map((row) => 'abcdefghijklmnopqrstuvwxyz'[childIds.indexOf(row.child_id)])).toEqual(
      [...CASES, ...BOOKINGS].map(([letter]) => letter),
    );
    expect(await query('select count(*)::int from child')).toEqual([{ count: childIds.length }]);
    // The first visit's name was corrected after its revisit was made.
    expect(rows[1].name).toBe('甲');
    const { teeth, status, version } = rows[CASES.length - 1];
    expect([status, version]).toEqual([3, 1]);
    expect(teeth).toEqual({
      16: { ...SEALED, operatorId: 7, treatedOn: '2020-10-02' },
      26: { code: '0', indicated: true },
    });
  });
});
