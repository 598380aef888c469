// Brings a database, empty or not, to where it can be served.
import { randomBytes } from 'node:crypto';
import { Role, SYSTEM } from '@/config';
import { settingOr, takeTurn, type Database } from '@/engine/server/database';
import { retakeCensuses } from '@/engine/server/database/census';
import { migrate, migrationNames } from '@/engine/server/database/migrate';
import { decisionKinds } from '@/engine/server/feature';
import { create, systemPrincipal, type Context } from '@/engine/server/gateway';
import { envelopeKeyFrom, newPrivateKey, type EnvelopeKey } from '@/engine/server/http/envelope';
import { beginLedger } from '@/engine/server/ledger/keep';
import { OperatorError } from '@/engine/server/runtime/installation';
import { issueFirstPassword } from '@/features/accounts/server';
import { admin } from '@/resources/admin';
import { fillDemo } from './demo/fill';
import { behaviours, features } from './features';
import { addStartingValues } from './startingValues';

export const FIRST_ADMIN_PHONE = '12800000001';

export interface ReadySite {
  readonly key: EnvelopeKey;
  readonly fileSecret: string;
  readonly holdsDemo: boolean;
  /** Set only by the start that made the first super admin. */
  readonly firstPassword?: string;
}

async function createFirstAdmin(context: Context): Promise<string> {
  const values = { name: '超级管理员', phone: FIRST_ADMIN_PHONE, role: Role.superAdmin };
  const { id } = await create(context, admin, values);
  return issueFirstPassword(context.db, id);
}

export async function setUp(database: Database, demo: boolean): Promise<ReadySite> {
  await migrate(database);
  return database.transaction(async (db) => {
    await takeTurn(db, 'set up');
    const context: Context = { db, behaviours, principal: systemPrincipal(SYSTEM[0]) };
    for (const feature of features) {
      await feature.setUp?.(context);
    }
    await addStartingValues(context);
    // A migration may have changed the rows, or what they are counted by.
    await settingOr(db, `census ${(await migrationNames()).length}`, () =>
      retakeCensuses(db).then(() => 'taken'),
    );
    await beginLedger(db, decisionKinds(features));
    let firstPassword: string | undefined;
    const contents = await settingOr(db, 'contents', async () => {
      if (demo) {
        await fillDemo(context);
        return 'demo';
      }
      firstPassword = await createFirstAdmin(context);
      return 'real';
    });
    if (demo && contents !== 'demo') {
      throw new OperatorError(
        'This database holds real data, so --demo and seed will not touch it. Serve it without --demo, or give another --data folder.',
      );
    }
    const pem = await settingOr(db, 'envelopeKey', async () => newPrivateKey());
    const fileSecret = await settingOr(db, 'fileSecret', async () =>
      randomBytes(32).toString('hex'),
    );
    return { key: envelopeKeyFrom(pem), fileSecret, holdsDemo: contents === 'demo', firstPassword };
  });
}
