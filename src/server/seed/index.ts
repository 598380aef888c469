// Synthetic work at the size of a province, for benchmarks.
import { sql } from 'drizzle-orm';
import { schoolYearOf, today } from '../../config/calendar';
import { Programme } from '../../dental/form';
import { addMany, inTransaction, readAll, type Context } from '../../engine/server/gateway';
import { OperatorError } from '../../engine/server/operatorError';
import { hashPassword } from '../../features/accounts/server/passwords';
import { caseResource } from '../../resources/case';
import { modelType } from '../../resources/modelType';
import { quota } from '../../resources/quota';
import { seeded } from '../demo/children';
import { DEMO_PASSWORD } from '../demo/logins';
import { addTeam, lastIdOf } from './teams';
import { addSchoolYear } from './visits';

/** Above the serial numbers of the demo's own children. */
const FIRST_SERIAL = 100_000;

const QUOTAS = { [Programme.sealant]: 4000, [Programme.fluoride]: 1500 };

/** One hospital and its work in the last two school years. Gives the number of cases added. */
async function addHospital(context: Context, passwordHash: string, room: number): Promise<number> {
  const serial = FIRST_SERIAL + (await lastIdOf(context, caseResource));
  const random = seeded(1 + serial);
  const team = await addTeam(context, passwordHash);
  const types = await readAll(context, modelType);
  const years = [1, 2].map((back) => schoolYearOf(today()) - back);
  let added = 0;
  for (const year of years) {
    for (const programme of [Programme.sealant, Programme.fluoride]) {
      const type = types.find((each) => each.type === programme);
      if (!type) {
        throw new OperatorError('Seeding needs a sealant model type and a fluoride one.');
      }
      const { hospitalId, schools } = team;
      await addMany(context, quota, [
        {
          hospitalId,
          modelTypeId: type.id,
          year,
          edition: 'government',
          amount: QUOTAS[programme],
        },
      ]);
      const schoolType = programme === Programme.sealant ? 2 : 1;
      for (const school of schools.filter((each) => each.type === schoolType)) {
        if (added < room) {
          const place = { serial: serial + added, room: room - added };
          added += await addSchoolYear({ context, random, team, school, type, year, ...place });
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
  // The password is public, so one cheap hash can serve every doctor.
  const passwordHash = await hashPassword(DEMO_PASSWORD, 8);
  let added = 0;
  while (added < count) {
    const room = count - added;
    added += await inTransaction(context, (inner) => addHospital(inner, passwordHash, room));
    onProgress(added);
  }
  await context.db.execute(sql`vacuum analyze`);
}
