import { and, eq, inArray, isNotNull, isNull, sql, type SQL } from 'drizzle-orm';
import { today } from '@/config';
import { listed, type Condition } from '../../core/conditions';
import type { Resource } from '../../core/resource';
import { tableOf, valueIn } from '../database';

/** A manifest's condition, for rows that are selected from `sourceOf`. */
export function conditionSql(resource: Resource, condition: Condition = {}): SQL | undefined {
  const tests = Object.entries(condition).map(([name, test]) => {
    const value = sql`${valueIn(tableOf(resource), name, resource.fields[name])}`;
    switch (test) {
      case 'filled':
        return isNotNull(value);
      case 'empty':
        return isNull(value);
      case 'today':
        return eq(value, today());
      default:
        return inArray(value, [...listed(test)]);
    }
  });
  return and(...tests);
}
