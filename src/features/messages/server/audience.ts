// Who a message goes to. Every query takes the sender's own scope.
import { and, desc, eq, inArray, sql, type SQL } from 'drizzle-orm';
import { today } from '@/config';
import type { RowOf, ValuesOf } from '@/engine/core/resource';
import { columnOf, tableOf, takeTurn } from '@/engine/server/database';
import { may, readableScope, type Context } from '@/engine/server/gateway';
import { titleSql } from '@/engine/server/gateway/selection';
import { refuseField } from '@/engine/server/refusal';
import { accountColumn } from '@/features/accounts/server';
import { caseColumn, notErased } from '@/features/visits/server';
import { admin } from '@/resources/admin';
import { caseResource } from '@/resources/case';
import { doctor } from '@/resources/doctor';
import { hospital } from '@/resources/hospital';
import { message, type audienceFields } from '@/resources/message';
import { model } from '@/resources/model';
import { school } from '@/resources/school';
import { readersOf, type Particulars } from '../calls';

export type Audience = Pick<ValuesOf<typeof message>, keyof typeof audienceFields>;

/** A staff member, or a child with their guardian's phone. */
export interface Recipient {
  readonly name: string;
  readonly accountId?: number;
  readonly caseId?: number;
  readonly phone?: string | null;
  readonly particulars: Particulars;
}

interface CaseOfChild extends Particulars {
  readonly caseId: number;
  /** The same for all of one child's cases. */
  readonly childKey: string;
  readonly child: string;
  readonly phone: string | null;
}

const MAX_RECIPIENTS = 20_000;

export function isReachable({ accountId, phone }: Recipient): boolean {
  return Boolean(accountId ?? phone);
}

async function staffIn(context: Context, audience: Audience): Promise<Recipient[]> {
  const { db, principal } = context;
  const inScope = [admin, doctor].map((view) =>
    may(context, 'read', view) ? readableScope(view, principal) : sql`false`,
  );
  const rows = await db
    .select({
      accountId: sql<number>`${accountColumn('id')}`,
      staff: sql<string>`${accountColumn('name')}`,
      hospital: titleSql(hospital, principal.edition),
    })
    .from(tableOf(admin))
    .leftJoin(tableOf(hospital), eq(columnOf(hospital, 'id'), accountColumn('hospitalId')))
    .where(
      and(
        sql`(${sql.join(inScope, sql` or `)})`,
        sql`${accountColumn('enabled')} and ${columnOf(hospital, 'enabled')} is not false`,
        audience.audience === 'role'
          ? inArray(accountColumn('role'), audience.roles)
          : eq(accountColumn('hospitalId'), audience.hospitalId),
      ),
    )
    .orderBy(accountColumn('id'));
  const date = today(new Date(audience.sendAt ?? Date.now()));
  return rows.map(({ accountId, ...names }) => ({
    name: names.staff,
    accountId,
    particulars: { ...names, date },
  }));
}

/** Latest model first. `models` narrows those that count. */
async function casesIn(
  { db, principal }: Context,
  audience: Audience,
  models: SQL | undefined,
): Promise<CaseOfChild[]> {
  const identity = (['name', 'birthDate', 'grade', 'className'] as const).map(caseColumn);
  const startDate = columnOf(model, 'startDate');
  const rows = await db
    .select({
      caseId: sql<number>`${caseColumn('id')}`,
      childKey: sql<string>`coalesce(${caseColumn('idCard')}, row(${sql.join(identity, sql`, `)})::text)`,
      phone: sql<string | null>`${caseColumn('guardianPhone')}`,
      child: sql<string>`${caseColumn('name')}`,
      school: titleSql(school, principal.edition),
      hospital: titleSql(hospital, principal.edition),
      date: sql<string>`to_char(${startDate}, 'YYYY-MM-DD')`,
    })
    .from(tableOf(caseResource))
    .innerJoin(tableOf(model), eq(columnOf(model, 'id'), caseColumn('modelId')))
    .innerJoin(tableOf(hospital), eq(columnOf(hospital, 'id'), caseColumn('hospitalId')))
    .leftJoin(tableOf(school), eq(columnOf(school, 'id'), caseColumn('schoolId')))
    .where(
      and(
        models,
        notErased,
        audience.audience === 'model'
          ? eq(columnOf(model, 'id'), audience.modelId)
          : and(
              eq(columnOf(model, 'schoolId'), audience.schoolId),
              eq(columnOf(model, 'year'), audience.year),
            ),
      ),
    )
    .orderBy(desc(startDate), caseColumn('id'));
  // Each of a child's cases gets the latest phone that any of them has.
  const phones = new Map<string, string | null>();
  for (const { childKey, phone } of rows) {
    phones.set(childKey, phones.get(childKey) ?? phone);
  }
  return rows.map((row) => ({ ...row, phone: phones.get(row.childKey) ?? null }));
}

async function childrenIn(context: Context, audience: Audience): Promise<Recipient[]> {
  const cases = await casesIn(context, audience, readableScope(model, context.principal));
  // A child in several of a school's models is written to once, about the latest of them.
  const children = new Map<string, Recipient>();
  for (const { childKey, caseId, phone, ...particulars } of cases) {
    children.set(
      childKey,
      children.get(childKey) ?? { name: particulars.child, caseId, phone, particulars },
    );
  }
  return [...children.values()];
}

/**
 * The present phone for each case in a saved message's audience, within the scope that the message
 * took from its author.
 */
export async function currentPhones(
  context: Context,
  row: RowOf<typeof message>,
): Promise<Map<number, string | null>> {
  const models = and(
    eq(columnOf(model, 'edition'), row.edition),
    row.ownerId === null ? undefined : eq(columnOf(model, 'hospitalId'), row.ownerId),
  );
  const cases = await casesIn(context, row, models);
  return new Map(cases.map(({ caseId, phone }) => [caseId, phone]));
}

export async function findRecipients(context: Context, audience: Audience): Promise<Recipient[]> {
  const find = readersOf(audience.audience) === 'staff' ? staffIn : childrenIn;
  const recipients = await find(context, audience);
  if (recipients.length > MAX_RECIPIENTS) {
    refuseField(message.fields, 'audience', [
      `一条消息最多发给${MAX_RECIPIENTS}人，请缩小范围`,
      `A message goes to at most ${MAX_RECIPIENTS} people. Choose fewer`,
    ]);
  }
  return recipients;
}

/**
 * A message copies children's names without locking their cases, so an erasure that ran at the same
 * time could miss the copies. Both take this lock first.
 */
export function takeTurnWithErasures({ db }: Context): Promise<void> {
  return takeTurn(db, 'erasure');
}
