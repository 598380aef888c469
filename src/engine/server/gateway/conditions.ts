import { and, eq, gt, inArray, isNotNull, isNull, lt, sql, type SQL } from 'drizzle-orm';
import { today } from '@/config';
import { listed, type Condition, type Wanted } from '../../core/conditions';
import type { Resource } from '../../core/resource';
import { tableOf, valueIn } from '../database';

export function testSql(value: SQL, test: Wanted): SQL {
  switch (test) {
    case 'filled':
      return isNotNull(value);
    case 'empty':
      return isNull(value);
    case 'today':
      return eq(value, today());
    case 'past':
      return lt(value, today());
    case 'future':
      return gt(value, today());
    default:
      return inArray(value, [...listed(test)]);
  }
}

/** A manifest's condition, for rows that are selected from `sourceOf`. */
export function conditionSql(resource: Resource, condition: Condition = {}): SQL | undefined {
  const tests = Object.entries(condition).map(([name, test]) =>
    testSql(sql`${valueIn(tableOf(resource), name, resource.fields[name])}`, test),
  );
  return and(...tests);
}
