// Synthetic work at the size of a province, for benchmarks.
import { eq, max, sql } from 'drizzle-orm';
import { schoolYearOf, today } from '@/config';
import { regionTree } from '@/config/regions';
import { Programme } from '@/dental/form';
import type { Resource, RowOf } from '@/engine/core/resource';
import { columnOf, tableOf } from '@/engine/server/database';
import {
  addMany,
  create,
  createMany,
  inTransaction,
  readAll,
  type Context,
} from '@/engine/server/gateway';
import { OperatorError } from '@/engine/server/runtime/installation';
import { campus } from '@/resources/campus';
import { caseResource } from '@/resources/case';
import { doctor } from '@/resources/doctor';
import { hospital } from '@/resources/hospital';
import { modelType } from '@/resources/modelType';
import { quota } from '@/resources/quota';
import { school } from '@/resources/school';
import { seeded } from '../demo/exams';
import { demoPhone, giveDemoPassword, person, schoolWord } from '../demo/people';
import { addSchoolYear } from './visits';

const PROVINCE = '330000';
const DOCTORS = 8;
const SCHOOLS_OF_EACH_TYPE = 10;
/** Above the demo's own phone numbers. */
const FIRST_PHONE = 90_000_000;

const districts = regionTree(PROVINCE)
  .flatMap(({ children }) => children)
  .flatMap(({ children }) => children);

export interface Team {
  readonly hospitalId: number;
  readonly campusId: number;
  readonly doctorIds: readonly number[];
  readonly schools: readonly RowOf<typeof school>[];
}

/** Numbering goes on from here, so that seeding twice repeats no name, phone or child. */
async function highestId({ db }: Context, resource: Resource): Promise<number> {
  const [row] = await db.select({ id: max(columnOf(resource, 'id')) }).from(tableOf(resource));
  return Number(row?.id ?? 0);
}

/** A hospital with its doctors and schools, in the next of a province's districts. */
async function addTeam(context: Context): Promise<Team> {
  const serial = await highestId(context, hospital);
  // A stride that is prime to the count visits every district, and many cities early.
  const district = districts[(serial * 101) % districts.length];
  const { id: hospitalId, regionCode } = await create(context, hospital, {
    name: `${district?.name}第${serial}口腔医院`,
    regionCode: district?.code,
    editions: ['government'],
  });
  const [main] = await readAll(context, campus, eq(columnOf(campus, 'hospitalId'), hospitalId));
  const doctorIds = await addMany(
    // Without the hook that would give each a one-time password.
    { ...context, behaviours: {} },
    doctor,
    Array.from({ length: DOCTORS }, (_, index) => ({
      ...person(serial * DOCTORS + index),
      phone: demoPhone(FIRST_PHONE + serial * DOCTORS + index),
      departmentId: main?.defaultDepartmentId,
      level: index % 5,
    })),
  );
  await giveDemoPassword(context, doctorIds);
  const schools = await createMany(
    context,
    school,
    Array.from({ length: SCHOOLS_OF_EACH_TYPE * 2 }, (_, index) => ({
      name: `${district?.name}${schoolWord(serial)}第${1 + (index >> 1)}${index % 2 ? '幼儿园' : '小学'}`,
      type: index % 2 ? 1 : 2,
      regionCode,
      hospitalId,
    })),
  );
  return { hospitalId, campusId: main?.id ?? 0, doctorIds, schools };
}

/** Above the serial numbers of the demo's own children. */
const FIRST_SERIAL = 100_000;

const QUOTAS = { [Programme.sealant]: 4000, [Programme.fluoride]: 1500 };

/** One hospital and its work in the last two school years. Gives the number of cases added. */
async function addHospital(context: Context, room: number): Promise<number> {
  const serial = FIRST_SERIAL + (await highestId(context, caseResource));
  const random = seeded(1 + serial);
  const team = await addTeam(context);
  const { hospitalId, schools } = team;
  const types = await readAll(context, modelType);
  const years = [1, 2].map((back) => schoolYearOf(today()) - back);
  let added = 0;
  for (const year of years) {
    for (const programme of [Programme.sealant, Programme.fluoride]) {
      const type = types.find((each) => each.type === programme);
      if (!type) {
        throw new OperatorError('Seeding needs a sealant model type and a fluoride one.');
      }
      const owner = { hospitalId, modelTypeId: type.id, edition: 'government' };
      await addMany(context, quota, [
        { ...owner, regionCode: schools[0]?.regionCode, year, amount: QUOTAS[programme] },
      ]);
      const schoolType = programme === Programme.sealant ? 2 : 1;
      for (const served of schools.filter((each) => each.type === schoolType)) {
        if (added < room) {
          const place = { serial: serial + added, room: room - added };
          added += await addSchoolYear({
            context,
            random,
            team,
            school: served,
            type,
            year,
            ...place,
          });
        }
      }
    }
  }
  return added;
}

/** Adds exactly `count` cases. Each hospital is one transaction, so stopping midway leaves sound data. */
export async function seed(
  context: Context,
  count: number,
  onProgress: (added: number) => void,
): Promise<void> {
  let added = 0;
  while (added < count) {
    const room = count - added;
    added += await inTransaction(context, (inner) => addHospital(inner, room));
    onProgress(added);
  }
  await context.db.execute(sql`vacuum analyze`);
}
