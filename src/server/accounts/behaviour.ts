// What creating, changing and deleting an account involves, for doctors and admins alike.
import { and, eq, ne } from 'drizzle-orm';
import { Role } from '../../access/roles';
import type { Label } from '../../config/label';
import type { Row } from '../../manifest/resource';
import { Code } from '../../protocol/answer';
import type { OneTimePassword } from '../../protocol/calls';
import { admin } from '../../resources/admin';
import { takeTurn } from '../database/connection';
import { tableOf } from '../database/tables';
import type { Behaviour, Context, Extras } from '../gateway';
import { Refusal } from '../refusal';
import { accountColumn, findAccount } from './account';
import { unlock } from './lockout';
import { hashPassword, randomPassword, revokeSessions, storePassword } from './passwords';

async function issuePassword({ db }: Context, row: Row): Promise<Extras> {
  const oneTimePassword = randomPassword();
  await storePassword(db, row.id, { hash: await hashPassword(oneTimePassword), oneTime: true });
  await unlock(db, String(row.phone));
  return { oneTimePassword } satisfies OneTimePassword;
}

/** The scope hides wider regions and roles. An area admin of both editions is wider too. */
async function refuseIfWider({ db, principal }: Context, row: Row): Promise<void> {
  if (principal.viewer?.role !== Role.areaAdmin || !Array.isArray(row.editions)) {
    return;
  }
  const own = await findAccount(db, eq(accountColumn('id'), principal.accountId));
  if (row.editions.some((edition) => !own?.editions.some((held) => held === edition))) {
    throw new Refusal(Code.forbidden, [
      '不能操作权限大于您的账号',
      'That account has wider rights than yours',
    ]);
  }
}

function isActiveSuperAdmin(row: Row): boolean {
  return row.role === Role.superAdmin && row.enabled === true;
}

async function keepAnotherSuperAdmin({ db }: Context, row: Row): Promise<void> {
  // Two super admins removing each other at once must not both succeed.
  await takeTurn(db, 'super admins');
  const others = and(
    eq(accountColumn('role'), Role.superAdmin),
    eq(accountColumn('enabled'), true),
    ne(accountColumn('id'), row.id),
  );
  if ((await db.$count(tableOf(admin), others)) === 0) {
    throw new Refusal(Code.conflict, [
      '必须保留至少一名启用的超级管理员',
      'At least one enabled super admin must remain',
    ]);
  }
}

function refuseIfOwn({ principal }: Context, row: Row, reason: Label): void {
  if (row.id === principal.accountId) {
    throw new Refusal(Code.forbidden, reason);
  }
}

export const accountBehaviour: Behaviour = {
  // The system sets the passwords of the accounts it makes.
  afterCreate: async (context, row) =>
    context.principal.viewer ? issuePassword(context, row) : undefined,

  async afterUpdate(context, row, before) {
    await refuseIfWider(context, before);
    if (isActiveSuperAdmin(before) && !isActiveSuperAdmin(row)) {
      await keepAnotherSuperAdmin(context, row);
    }
    if (!row.enabled) {
      refuseIfOwn(context, row, ['不能停用自己的账号', 'You cannot disable your own account']);
      await revokeSessions(context.db, row.id);
    }
  },

  async beforeDelete(context, row) {
    await refuseIfWider(context, row);
    if (isActiveSuperAdmin(row)) {
      await keepAnotherSuperAdmin(context, row);
    }
    refuseIfOwn(context, row, ['不能删除自己的账号', 'You cannot delete your own account']);
  },

  actions: {
    async resetPassword(context, row) {
      await refuseIfWider(context, row);
      // It would end the session before the new password could be read, and needs no old one.
      refuseIfOwn(context, row, [
        '请通过“修改密码”更改自己的密码',
        'Use “Change password” for your own account',
      ]);
      return issuePassword(context, row);
    },
  },
};
