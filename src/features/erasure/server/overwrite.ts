import { sql } from 'drizzle-orm';
import type { Resource, Row, Values } from '../../../engine/core/resource';
import { assign, type Context } from '../../../engine/server/gateway';

/** The versions move on, so that no copy of a row in a browser can be saved over the new values. */
export function overwrite(
  context: Context,
  resource: Resource,
  rows: readonly Row[],
  values: Values,
  action: 'erase' | 'redact',
): Promise<void> {
  const stamps = {
    version: sql`version + 1`,
    updatedAt: sql`now()`,
    updatedBy: context.principal.name,
  };
  return assign(context, resource, rows, { ...values, ...stamps }, action);
}
