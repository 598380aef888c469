import type { SQL } from 'drizzle-orm';
import { DEFAULT_PAGE_SIZE, MAX_PAGE, MAX_PAGE_SIZE } from '../../../config/constants';
import type { Label } from '../../../config/label';
import { number } from '../../core/fields';
import { validate } from '../../core/record';
import { refuseProblems, refuseUnknown } from '../refusal';
import { applyFilters, asNumber, type Filter } from './filters';

export type Parameters = Readonly<Record<string, string>>;

export const UNKNOWN_PARAMETER: Label = ['未知参数', 'Unknown parameter'];

export const PAGING = {
  page: number(['页码', 'Page'], { decimals: 0, min: 1, max: MAX_PAGE }),
  perPage: number(['每页条数', 'Page size'], { decimals: 0, min: 1, max: MAX_PAGE_SIZE }),
};

export interface Slice {
  readonly where: SQL | undefined;
  /** The names of the filters that were given. */
  readonly filtered: readonly string[];
  readonly limit: number;
  readonly offset: number;
}

/** Reads `page`, `perPage` and the filters, refusing any parameter that is none of them. */
export function sliceOf(parameters: Parameters, filters: Record<string, Filter>): Slice {
  const { page = '', perPage = '', ...given } = parameters;
  refuseUnknown(given, Object.keys(filters), UNKNOWN_PARAMETER);
  const { values, problems } = validate(PAGING, {
    page: asNumber(page),
    perPage: asNumber(perPage),
  });
  refuseProblems(problems, PAGING);
  const limit = Number(values.perPage ?? DEFAULT_PAGE_SIZE);
  return {
    where: applyFilters(filters, given),
    filtered: Object.keys(given),
    limit,
    offset: (Number(values.page ?? 1) - 1) * limit,
  };
}
