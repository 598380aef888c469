import type { SQL } from 'drizzle-orm';
import type { Context, Principal } from '../../../engine/server/gateway';
import { HOME_PAGE_SIZE, type HomePage } from '../calls';

/** What each of Home's lists is made from. */
export interface Desk {
  readonly context: Context;
  readonly user: NonNullable<Principal['viewer']>;
  readonly day: string;
  /** The condition on models that keeps to the user's scope. */
  readonly theirs: SQL | undefined;
}

/** Gives one page of a list, or nothing if the list is no work of this user's. */
export type Lister<Row> = (desk: Desk, page: number) => Promise<HomePage<Row> | undefined>;

/** Finishing the last row of the last page leads to the page before. */
export function placeOf(total: number, wanted: number): { page: number; offset: number } {
  const page = Math.max(1, Math.min(wanted, Math.ceil(total / HOME_PAGE_SIZE)));
  return { page, offset: (page - 1) * HOME_PAGE_SIZE };
}

export function pageOf<Row>(rows: readonly Row[], wanted: number): HomePage<Row> {
  const { page, offset } = placeOf(rows.length, wanted);
  return { list: rows.slice(offset, offset + HOME_PAGE_SIZE), total: rows.length, page };
}
