import { sql, type SQL } from 'drizzle-orm';
import { DEFAULT_PAGE_SIZE, MAX_PAGE, MAX_PAGE_SIZE } from '../../config/constants';
import type { Edition } from '../../config/enumerations';
import type { Label } from '../../config/label';
import { isSortable, number } from '../../manifest/fields';
import { validate } from '../../manifest/record';
import { STAMP_LABELS, type Resource } from '../../manifest/resource';
import { Code } from '../../protocol/answer';
import { columnOf } from '../database/tables';
import { Refusal, refuseProblems, refuseUnknown } from '../refusal';
import { applyFilters, asNumber, type Filter } from './filters';
import { nameOf, titleOf } from './selection';

export type Parameters = Readonly<Record<string, string>>;

export const UNKNOWN_PARAMETER: Label = ['未知参数', 'Unknown parameter'];

export const PAGING = {
  page: number(['页码', 'Page'], { decimals: 0, min: 1, max: MAX_PAGE }),
  perPage: number(['每页条数', 'Page size'], { decimals: 0, min: 1, max: MAX_PAGE_SIZE }),
};

export interface Slice {
  readonly where: SQL | undefined;
  readonly limit: number;
  readonly offset: number;
}

/** Reads `page`, `perPage` and the filters, refusing any parameter that is none of them. */
export function sliceOf(parameters: Parameters, filters: Record<string, Filter>): Slice {
  const { page = '1', perPage = String(DEFAULT_PAGE_SIZE), ...given } = parameters;
  refuseUnknown(given, Object.keys(filters), UNKNOWN_PARAMETER);
  const { problems } = validate(PAGING, { page: asNumber(page), perPage: asNumber(perPage) });
  refuseProblems(problems, PAGING);
  const limit = Number(perPage);
  return { where: applyFilters(filters, given), limit, offset: (Number(page) - 1) * limit };
}

/** Sorts by what people see: a reference by its name, and the title as the edition shows it. */
function sortKey(resource: Resource, name: string, edition: Edition): SQL {
  const field = resource.fields[name];
  if (field?.kind === 'reference') {
    return nameOf(columnOf(resource, name), field, edition);
  }
  return name === resource.title ? titleOf(resource, edition) : sql`${columnOf(resource, name)}`;
}

export function orderOf(
  resource: Resource,
  edition: Edition,
  order: string = resource.list.order,
): SQL[] {
  const sortable = [
    ...Object.entries(resource.fields).flatMap(([name, field]) => (isSortable(field) ? name : [])),
    ...Object.keys(STAMP_LABELS),
  ];
  // A plus that was not encoded arrives as a space.
  const [, sign, name = ''] = /^([-+ ])(.*)$/.exec(order) ?? [];
  if (!sortable.includes(name)) {
    const problem: Label = [
      `排序须写作 +字段 或 -字段，可用字段：${sortable.join('、')}`,
      `Order by +field or -field, with one of: ${sortable.join(', ')}`,
    ];
    throw new Refusal(Code.invalid, problem, { problems: { order: problem } });
  }
  const direction = sql.raw(sign === '-' ? 'desc' : 'asc');
  const byId = sql`${columnOf(resource, 'id')} ${direction}`;
  return name === 'id'
    ? [byId]
    : [sql`${sortKey(resource, name, edition)} ${direction} nulls last`, byId];
}
