// Who a message goes to. Every query takes the sender's own scope.
import { and, desc, eq, exists, inArray, sql, type SQL } from 'drizzle-orm';
import { groupedBy, idsOf, today } from '@/config';
import { isForParents } from '@/dental/report';
import type { RowOf, ValuesOf } from '@/engine/core/resource';
import { columnOf, idsWhere, tableOf, takeTurn } from '@/engine/server/database';
import { may, readableScope, readAll, unrestricted, type Context } from '@/engine/server/gateway';
import { titleSql } from '@/engine/server/gateway/selection';
import { refuseField } from '@/engine/server/refusal';
import { accountColumn } from '@/features/accounts/server';
import { consentMissing } from '@/features/consent/server';
import { caseColumn, notErased } from '@/features/visits/server';
import { admin } from '@/resources/admin';
import { caseResource } from '@/resources/case';
import { doctor } from '@/resources/doctor';
import { hospital } from '@/resources/hospital';
import { message, type audienceFields } from '@/resources/message';
import { model } from '@/resources/model';
import { referral } from '@/resources/referral';
import { school } from '@/resources/school';
import { readersOf, type Particulars } from '../calls';

export type Audience = Pick<ValuesOf<typeof message>, keyof typeof audienceFields>;

/** A staff member, or a child with their guardian's phone. */
export interface Recipient extends Partial<Address> {
  readonly name: string;
  readonly accountId?: number;
  readonly caseId?: number;
  readonly particulars: Particulars;
}

/** How to write to the guardian of a case's child. */
export interface Address {
  readonly childId: number;
  readonly phone: string | null;
  /** The programmes whose treatment the guardian has refused, or withdrawn from. */
  readonly declined: readonly number[];
}

interface CaseOfChild extends Address {
  readonly caseId: number;
  readonly particulars: Particulars & { readonly child: string };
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
  const startDate = columnOf(model, 'startDate');
  const rows = await db
    .select({
      caseId: sql<number>`${caseColumn('id')}`,
      childId: sql<number>`${caseColumn('childId')}`,
      consent: sql<string>`${caseColumn('consent')}`,
      programme: sql<number>`${columnOf(model, 'type')}`,
      phone: sql<string | null>`${caseColumn('guardianPhone')}`,
      particulars: {
        child: sql<string>`${caseColumn('name')}`,
        school: titleSql(school, principal.edition),
        hospital: titleSql(hospital, principal.edition),
        date: sql<string>`to_char(${startDate}, 'YYYY-MM-DD')`,
      },
    })
    .from(tableOf(caseResource))
    .innerJoin(tableOf(model), eq(columnOf(model, 'id'), caseColumn('modelId')))
    .innerJoin(tableOf(hospital), eq(columnOf(hospital, 'id'), caseColumn('hospitalId')))
    .leftJoin(tableOf(school), eq(columnOf(school, 'id'), caseColumn('schoolId')))
    .where(
      and(
        models,
        notErased,
        audience.audience === 'school'
          ? and(
              eq(columnOf(model, 'schoolId'), audience.schoolId),
              eq(columnOf(model, 'year'), audience.year),
            )
          : eq(columnOf(model, 'id'), audience.modelId),
      ),
    )
    .orderBy(desc(startDate), caseColumn('id'));
  // Each of a child's cases gets their latest phone, and their latest word on each programme.
  return [...groupedBy(rows, ({ childId }) => childId).values()].flatMap((ofChild) => {
    const phone = ofChild.find((row) => row.phone)?.phone ?? null;
    const answered = ofChild.filter(({ consent }) => consent !== 'unknown');
    const declined = [...groupedBy(answered, ({ programme }) => programme).values()].flatMap(
      ([latest]) => (latest.consent === 'given' ? [] : latest.programme),
    );
    return ofChild.map(({ caseId, childId, particulars }) => ({
      caseId,
      childId,
      particulars,
      phone,
      declined,
    }));
  });
}

const hasOpenReferral = (): SQL =>
  exists(
    idsWhere(
      referral,
      and(
        eq(columnOf(referral, 'caseId'), caseColumn('id')),
        eq(columnOf(referral, 'status'), 'notified'),
      ),
    ),
  );

/** The ids of the model's cases that the audience is about now. Undefined if it is about all. */
export async function concernedCases(
  context: Context,
  { audience, modelId }: Pick<Audience, 'audience' | 'modelId'>,
): Promise<number[] | undefined> {
  const where = (condition?: SQL): Promise<RowOf<typeof caseResource>[]> =>
    readAll(
      unrestricted(context),
      caseResource,
      and(eq(caseColumn('modelId'), modelId), condition),
    );
  switch (audience) {
    case 'consent':
      return idsOf(await where(consentMissing));
    case 'result':
      return idsOf((await where()).filter(isForParents));
    case 'referral':
      return idsOf((await where(hasOpenReferral())).filter(isForParents));
    default:
      return undefined;
  }
}

async function childrenIn(context: Context, audience: Audience): Promise<Recipient[]> {
  const all = await casesIn(context, audience, readableScope(model, context.principal));
  const concerned = await concernedCases(context, audience);
  const cases = all.filter(({ caseId }) => concerned?.includes(caseId) ?? true);
  // A child in several of a school's models is written to once, about the latest of them.
  return [...groupedBy(cases, ({ childId }) => childId).values()].map(([latest]) =>
    Object.assign(latest, { name: latest.particulars.child }),
  );
}

/**
 * The present address for each case in a saved message's audience, within the scope that the message
 * took from its author.
 */
export async function currentAddresses(
  context: Context,
  row: RowOf<typeof message>,
): Promise<Map<number, Address>> {
  const models = and(
    eq(columnOf(model, 'edition'), row.edition),
    row.ownerId === null ? undefined : eq(columnOf(model, 'hospitalId'), row.ownerId),
  );
  const cases = await casesIn(context, row, models);
  return new Map(cases.map((each) => [each.caseId, each]));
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
