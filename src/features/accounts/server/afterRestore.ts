// After a restore nobody is signed in, and somebody must be able to sign in.
import { and, eq, isNull, type SQL } from 'drizzle-orm';
import { Role } from '@/config';
import { create, type Context } from '@/engine/server/gateway';
import { admin } from '@/resources/admin';
import { accountColumn, findAccount, selectAccounts, type Account } from './account';
import { describeAccount } from './decisions';
import { spendRecentCodes } from './factor';
import { unlockPhone } from './lockout';
import { oneTimeCredential, storePassword } from './passwords';
import { credential, session } from './tables';

const NAMED = 20;

async function enabledAccounts({ db }: Context, where: SQL): Promise<Account[]> {
  const rows = await selectAccounts(db)
    .where(and(eq(accountColumn('enabled'), true), where))
    .orderBy(accountColumn('id'));
  return rows.map(({ account }) => account as Account);
}

/** A disabled super admin stays so, even if their successor is not in the backup. */
async function addSuperAdmin(system: Context): Promise<Pick<Account, 'id' | 'phone'>> {
  let phone = 12_800_000_001;
  while (await findAccount(system.db, eq(accountColumn('phone'), String(phone)))) {
    phone++;
  }
  return create(system, admin, { name: '超级管理员', phone: String(phone), role: Role.superAdmin });
}

async function letSuperAdminIn(system: Context): Promise<string[]> {
  const all = await enabledAccounts(system, eq(accountColumn('role'), Role.superAdmin));
  if (all.some(({ hash }) => hash)) {
    return [];
  }
  const { id, phone } = all[0] ?? (await addSuperAdmin(system));
  const { password, hash } = await oneTimeCredential();
  await storePassword(system.db, id, { hash, oneTime: true });
  await unlockPhone(system.db, phone);
  return [
    `No super admin could sign in, so ${all[0] ? 'this one has' : 'a new one was made, with'} a one-time password.`,
    `  Phone: ${phone}`,
    `  Password: ${password}`,
  ];
}

export async function afterRestore(system: Context): Promise<string[]> {
  await system.db.delete(session);
  await spendRecentCodes(system.db);
  const wayIn = await letSuperAdminIn(system);
  const shutOut = await enabledAccounts(system, isNull(credential.hash));
  const names = shutOut.slice(0, NAMED).map((account) => describeAccount({ ...account }));
  const more = shutOut.length > NAMED ? ` and ${shutOut.length - NAMED} more` : '';
  const advice = `No password works for ${names.join(', ')}${more}. An admin gives each a new one with 重置密码 (Reset password), or you do with "reset-password PHONE".`;
  return ['Ended all sessions.', ...(shutOut.length > 0 ? [advice] : []), ...wayIn];
}
