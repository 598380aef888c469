// The lists that are rows of a resource.
import { and, desc, eq, inArray, isNotNull, lt, or, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { Role } from '../../../config/roles';
import { Verify } from '../../../dental/case';
import { firstRecentYear } from '../../../dental/schedule';
import { WARNING_KINDS } from '../../../dental/warnings';
import { masked } from '../../../engine/core/personal';
import type { Resource, RowOf } from '../../../engine/core/resource';
import { columnOf, hasId, tableOf } from '../../../engine/server/database/tables';
import { may, readAll, scopeOf, unrestricted, type Context } from '../../../engine/server/gateway';
import { appoint, Booking } from '../../../resources/appoint';
import { caseResource } from '../../../resources/case';
import { supervision } from '../../../resources/supervision';
import { warning } from '../../../resources/warning';
import { hasAny } from '../../statistics/server';
import { countedModels } from '../../statistics/server/standing';
import { caseColumn } from '../../visits/server/caseQueries';
import { HOME_PAGE_SIZE, type HomePage, type HomeRows } from '../calls';
import { placeOf, type Lister } from './desk';

async function rowsOf<R extends Resource>(
  context: Context,
  resource: R,
  condition: SQL | undefined,
  wanted: number,
  order: SQL = desc(columnOf(resource, 'id')),
): Promise<HomePage<RowOf<R>>> {
  const { db, principal } = context;
  const where = and(scopeOf(resource, principal), condition);
  const total = await db.$count(tableOf(resource), where);
  const { page, offset } = placeOf(total, wanted);
  const ids = db
    .select({ id: columnOf(resource, 'id') })
    .from(tableOf(resource))
    .where(where)
    .orderBy(order)
    .limit(HOME_PAGE_SIZE)
    .offset(offset);
  const list = await readAll(context, resource, inArray(columnOf(resource, 'id'), ids), order);
  return { list, total, page };
}

/** Many hospitals never have any of these, and are spared an empty list. */
function ifAny<Row>(page: HomePage<Row>): HomePage<Row> | undefined {
  return page.total > 0 ? page : undefined;
}

/** Those who are still to arrive come first. */
export const appointments: Lister<HomeRows['appointments']> = async (
  { context, user, day },
  page,
) => {
  if (user.role !== Role.hospitalAdmin) {
    return undefined;
  }
  const column = (name: string): PgColumn => columnOf(appoint, name);
  const booked = and(eq(column('date'), day), eq(column('status'), Booking.booked));
  const order = sql`${isNotNull(column('arrivedAt'))}, ${column('halfDay')}, ${column('id')}`;
  const bookings = await rowsOf(context, appoint, booked, page, order);
  return ifAny({ ...bookings, list: bookings.list.map((row) => masked(appoint, row)) });
};

/** The cases that a doctor examined or treated, and that the review sent back. */
export const rejected: Lister<HomeRows['rejected']> = async ({ context, user, theirs }, page) => {
  if (user.role !== Role.doctor) {
    return undefined;
  }
  // The tally says which models to look in, so that the other cases are never read.
  const models = await countedModels(context, and(theirs, hasAny('rejected')));
  const own = and(
    hasId(
      caseResource,
      models.map(({ id }) => id),
      'modelId',
    ),
    eq(caseColumn('verify'), Verify.rejected),
    or(eq(caseColumn('examinerId'), user.id), eq(caseColumn('operatorId'), user.id)),
  );
  const cases = await rowsOf(context, caseResource, own, page);
  const list = cases.list.map(({ id, modelId, name, rejectReason, names }) => ({
    id,
    modelId,
    name,
    rejectReason,
    model: String(names.modelId),
  }));
  return { ...cases, list };
};

export const supervisions: Lister<HomeRows['supervisions']> = async ({ context, user }, page) => {
  const status = columnOf(supervision, 'status');
  if (user.role === Role.hospitalAdmin) {
    return ifAny(await rowsOf(context, supervision, eq(status, 'ordered'), page));
  }
  const theirs = and(
    eq(columnOf(supervision, 'supervisorId'), user.id),
    inArray(status, ['waiting', 'answered']),
  );
  return user.role === Role.doctor && may(context, 'read', supervision)
    ? rowsOf(context, supervision, theirs, page)
    : undefined;
};

/** The gravest kinds come first, and the warnings about long-past years last. */
export const warnings: Lister<HomeRows['warnings']> = async ({ context, day }, page) => {
  if (!may(context, 'readOnHome', warning)) {
    return undefined;
  }
  const theirs = and(eq(columnOf(warning, 'status'), 'open'), scopeOf(warning, context.principal));
  const order = [
    lt(columnOf(warning, 'year'), firstRecentYear(day)),
    sql`array_position(${sql.param(WARNING_KINDS)}::text[], ${columnOf(warning, 'kind')})`,
    desc(columnOf(warning, 'id')),
  ];
  return rowsOf(unrestricted(context), warning, theirs, page, sql.join(order, sql`, `));
};
