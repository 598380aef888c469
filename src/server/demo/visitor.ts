import { eq } from 'drizzle-orm';
import type { Deployment } from '../../config/deployment';
import { shippedDeployments } from '../../config/deployments';
import type { Context } from '../../engine/server/gateway';
import {
  accountColumn,
  findAccount,
  principalOf,
  type Account,
} from '../../features/accounts/server/account';
import { demoPhone } from './logins';

interface Visitor {
  readonly account: Account;
  readonly deployment: Deployment;
  readonly context: Context;
}

/** A demo account, as if it had signed in to the named deployment. */
export async function visitor(system: Context, serial: number, site: string): Promise<Visitor> {
  const account = await findAccount(system.db, eq(accountColumn('phone'), demoPhone(serial)));
  const deployment = shippedDeployments.find(({ name }) => name === site);
  if (!account || !deployment) {
    throw new Error(`The demo has no account ${serial} at ${site}.`);
  }
  return {
    account,
    deployment,
    context: { ...system, principal: principalOf(account, deployment) },
  };
}
