// Hospitals of one size, each with its doctors and schools, spread over a province's districts.
import { eq, max } from 'drizzle-orm';
import { regionTree } from '../../config/regions';
import type { Resource, RowOf } from '../../engine/core/resource';
import { columnOf, tableOf } from '../../engine/server/database/tables';
import { addMany, create, createMany, readAll, type Context } from '../../engine/server/gateway';
import { storePassword } from '../../features/accounts/server/passwords';
import { campus } from '../../resources/campus';
import { doctor } from '../../resources/doctor';
import { hospital } from '../../resources/hospital';
import { school } from '../../resources/school';
import { demoPhone } from '../demo/logins';
import { person, schoolWord } from '../demo/names';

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
export async function lastIdOf({ db }: Context, resource: Resource): Promise<number> {
  const [row] = await db.select({ id: max(columnOf(resource, 'id')) }).from(tableOf(resource));
  return Number(row?.id ?? 0);
}

export async function addTeam(context: Context, passwordHash: string): Promise<Team> {
  const serial = await lastIdOf(context, hospital);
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
  for (const id of doctorIds) {
    await storePassword(context.db, id, { hash: passwordHash, oneTime: false });
  }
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
