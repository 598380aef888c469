// Searching, sorting and duplicates, for text as people write it.
import { sql } from 'drizzle-orm';
import { describe, expect, test } from 'vitest';
import { pinyinOrder } from '../../../src/config';
import { holdsText } from '../../../src/engine/server/database';
import { importInto } from '../../support/imports';
import { CASES, molars, SEALANT, SEALED, startProgramme } from '../../support/programme';

const { site, root, area, admin, doctor, ningbo, newModel, newCase, exam } = await startProgramme();

const [SCHOOLS, DOCTORS, HOSPITALS] = ['/api/sys/school', '/api/sys/doctor', '/api/sys/hospital'];
const [ours] = await admin.rows(HOSPITALS);
const school = (name, values) => ({ name, type: 2, regionCode: '330106', ...values });
const names = async (client, api, query) => (await client.rows(api, query)).map(({ name }) => name);
const errorsOf = async (client, method, path, body) => {
  const { code, data } = await client.call(method, path, { body });
  expect(code).toBe(409);
  return data.errors;
};

describe('a search', () => {
  test('ignores width, case and invisible marks on either side', async () => {
    const stored = ['晨\u200b曦小学（Ａ区）', '晨曦⼩学(a区)二部'];
    for (const name of [...stored, '晨曦小学A区']) {
      await root.post(SCHOOLS, school(name));
    }
    for (const typed of ['晨曦小学(a区)', '\u202d晨曦小学（Ａ\ufeff区）\u3000']) {
      expect(await names(root, SCHOOLS, { keyword: typed, order: '+id' })).toEqual(stored);
      expect(await names(root, SCHOOLS, { name: typed, order: '+id' })).toEqual(stored);
      expect((await root.get(`${SCHOOLS}/lookup`, { keyword: typed })).total).toBe(2);
    }
    for (const keyword of ['晨.', '晨曦*', '晨|曦', '［晨］', '晨曦＼', '(?i)晨', '^晨']) {
      expect(await names(root, SCHOOLS, { keyword }), keyword).toEqual([]);
    }
    expect(await names(root, SCHOOLS, { keyword: '\u200b' })).toEqual(await names(root, SCHOOLS));
  });

  test('passes over every mark that is invisible', async () => {
    const marks = Array.from({ length: 0xe_1000 }, (_, code) => String.fromCodePoint(code))
      .filter((one) => /\p{Default_Ignorable_Code_Point}/u.test(one))
      .join('');
    const found = holdsText(sql`${`无${marks}形`}::text`, '无形', false);
    expect((await site.db.execute(sql`select where ${found}`)).rows).toHaveLength(1);
  });

  test('finds cases through their index, and by a whole class or batch', async () => {
    const model = await newModel();
    const values = { name: '⽅\u200b旖Ｑ', className: '（１）', batch: 'ＡＢ－１' };
    const { id } = await newCase(model, exam({ ...values, teeth: molars(SEALED) }));
    await newCase(model, { className: '(1)甲' });
    for (const client of [root, admin]) {
      for (const query of [{ keyword: '方旖q' }, { className: '(1)' }, { batch: 'AB-1' }]) {
        expect(await client.rows(CASES, query)).toMatchObject([{ id, ...values }]);
      }
    }
  });
});

describe('names sort by pinyin', () => {
  const SORTED = ['2班', '10班', '阿依', '陈晨', '重庆', '李𠮷', '欧阳', '张三', '重阳', 'Amy'];
  const SHUFFLED = [7, 9, 1, 4, 2, 8, 0, 6, 3, 5].map((at) => SORTED[at]);

  test('in lists, by cursor and through a reference', async () => {
    for (const name of SHUFFLED) {
      const hospital = await root.post(HOSPITALS, { name: `序${name}`, regionCode: '330106' });
      await root.post(SCHOOLS, school(`序${name}`, { hospitalId: hospital.id }));
    }
    const expected = SORTED.map((name) => `序${name}`);
    for (const order of ['+name', '+hospitalId']) {
      expect(await names(root, SCHOOLS, { keyword: '序', order })).toEqual(expected);
    }
    const model = await newModel();
    for (const name of SHUFFLED) {
      await newCase(model, { name, className: name });
    }
    for (const order of ['-name', '-className']) {
      const paged = [];
      for (let cursor = 'start'; cursor;) {
        const query = { modelId: model.id, order, cursor, perPage: 3 };
        const { list, next } = await root.get(`${CASES}/list`, query);
        paged.push(...list.map(({ name }) => name));
        cursor = next;
      }
      expect(paged).toEqual(SORTED.toReversed());
    }
  });

  test.each(['school', 'region'])('in statistics by %s', async (by) => {
    const [{ year }] = await site.query('select max(year) as year from model');
    const query = { modelTypeId: SEALANT, year, yearType: 1, by, order: '+name' };
    const shown = async (more) =>
      (await root.get('/api/fad/statistics', { ...query, ...more })).list.map(({ name }) => name);
    const all = await shown();
    expect(all.length).toBeGreaterThan(3);
    expect(all).toEqual(all.toSorted(pinyinOrder.compare));
    expect(await shown({ order: '-name', page: 2, perPage: 2 })).toEqual(
      all.toReversed().slice(2, 4),
    );
  });
});

describe('a duplicate', () => {
  const EAST = '朝露小学（东校区）';
  const seeEast = `已存在，不能重复。参见学校“${EAST}”（${ours.name}）`;

  test('is refused in any spelling, and names the record', async () => {
    await admin.post(SCHOOLS, school(EAST));
    const west = await admin.post(SCHOOLS, school('朝露小学（西校区）'));
    for (const name of [EAST, '朝露小学(东校区)', '朝露\u200b小学（东校区） \u2060']) {
      expect(await errorsOf(admin, 'POST', SCHOOLS, school(name))).toEqual({ name: seeEast });
      const renaming = { version: 1, name };
      expect(await errorsOf(admin, 'PUT', `${SCHOOLS}/${west.id}`, renaming)).toEqual({
        name: seeEast,
      });
    }
    const respelt = '朝露小学(西校区)';
    expect((await admin.change(SCHOOLS, west.id, { name: respelt })).name).toBe(respelt);
    const elsewhere = await admin.post(
      SCHOOLS,
      school('朝露小学(东校区)', { regionCode: '330102' }),
    );
    const moving = { version: 1, regionCode: '330106' };
    expect(await errorsOf(admin, 'PUT', `${SCHOOLS}/${elsewhere.id}`, moving)).toEqual({
      name: seeEast,
    });
  });

  test('loses a race', async () => {
    const spellings = ['同时(1)', '同时（1）', '同时(１)', '同时（１）', '同\u200b时(1)'];
    const answers = await Promise.all(
      spellings.map((name) => root.call('POST', SCHOOLS, { body: school(name) })),
    );
    expect(answers.filter(({ code }) => code === 409)).toHaveLength(4);
    expect(await names(root, SCHOOLS, { keyword: '同时' })).toHaveLength(1);
  });

  test('that a site holds already can be edited and imported, each row by its own spelling', async () => {
    const pair = [
      await area.post(HOSPITALS, { name: '旧院（北）', regionCode: '330106' }),
      await area.post(HOSPITALS, { name: '旧院', regionCode: '330106' }),
    ];
    await site.query(`update hospital set name = '旧院(北)' where id = ${pair[1].id}`);
    for (const { id } of pair) {
      const { name } = await area.get(`${HOSPITALS}/${id}`);
      expect((await area.change(HOSPITALS, id, { name, address: '北路' })).address).toBe('北路');
    }
    const head = ['学校名称', '学校类型', '所在地区', '负责医院'];
    const { faults } = await importInto(area, SCHOOLS, [
      head,
      ['旧校', '小学', '西湖区', '旧院(北)'],
      ['旧校', '小学', '西湖区', `旧院(北)（#${pair[1].id}）`],
    ]);
    expect(faults).toEqual([expect.stringContaining(`旧院（北）（#${pair[0].id}）`)]);
    expect(await area.rows(SCHOOLS, { keyword: '旧校' })).toMatchObject([
      { hospitalId: pair[1].id },
    ]);
    const again = await importInto(area, SCHOOLS, [
      head,
      ['朝露小学(东校区)', '小学', '西湖区', ours.name],
    ]);
    expect(again.outcomes).toEqual(['unchanged']);
  });

  test('names an account of either kind, but none beyond the scope', async () => {
    const [theirs] = await ningbo.rows(DOCTORS);
    const [colleague, self] = [await doctor.get('/user'), await admin.get('/user')];
    const [{ id, version }] = (await admin.rows(DOCTORS)).filter((row) => row.id !== colleague.id);
    const taking = async (client, { phone }) =>
      (await errorsOf(client, 'PUT', `${DOCTORS}/${id}`, { version, phone })).phone;
    expect(await taking(admin, colleague)).toContain(`参见医生“${colleague.name}”`);
    expect(await taking(root, self)).toContain(`“${self.name}”`);
    expect(await taking(admin, theirs)).toBe('已存在，不能重复');
  });

  test('names the case that has the ID number, only to those who may read it', async () => {
    const model = await newModel();
    const { id, name } = await newCase(model);
    const { idCard, gender, birthDate } = await admin.get(`${CASES}/${id}`);
    const copy = { name: '冒名', idCard, gender, birthDate, grade: 2, className: '1' };
    const enrolling = async (client) =>
      errorsOf(client, 'POST', CASES, { ...copy, modelId: (await newModel({}, client)).id });
    expect((await enrolling(admin)).idCard).toContain(`参见个案“${name}”（${model.name}）`);
    expect((await enrolling(ningbo)).idCard).toBe('该身份证号本年度已登记为另一姓名，请核对');
  });

  test('is seen in a child whose name has an invisible mark', async () => {
    const model = await newModel();
    const child = {
      idCard: null,
      gender: 1,
      birthDate: '2013-02-03',
      guardianPhone: null,
      className: '1',
    };
    await newCase(model, { ...child, name: '隐\u200b名' });
    await expect(newCase(model, { ...child, name: '隐名' })).rejects.toThrow('已在名单中。参见');
  });

  test('names the quota', async () => {
    const quota = { hospitalId: ours.id, modelTypeId: SEALANT, year: 2019, amount: 10 };
    const { name } = await area.post('/api/fad/quota', quota);
    expect((await errorsOf(area, 'POST', '/api/fad/quota', quota)).year).toContain(`“${name}”`);
  });
});
