// What a restore must not give back: an account's former rights and its former passwords.
import { and, eq, gt, sql, type SQL } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import { mask } from '@/engine/core/formats';
import { sameValue } from '@/engine/core/record';
import type { Resource, Row, Values } from '@/engine/core/resource';
import { audit, columnOf, hasId, tableOf, type Database } from '@/engine/server/database';
import { assign, readLocked, remove, type Behaviour, type Context } from '@/engine/server/gateway';
import {
  decide,
  findMarked,
  inMicroseconds,
  markFrom,
  markOf,
  type Decided,
  type DecisionKind,
} from '@/engine/server/ledger';
import { Refusal } from '@/engine/server/refusal';
import { admin } from '@/resources/admin';
import { campus } from '@/resources/campus';
import { department } from '@/resources/department';
import { doctor } from '@/resources/doctor';
import { hospital } from '@/resources/hospital';
import { regionResource } from '@/resources/region';
import { accountColumn } from './account';
import { credential } from './tables';

type Dated<Details> = Required<Decided<Details>> & { readonly at: number };

/** Null once the row is deleted. */
type Rights = Values | null;

const WORKPLACE = { hospitalId: hospital, campusId: campus, departmentId: department };

/** The fields that decide what an account may do. It names its workplace by marks. */
function rightsIn(resource: Resource): SQL<Rights> {
  const own = resource === hospital ? [] : ['role', 'regionCode', 'supervise'];
  const parts = [...own, 'enabled', 'editions'].map(
    (name) => sql`${name}::text, ${columnOf(resource, name)}`,
  );
  const places = Object.entries(resource === hospital ? {} : WORKPLACE).map(
    ([name, target]) => sql`${name}::text, (select ${markOf(target)} from ${tableOf(target)}
      where ${columnOf(target, 'id')} = ${accountColumn(name)})`,
  );
  return sql`jsonb_build_object(${sql.join([...parts, ...places], sql`, `)})`;
}

function readRights(db: Database, resource: Resource, where: SQL): Promise<Dated<Rights>[]> {
  const at = inMicroseconds(columnOf(resource, 'updatedAt'));
  return db
    .select({ subject: markOf(resource), details: rightsIn(resource), at })
    .from(tableOf(resource))
    .where(where);
}

function everEdited(db: Database, resource: Resource): Promise<Dated<Rights>[]> {
  return readRights(db, resource, gt(columnOf(resource, 'version'), 1));
}

/** Wider rights are recorded too, or an earlier narrowing would outlast them. */
function recordingRights(kind: DecisionKind<Rights>, resource: Resource): Behaviour['aroundWrite'] {
  return async ({ db }, ids, write) => {
    if (ids.length === 0) {
      return write();
    }
    const before = await readRights(db, resource, hasId(resource, ids));
    const added = await write();
    const after = await readRights(db, resource, hasId(resource, ids));
    const now = new Map(after.map(({ subject, details }) => [subject, details]));
    const changed = before.flatMap(({ subject, details: was }) => {
      const details = now.get(subject) ?? null;
      return sameValue(was, details) ? [] : { subject, details };
    });
    await decide(db, kind, changed);
    return added;
  };
}

async function findRow(system: Context, resource: Resource, mark: string): Promise<Row[]> {
  const ids = await findMarked(system.db, resource, [mark]);
  return readLocked(system, resource, hasId(resource, ids));
}

/** Goes past the hooks, which would keep the last super admin enabled. */
async function setRights(
  system: Context,
  resource: Resource,
  row: Row,
  rights: Values,
): Promise<boolean> {
  const changed = Object.entries(rights).filter(
    ([name, value]) => name in resource.fields && !sameValue(row[name], value),
  );
  if (changed.length > 0) {
    const values = { ...Object.fromEntries(changed), version: row.version + 1 };
    await assign(system, resource, [row], values, 'update');
  }
  return changed.length > 0;
}

/** The rights with ids for their marks, or undefined if they name a place that the backup lacks. */
async function locate({ db }: Context, row: Row, rights: Values): Promise<Values | undefined> {
  const located = { ...rights };
  for (const [name, target] of Object.entries(WORKPLACE)) {
    const mark = rights[name];
    located[name] = typeof mark === 'string' ? (await findMarked(db, target, [mark]))[0] : null;
  }
  if (located.hospitalId === row.hospitalId) {
    Object.assign(located, { campusId: row.campusId, departmentId: row.departmentId });
  } else if (Object.values(located).includes(undefined)) {
    return undefined;
  }
  const isTerritory = eq(columnOf(regionResource, 'code'), rights.regionCode);
  return !rights.regionCode || (await db.$count(tableOf(regionResource), isTerritory))
    ? located
    : undefined;
}

export function describeAccount({ name, phone }: Readonly<Values>): string {
  return `${String(name)} (${mask(String(phone))})`;
}

/** The backup's records may still name the account, which then stays, disabled. */
async function deleteAgain(system: Context, resource: Resource, row: Row): Promise<true | string> {
  try {
    await system.db.transaction((db) => remove({ ...system, db }, resource, row.id));
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) {
      throw error;
    }
    await setRights(system, resource, row, { enabled: false });
    await system.db.delete(credential).where(eq(credential.accountId, row.id));
    return `${describeAccount(row)} was deleted, but the backup still needs the account, so it is disabled.`;
  }
}

/** The log has both the deletion and the moment of the creation, which the mark needs. */
function deletedAccounts(db: Database): Promise<Dated<Rights>[]> {
  const made = alias(audit, 'made');
  const sameRow = and(eq(made.resource, audit.resource), eq(made.rowId, audit.rowId));
  return db
    .select({
      subject: markFrom(made.rowId, made.at),
      details: sql<null>`null`,
      at: inMicroseconds(audit.at),
    })
    .from(audit)
    .innerJoin(made, and(sameRow, eq(made.action, 'create')))
    .where(
      and(sql`${audit.resource} in (${admin.name}, ${doctor.name})`, eq(audit.action, 'delete')),
    );
}

const accountRights: DecisionKind<Rights> = {
  name: 'account',
  summary: 'Accounts disabled, deleted or given their later rights',
  async replay(system, { subject, details }) {
    const [asDoctor] = await findRow(system, doctor, subject);
    const [row = asDoctor] = await findRow(system, admin, subject);
    const resource = asDoctor ? doctor : admin;
    if (!row || !details) {
      return !!row && deleteAgain(system, resource, row);
    }
    const rights = await locate(system, row, details);
    if (rights) {
      return setRights(system, resource, row, rights);
    }
    await setRights(system, resource, row, { enabled: false });
    return `${describeAccount(row)} was moved to a place that the backup lacks, so the account is disabled.`;
  },
  earlier: async (db) => [...(await everEdited(db, admin)), ...(await deletedAccounts(db))],
};

const hospitalRights: DecisionKind<Rights> = {
  name: 'hospital',
  summary: 'Hospitals disabled or given their later editions',
  async replay(system, { subject, details }) {
    const [row] = await findRow(system, hospital, subject);
    return !!row && setRights(system, hospital, row, details ?? { enabled: false });
  },
  earlier: (db) => everEdited(db, hospital),
};

/** An account's first password replaces none. The details are when the present one was set. */
function changedPasswords(db: Database, where?: SQL): Promise<Dated<number>[]> {
  const at = inMicroseconds(credential.changedAt);
  return db
    .select({ subject: markOf(admin), details: at, at })
    .from(credential)
    .innerJoin(tableOf(admin), eq(accountColumn('id'), credential.accountId))
    .where(and(gt(credential.changedAt, accountColumn('createdAt')), where));
}

/** The ledger has no hashes, so the account is left with no password at all. */
const passwords: DecisionKind<number> = {
  name: 'password',
  summary: 'Former passwords stopped',
  async replay({ db }, { subject, details }) {
    const [id = 0] = await findMarked(db, admin, [subject]);
    const isFormer = sql`${inMicroseconds(credential.changedAt)} <> ${details}`;
    const { rowCount } = await db
      .delete(credential)
      .where(and(eq(credential.accountId, id), isFormer));
    return Boolean(rowCount);
  },
  earlier: changedPasswords,
};

export async function recordPassword(db: Database, accountId: number): Promise<void> {
  const changed = await changedPasswords(db, eq(credential.accountId, accountId));
  await decide(
    db,
    passwords,
    changed.map(({ subject, details }) => ({ subject, details })),
  );
}

export const accountDecisions = [accountRights, hospitalRights, passwords];
export const recordingAccounts = { aroundWrite: recordingRights(accountRights, admin) };
export const recordingHospitals = { aroundWrite: recordingRights(hospitalRights, hospital) };
