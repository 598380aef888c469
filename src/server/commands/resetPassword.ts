import { eq } from 'drizzle-orm';
import { SYSTEM } from '../../config/roles';
import type { OneTimePassword } from '../../engine/core/wire/calls';
import type { DatabaseLocation } from '../../engine/server/database/connection';
import { migrate } from '../../engine/server/database/migrate';
import { act, systemPrincipal } from '../../engine/server/gateway';
import { OperatorError } from '../../engine/server/operatorError';
import { accountColumn, findAccount, viewOf } from '../../features/accounts/server/account';
import { behaviours } from '../features';
import { onSite } from './site';

/** The way back in for an operator whose last super admin has lost their password. */
export function resetPassword(phone: string, location: DatabaseLocation): Promise<void> {
  return onSite(location, async (db) => {
    await migrate(db);
    const account = await findAccount(db, eq(accountColumn('phone'), phone));
    if (!account) {
      throw new OperatorError(
        `No account has the phone ${phone}. Check it, and --data or --database-url.`,
      );
    }
    const context = { db, behaviours, principal: systemPrincipal(SYSTEM[0]) };
    const answer = await act(context, viewOf(account), account.id, 'resetPassword');
    const { oneTimePassword } = answer as Partial<OneTimePassword>;
    console.log(
      `${account.name} must change this password at the next login.\n  Password: ${oneTimePassword}`,
    );
  });
}
