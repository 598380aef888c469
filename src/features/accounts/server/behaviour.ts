// What creating, changing and deleting an account involves, for doctors and admins alike.
import { inArray } from 'drizzle-orm';
import { idsOf, Role, type Label } from '@/config';
import { mask } from '@/engine/core/formats';
import type { Row } from '@/engine/core/resource';
import type { OneTimePassword } from '@/engine/core/wire';
import { takeTurn } from '@/engine/server/database';
import type { Behaviour, Context, Extras } from '@/engine/server/gateway';
import { Code, Refusal } from '@/engine/server/refusal';
import {
  accountColumn,
  activeSuperAdminIds,
  allowedEditions,
  selectAccounts,
  type Account,
} from './account';
import { recordingAccounts } from './decisions';
import { storeFactor } from './factor';
import { unlockDevices, unlockPhone } from './lockout';
import { oneTimeCredential, revokeSessions, storePassword } from './passwords';
import { credential } from './tables';

async function issuePassword(context: Context, row: Row): Promise<Extras> {
  const { db } = context;
  await refuseIfOpensWider(context, row);
  if (context.preview) {
    return undefined;
  }
  const { password, hash } = await oneTimeCredential();
  await storePassword(db, row.id, { hash, oneTime: true });
  await unlockPhone(db, String(row.phone));
  return { oneTimePassword: password } satisfies OneTimePassword;
}

/** As `issuePassword` for new accounts, which have no session or former password to end. */
async function issueFirstPasswords(context: Context, rows: readonly Row[]): Promise<Extras[]> {
  await refuseIfOpensWider(context, ...rows);
  if (context.preview) {
    return [];
  }
  const issued = await Promise.all(
    rows.map(async ({ id }) => ({ accountId: id, ...(await oneTimeCredential()) })),
  );
  await context.db
    .insert(credential)
    .values(issued.map(({ accountId, hash }) => ({ accountId, hash, oneTime: true })));
  await unlockPhone(context.db, ...rows.map(({ phone }) => String(phone)));
  return issued.map(({ password }) => ({ oneTimePassword: password }) satisfies OneTimePassword);
}

/** Nobody may manage an account that has an edition they lack. The scope covers regions and roles. */
function refuseIfWider({ principal: { viewer } }: Context, editions: unknown): void {
  if (
    viewer &&
    Array.isArray(editions) &&
    editions.some((one) => !viewer.editions.some((held) => held === one))
  ) {
    throw new Refusal(Code.forbidden, [
      '该账号可登录您无权使用的版本，请联系超级管理员',
      'That account can use an edition that you cannot. Ask a super admin',
    ]);
  }
}

/** Checks the stored account, for changes that could let the editor sign in as it: password or hospital. */
async function refuseIfOpensWider(context: Context, ...rows: readonly Row[]): Promise<void> {
  const stored = await selectAccounts(context.db).where(inArray(accountColumn('id'), idsOf(rows)));
  stored.forEach(({ account }) => refuseIfWider(context, allowedEditions(account as Account)));
}

function isActiveSuperAdmin(row: Row): boolean {
  return row.role === Role.superAdmin && row.enabled === true;
}

async function keepAnotherSuperAdmin({ db }: Context, row: Row): Promise<void> {
  // Two super admins removing each other at once must not both succeed.
  await takeTurn(db, 'super admins');
  if ((await activeSuperAdminIds(db)).every((id) => id === row.id)) {
    throw new Refusal(Code.conflict, [
      '必须保留至少一名启用的超级管理员',
      'At least one enabled super admin must remain',
    ]);
  }
}

function refuseIfSelf({ principal }: Context, row: Row, reason: Label): void {
  if (row.id === principal.accountId) {
    throw new Refusal(Code.forbidden, reason);
  }
}

export const accountBehaviour: Behaviour = {
  ...recordingAccounts,

  // The system sets the passwords of the accounts it makes.
  afterCreations: async (context, rows) =>
    context.principal.viewer ? issueFirstPasswords(context, rows) : undefined,

  extras: { oneTimePassword: ['一次性密码', 'One-time password'] },

  loggedMark: ({ phone }) => mask(String(phone)),

  async afterUpdate(context, row, before) {
    refuseIfWider(context, before.editions);
    if (isActiveSuperAdmin(before) && !isActiveSuperAdmin(row)) {
      await keepAnotherSuperAdmin(context, row);
    }
    if (!row.enabled) {
      refuseIfSelf(context, row, ['不能停用自己的账号', 'You cannot disable your own account']);
    }
  },

  async afterChanges(context, changes) {
    const moved = changes.flatMap(({ before, after }) =>
      after && after.hospitalId !== before.hospitalId ? after : [],
    );
    if (moved.length > 0) {
      await refuseIfOpensWider(context, ...moved);
    }
    const disabled = changes.flatMap(({ after }) => (after && !after.enabled ? after.id : []));
    if (disabled.length > 0) {
      await revokeSessions(context.db, ...disabled);
    }
  },

  async beforeDelete(context, row) {
    refuseIfWider(context, row.editions);
    if (isActiveSuperAdmin(row)) {
      await keepAnotherSuperAdmin(context, row);
    }
    refuseIfSelf(context, row, ['不能删除自己的账号', 'You cannot delete your own account']);
  },

  actions: {
    async resetPassword(context, row) {
      // Resetting one's own would end the session before the password is shown, and skips the old one.
      refuseIfSelf(context, row, [
        '请通过“修改密码”更改自己的密码',
        'Use “Change password” for your own account',
      ]);
      await unlockDevices(context.db, row.id);
      return issuePassword(context, row);
    },

    async resetFactor(context, row) {
      // Resetting one's own would skip the password and the code.
      refuseIfSelf(context, row, [
        '请通过“账号安全”更改自己的两步验证',
        'Use “Account security” for your own account',
      ]);
      await refuseIfOpensWider(context, row);
      await storeFactor(context.db, row.id);
      await revokeSessions(context.db, row.id);
      await unlockPhone(context.db, String(row.phone));
      await unlockDevices(context.db, row.id);
      return undefined;
    },
  },
};
