// The two rows of each transfer: writing them, closing them, and telling their sides.
import { and, eq, inArray, type SQL } from 'drizzle-orm';
import { idsOf, isWithin, pick, Role, SYSTEM, type Label } from '@/config';
import { ERASED } from '@/dental/case';
import type { Values } from '@/engine/core/resource';
import { columnOf, hasId } from '@/engine/server/database';
import {
  assign,
  createMany,
  read,
  readAll,
  readLocked,
  unrestricted,
  type Context,
} from '@/engine/server/gateway';
import { notifyEach } from '@/features/notices/server';
import type { Case, Model } from '@/features/visits/calls';
import { admin } from '@/resources/admin';
import { hospital } from '@/resources/hospital';
import { transfer } from '@/resources/transfer';
import { OPEN, type Transfer } from '../calls';

type Status = Transfer['status'];

export function ofCases(caseIds: readonly number[], ...statuses: Status[]): SQL | undefined {
  const withStatus = inArray(columnOf(transfer, 'status'), statuses);
  return and(hasId(transfer, caseIds, 'caseId'), statuses.length > 0 ? withStatus : undefined);
}

/** A case has one open request at most, so its open rows are that request's two. */
export function lockOpen(context: Context, caseIds: readonly number[]): Promise<Transfer[]> {
  return readLocked(unrestricted(context), transfer, ofCases(caseIds, ...OPEN));
}

/** How the other side's row names a model. */
export function placeName({ names, displayName }: Model): string {
  return `${String(names.hospitalId)} · ${String(names.schoolId ?? displayName)}`;
}

/** The hospital's admins, or if it has none, the area admins above it. */
async function answerers(system: Context, { hospitalId, edition }: Transfer): Promise<number[]> {
  const enabled = eq(columnOf(admin, 'enabled'), true);
  const own = await readAll(system, admin, and(enabled, hasId(admin, [hospitalId], 'hospitalId')));
  if (own.length > 0) {
    return idsOf(own);
  }
  const { regionCode } = await read(system, hospital, hospitalId);
  const above = await readAll(system, admin, and(enabled, hasId(admin, [Role.areaAdmin], 'role')));
  return idsOf(
    above.filter((one) => one.editions.includes(edition) && isWithin(regionCode, one.regionCode)),
  );
}

function noticeTitle({ status, side }: Transfer): Label | undefined {
  const gives = side === 'giving';
  const titles: Partial<Record<Status, Label>> = {
    toAnswer: gives
      ? [
          '有医院申请转走一名儿童，请答复',
          'A hospital asks for one of your children. Please answer',
        ]
      : ['有医院要转来一名儿童，请答复', 'A hospital wants to send you a child. Please answer'],
    done: gives
      ? ['一名儿童已转出', 'A child has been transferred out']
      : ['一名儿童已转入', 'A child has been transferred in'],
    declined: ['转学申请未获同意', 'A transfer was declined'],
    withdrawn: ['转学申请已撤回', 'A request for a transfer was withdrawn'],
    lapsed: [
      '转学申请已失效，可重新申请',
      'A request for a transfer has lapsed, and can be made again',
    ],
  };
  return titles[status];
}

/** Writes in no person's name, which would tell the asker where the child is. */
function nameless(context: Context): Context {
  const system = unrestricted(context);
  return {
    ...system,
    principal: { ...system.principal, name: SYSTEM[0], accountId: null, who: undefined },
  };
}

/** A notice names no child, so erasure has none to rewrite. Nobody hears of their own deed. */
async function tell(context: Context, rows: readonly Transfer[]): Promise<void> {
  const system = nameless(context);
  const staff = new Map<string, number[]>();
  const notices = new Map<string, Parameters<typeof notifyEach>[1][number]>();
  for (const row of rows) {
    const title = noticeTitle(row);
    if (title) {
      const side = `${row.hospitalId} ${row.edition}`;
      const admins = staff.get(side) ?? (await answerers(system, row));
      staff.set(side, admins);
      const body = String(row.names.modelId ?? row.other);
      const link = `${transfer.route}?status=${row.status}`;
      for (const accountId of [...admins, ...(row.askerId ? [row.askerId] : [])]) {
        // Each child who has moved is told of. Requests that end together are told of once.
        const key = `${accountId} ${row.status === 'done' && row.caseId}`;
        if (accountId !== context.principal.accountId && !notices.has(key)) {
          notices.set(key, { accountId, title, body, link });
        }
      }
    }
  }
  await notifyEach(system, [...notices.values()]);
}

/** A transfer of a case, with what differs on each side. */
type Sides = readonly [row: Case, giving: Values, receiving: Values];

/** Records transfers. Gives the first one's two rows, the giving side's first. */
export async function openRows(
  context: Context,
  transfers: readonly Sides[],
): Promise<[Transfer, Transfer]> {
  const given = transfers.flatMap(([row, giving, receiving]) => {
    const both = {
      ...pick(row, 'name', 'modelTypeId', 'year', 'yearType', 'edition', 'schoolType'),
      caseId: row.id,
    };
    const held = pick(row, 'modelId', 'hospitalId', 'grade', 'className');
    return [
      { ...both, ...held, side: 'giving', ...giving },
      { ...both, ...receiving },
    ];
  });
  const rows = await createMany(unrestricted(context), transfer, given);
  await tell(context, rows);
  return rows.slice(0, 2) as [Transfer, Transfer];
}

/** Gives locked rows their outcome, and tells their sides. `actedOn` has its log entry already. */
export async function closeRows(
  context: Context,
  rows: readonly Transfer[],
  outcome: Partial<Transfer> & Pick<Transfer, 'status'>,
  actedOn?: Transfer,
): Promise<void> {
  const others = rows.filter(({ id }) => id !== actedOn?.id);
  await assign(nameless(context), transfer, others, outcome, 'update');
  await tell(
    context,
    rows.map((row) => ({ ...row, ...outcome })),
  );
}

/** Ends the open requests for cases that are no longer what was asked for. */
export async function lapse(context: Context, caseIds: readonly number[]): Promise<void> {
  if (caseIds.length > 0) {
    await closeRows(context, await lockOpen(context, caseIds), { status: 'lapsed' });
  }
}

/** Blanks the rows that are about an erased child, and ends those requests that are open. */
export async function forgetTransfers(context: Context, where: SQL | undefined): Promise<void> {
  const rows = await readLocked(unrestricted(context), transfer, where);
  await lapse(
    context,
    rows.flatMap(({ caseId, status }) => (OPEN.some((open) => open === status) ? caseId : [])),
  );
  const blank = { name: ERASED[0], grade: null, className: null, askedFor: null, reason: null };
  await assign(nameless(context), transfer, rows, blank, 'erase');
}
