// The demo's exams have opened their referrals. This takes some of them further.
import { and, eq, isNotNull, sql, type SQL } from 'drizzle-orm';
import { addDays, pick, today } from '@/config';
import { columnOf } from '@/engine/server/database';
import { actOn, create, read, readAll, readLocked, type Context } from '@/engine/server/gateway';
import { appoint, BookedBy, HalfDay } from '@/resources/appoint';
import { caseResource } from '@/resources/case';
import { model } from '@/resources/model';
import { referral } from '@/resources/referral';

export async function fillReferrals(system: Context, hospitalId?: number): Promise<void> {
  const context = { ...system, principal: { ...system.principal, name: '家长' } };
  const isOpen = eq(columnOf(referral, 'status'), 'notified');
  const share = (tenths: string): SQL | undefined =>
    and(isOpen, sql`${columnOf(referral, 'id')} % 10 in (${sql.raw(tenths)})`);
  await actOn(
    context,
    referral,
    'treated',
    await readLocked(context, referral, share('1, 4, 7')),
    {},
  );
  await actOn(context, referral, 'decline', await readLocked(context, referral, share('9')), {});
  const reachable = and(
    isOpen,
    eq(columnOf(referral, 'hospitalId'), hospitalId),
    isNotNull(columnOf(referral, 'guardianPhone')),
  );
  for (const [days, { caseId }] of (await readAll(context, referral, reachable))
    .slice(0, 2)
    .entries()) {
    const row = await read(context, caseResource, caseId);
    await create(context, appoint, {
      ...pick(row, 'name', 'guardianPhone', 'hospitalId', 'childId', 'edition'),
      campusId: (await read(context, model, row.modelId)).campusId,
      date: addDays(today(), days + 2),
      halfDay: HalfDay.morning,
      bookedBy: BookedBy.guardian,
    });
  }
}
