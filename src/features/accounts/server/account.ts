// An account as signing in needs it. This bypasses the gateway, because there is no principal yet.
import { and, eq, sql, type SQL } from 'drizzle-orm';
import type { PgColumn, PgSelect, SelectedFields } from 'drizzle-orm/pg-core';
import {
  editionOf,
  grantedTags,
  isWithin,
  PROVINCE_REGIONS,
  provinceOf,
  Role,
  type Deployment,
  type Edition,
  type Label,
  type PasswordPolicy,
} from '@/config';
import { mask } from '@/engine/core/formats';
import { columnOf, columnsNamed, tableOf, type Database } from '@/engine/server/database';
import type { UserPrincipal } from '@/engine/server/gateway';
import { realmName } from '@/engine/server/logs/paging';
import { admin } from '@/resources/admin';
import { doctor } from '@/resources/doctor';
import { hospital } from '@/resources/hospital';
import { credential } from './tables';

export interface Account {
  readonly id: number;
  readonly name: string;
  readonly phone: string;
  readonly role: Role;
  readonly enabled: boolean;
  readonly supervise: boolean;
  readonly secondFactor: boolean;
  readonly regionCode: string | null;
  readonly editions: readonly Edition[];
  readonly hospitalId: number | null;
  readonly hospitalName: string | null;
  readonly hospitalRegionCode: string | null;
  readonly hospitalEditions: readonly Edition[] | null;
  readonly hospitalEnabled: boolean | null;
  readonly hash: string | null;
  readonly oneTime: boolean | null;
}

/** A column of the table that admins and doctors share. */
export function accountColumn(name: string): PgColumn {
  return columnOf(admin, name);
}

/** The resource that the account is a row of. */
export function accountResource({ role }: Account): typeof admin | typeof doctor {
  return role === Role.doctor ? doctor : admin;
}

const ACCOUNT_COLUMNS = [
  'id',
  'name',
  'phone',
  'role',
  'enabled',
  'supervise',
  'secondFactor',
  'regionCode',
  'editions',
  'hospitalId',
];

/** Selects each `account`, with the columns of `more`, whose tables the caller joins. */
export function selectAccounts(db: Database, more: SelectedFields = {}): PgSelect {
  const account = {
    ...columnsNamed(admin, ACCOUNT_COLUMNS),
    hospitalName: columnOf(hospital, 'name'),
    hospitalRegionCode: columnOf(hospital, 'regionCode'),
    hospitalEditions: columnOf(hospital, 'editions'),
    hospitalEnabled: columnOf(hospital, 'enabled'),
    hash: credential.hash,
    oneTime: credential.oneTime,
  };
  return db
    .select({ account, ...more })
    .from(tableOf(admin))
    .leftJoin(tableOf(hospital), eq(columnOf(hospital, 'id'), accountColumn('hospitalId')))
    .leftJoin(credential, eq(credential.accountId, accountColumn('id')))
    .$dynamic();
}

/** Each account's `id` and `Who`. */
export function actors(): SQL {
  return sql`select ${accountColumn('id')}, ${accountColumn('role')},
      ${columnOf(hospital, 'name')} as hospital,
      overlay(${accountColumn('phone')} placing '****' from 4) as phone
    from ${tableOf(admin)}
    left join ${tableOf(hospital)} on ${eq(columnOf(hospital, 'id'), accountColumn('hospitalId'))}`;
}

export async function findAccount(db: Database, where: SQL): Promise<Account | undefined> {
  const [found] = await selectAccounts(db).where(where);
  return found?.account as Account | undefined;
}

/** Holds the account's row to the end of the transaction, and says whether it has a second factor. */
export async function lockAccount(
  db: Database,
  id: number,
  strength: 'share' | 'no key update',
): Promise<boolean> {
  const [row] = await db
    .select({ secondFactor: accountColumn('secondFactor') })
    .from(tableOf(admin))
    .where(eq(accountColumn('id'), id))
    .for(strength);
  return row?.secondFactor === true;
}

export function needsFactor({ role }: Account, policy: PasswordPolicy): boolean {
  return policy === 'strict' && role !== Role.doctor;
}

export async function activeSuperAdminIds(db: Database): Promise<number[]> {
  const accounts = await db
    .select({ id: accountColumn('id') })
    .from(tableOf(admin))
    .where(and(eq(accountColumn('role'), Role.superAdmin), eq(accountColumn('enabled'), true)));
  return accounts.map(({ id }) => Number(id));
}

export function allowedEditions({ role, hospitalEditions, editions }: Account): readonly Edition[] {
  return role === Role.superAdmin ? ['government', 'business'] : (hospitalEditions ?? editions);
}

export function belongsTo(account: Account, deployment: Deployment): boolean {
  const region = account.regionCode ?? account.hospitalRegionCode;
  const isLocal =
    region !== null &&
    isWithin(region, PROVINCE_REGIONS[deployment.province]) &&
    allowedEditions(account).includes(editionOf(deployment));
  return isLocal || account.role === Role.superAdmin;
}

/** Why the account may not work in this deployment, if it may not. */
export function obstacleTo(account: Account, deployment: Deployment): Label | undefined {
  if (!account.enabled) {
    return ['该账号已停用，请联系管理员', 'This account is disabled. Contact an admin'];
  }
  if (account.hospitalEnabled === false) {
    return ['所属医院已停用，请联系管理员', 'Your hospital is disabled. Contact an admin'];
  }
  return belongsTo(account, deployment)
    ? undefined
    : [
        '该账号不属于本站点，请使用所在单位的网址登录',
        "This account belongs to another site. Use your organisation's address",
      ];
}

export function userPrincipal(account: Account, deployment: Deployment): UserPrincipal {
  const { id, name, role, supervise, hospitalId, regionCode, hospitalRegionCode } = account;
  const edition = editionOf(deployment);
  const territory =
    regionCode ??
    (hospitalRegionCode ? provinceOf(hospitalRegionCode) : PROVINCE_REGIONS[deployment.province]);
  const tags = grantedTags(
    { role, gov: deployment.gov, supervise, programmes: [] },
    deployment.extraTags,
  );
  return {
    name,
    who: { role, hospital: account.hospitalName, phone: mask(account.phone) },
    accountId: id,
    edition,
    realm: realmName(edition, territory),
    deployment,
    viewer: {
      id,
      editions: allowedEditions(account),
      role,
      tags,
      edition,
      hospitalId,
      territory,
      deployment,
      regionCode: regionCode ?? hospitalRegionCode,
    },
  };
}
