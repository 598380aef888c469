// Who a message goes to. Every query takes the sender's own scope.
import { and, desc, eq, inArray, sql } from 'drizzle-orm';
import { today } from '../../config/calendar';
import type { Particulars } from '../../config/placeholders';
import type { ValuesOf } from '../../manifest/resource';
import { readersOf } from '../../protocol/push';
import { admin } from '../../resources/admin';
import { diagnose } from '../../resources/diagnose';
import { doctor } from '../../resources/doctor';
import { hospital } from '../../resources/hospital';
import { message, type audienceFields } from '../../resources/message';
import { model } from '../../resources/model';
import { school } from '../../resources/school';
import { accountColumn } from '../accounts/account';
import { columnOf, tableOf } from '../database/tables';
import { may, scopeOf, type Context } from '../gateway';
import { titleOf } from '../gateway/selection';
import { caseColumn } from '../programme/caseQueries';
import { refuseProblems } from '../refusal';

export type Audience = Pick<ValuesOf<typeof message>, keyof typeof audienceFields>;

/** A staff member, or a child with their guardian's phone. */
export interface Recipient {
  readonly name: string;
  readonly accountId?: number;
  readonly phone?: string | null;
  readonly particulars: Particulars;
}

const MAX_RECIPIENTS = 20_000;

export function isReachable({ accountId, phone }: Recipient): boolean {
  return Boolean(accountId ?? phone);
}

async function staffIn(context: Context, audience: Audience): Promise<Recipient[]> {
  const { db, principal } = context;
  const inScope = [admin, doctor].map((view) =>
    may(context, 'read', view) ? scopeOf(view, principal) : sql`false`,
  );
  const rows = await db
    .select({
      accountId: sql<number>`${accountColumn('id')}`,
      staff: sql<string>`${accountColumn('name')}`,
      hospital: titleOf(hospital, principal.edition),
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

async function childrenIn({ db, principal }: Context, audience: Audience): Promise<Recipient[]> {
  const identity = (['name', 'birthDate', 'grade', 'className'] as const).map(caseColumn);
  const startDate = columnOf(model, 'startDate');
  const rows = await db
    .select({
      who: sql<string>`coalesce(${caseColumn('idCard')}, row(${sql.join(identity, sql`, `)})::text)`,
      phone: sql<string | null>`${caseColumn('guardianPhone')}`,
      child: sql<string>`${caseColumn('name')}`,
      school: titleOf(school, principal.edition),
      hospital: titleOf(hospital, principal.edition),
      date: sql<string>`to_char(${startDate}, 'YYYY-MM-DD')`,
    })
    .from(tableOf(diagnose))
    .innerJoin(tableOf(model), eq(columnOf(model, 'id'), caseColumn('modelId')))
    .innerJoin(tableOf(hospital), eq(columnOf(hospital, 'id'), caseColumn('hospitalId')))
    .leftJoin(tableOf(school), eq(columnOf(school, 'id'), caseColumn('schoolId')))
    .where(
      and(
        scopeOf(model, principal),
        audience.audience === 'model'
          ? eq(columnOf(model, 'id'), audience.modelId)
          : and(
              eq(columnOf(model, 'schoolId'), audience.schoolId),
              eq(columnOf(model, 'year'), audience.year),
            ),
      ),
    )
    .orderBy(desc(startDate), caseColumn('id'));
  // A child in several of a school's models is written to once, about the latest of them.
  const children = new Map<string, Recipient>();
  for (const { who, phone, ...particulars } of rows) {
    const latest: Recipient = children.get(who) ?? { name: particulars.child, particulars };
    children.set(who, { ...latest, phone: latest.phone ?? phone });
  }
  return [...children.values()];
}

export async function recipientsOf(context: Context, audience: Audience): Promise<Recipient[]> {
  const find = readersOf(audience.audience) === 'staff' ? staffIn : childrenIn;
  const recipients = await find(context, audience);
  if (recipients.length > MAX_RECIPIENTS) {
    refuseProblems(
      {
        audience: [
          `一条消息最多发给${MAX_RECIPIENTS}人，请缩小范围`,
          `A message goes to at most ${MAX_RECIPIENTS} people. Choose fewer`,
        ],
      },
      message.fields,
    );
  }
  return recipients;
}
