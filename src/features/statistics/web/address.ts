// A statistics page keeps its filters, grouping and paging in its URL, named as in the calls.
import {
  DEFAULT_PAGE_SIZE,
  isDistrict,
  isWithin,
  MAX_INTEGER,
  MAX_PAGE,
  PAGE_SIZES,
  REGION_CODE,
  roundChoices,
  type Label,
} from '@/config';
import type { ModelTypeOption } from '@/dental/dictionaries';
import { Round } from '@/dental/form';
import { isDate } from '@/engine/core/formats';
import { withQuery } from '@/engine/core/wire';
import { year as yearField } from '@/resources/model';
import { NONE, type StatisticsFilter } from '../calls';
import type { RowKind, View } from './views';

export const ALL_YEARS = 'all';

/** A filter without a `yearType` covers both rounds. */
export type Filter = Omit<StatisticsFilter, 'yearType'> & { readonly yearType?: number };

export type Selection = Omit<Filter, 'year'> & {
  /** Defaults to the latest year that has work. */
  readonly year?: number | typeof ALL_YEARS;
  readonly by: RowKind;
  /** A figure's key, or `name`. A leading `-` sorts in descending order. */
  readonly order?: string;
  readonly page: number;
  readonly perPage: number;
};

/** What a page is asked to show. */
export interface Request {
  readonly view: View;
  readonly selection: Selection;
  readonly programme: number;
  /** Whether the user may see quotas. */
  readonly admin: boolean;
}

export const FILTER_LABELS = {
  modelTypeId: ['模型类型', 'Model type'],
  year: ['年度', 'Year'],
  yearType: ['轮次', 'Round'],
  regionCode: ['地区', 'Region'],
  schoolId: ['学校', 'School'],
  hospitalId: ['医院', 'Hospital'],
  doctorId: ['医生', 'Doctor'],
  modelId: ['模型', 'Model'],
  dateFrom: ['开始日期', 'From'],
  dateTo: ['结束日期', 'To'],
  approvedOnly: ['仅审核通过', 'Approved only'],
} as const satisfies Record<keyof Filter, Label>;

type Parser<Value> = (text: string) => Value | undefined;

const between =
  (min = 1, max = MAX_INTEGER): Parser<number> =>
  (text) =>
    /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max ? Number(text) : undefined;

const oneOf =
  <const Value extends string | number | boolean>(values: readonly Value[]): Parser<Value> =>
  (text) =>
    values.find((value) => String(value) === text);

const idOrNone: Parser<number | typeof NONE> = (text) => (text === NONE ? NONE : between()(text));
const day: Parser<string> = (text) => (isDate(text) ? text : undefined);

/** Accepts a region in the user's territory. A region that contains the territory is narrowed to it. */
function regionIn(territory: string | null): Parser<string> {
  return (code) => {
    if (!REGION_CODE.test(code)) {
      return undefined;
    }
    if (isWithin(code, territory)) {
      return code;
    }
    return territory && isWithin(territory, code) ? territory : undefined;
  };
}

/** The default grouping. A page by region lists a district's schools, and a school's models. */
function defaultGrouping(
  { by }: Pick<View, 'by'>,
  { regionCode, schoolId }: Partial<Filter>,
): RowKind {
  const below = schoolId ? 'model' : isDistrict(regionCode) ? 'school' : 'region';
  return by[0] === 'region' && by.includes(below) ? below : by[0];
}

export interface Choices {
  readonly modelTypes: readonly [ModelTypeOption, ...ModelTypeOption[]];
  readonly territory: string | null;
}

interface Address {
  readonly selection: Selection;
  /** The filters whose values could not be used. */
  readonly ignored: readonly Label[];
}

export function readAddress(
  view: Pick<View, 'shows' | 'by' | 'yearType'>,
  search: string,
  choices: Choices,
): Address {
  const { modelTypes, territory } = choices;
  const parameters = new URLSearchParams(search);
  const ignored: Label[] = [];
  const read = <Value>(name: keyof Filter, parse: Parser<Value>): Value | undefined => {
    const text = parameters.get(name);
    const value = text ? parse(text) : undefined;
    if (text && value === undefined) {
      ignored.push(FILTER_LABELS[name]);
    }
    return value;
  };
  const offeredRounds = roundChoices
    .map(({ value }) => value)
    .filter((round) => view.shows !== 'comparison' && round === (view.yearType ?? round));
  const hospitalId = read('hospitalId', between());
  const modelId = read('modelId', between());
  // Warnings and quotas link here by hospital or model, whose schools may lie outside the user's
  // territory. Such a link must not default to the territory's region.
  const anywhere = view.by[0] !== 'region' && (hospitalId ?? modelId) !== undefined;
  const filter = {
    modelTypeId: read('modelTypeId', oneOf(modelTypes.map(({ id }) => id))) ?? modelTypes[0].id,
    year: read<Selection['year']>('year', (text) =>
      text === ALL_YEARS ? text : between(yearField.min, yearField.max)(text),
    ),
    yearType:
      read('yearType', oneOf(offeredRounds)) ??
      (view.shows === 'round' ? (view.yearType ?? Round.firstVisit) : undefined),
    regionCode:
      read('regionCode', regionIn(territory)) ?? (anywhere ? null : territory) ?? undefined,
    schoolId: read('schoolId', idOrNone),
    hospitalId,
    doctorId: read('doctorId', idOrNone),
    modelId,
    dateFrom: read('dateFrom', day),
    dateTo: read('dateTo', day),
    approvedOnly: read('approvedOnly', oneOf([true, false])) || undefined,
  };
  const text = (name: string): string => parameters.get(name) ?? '';
  const selection = {
    ...filter,
    by: oneOf(view.by)(text('by')) ?? defaultGrouping(view, { ...filter, year: undefined }),
    order: text('order') || undefined,
    page: between(1, MAX_PAGE)(text('page')) ?? 1,
    perPage: oneOf(PAGE_SIZES)(text('perPage')) ?? DEFAULT_PAGE_SIZE,
  };
  return { selection, ignored };
}

export function selectionAddress(path: string, selection: Partial<Selection>): string {
  const { page, perPage, ...rest } = selection;
  return withQuery(path, {
    ...rest,
    page: page === 1 ? null : page,
    perPage: perPage === DEFAULT_PAGE_SIZE ? null : perPage,
  });
}

export function selectionFilter(selection: Selection): Filter {
  const { by: _by, order: _order, page: _page, perPage: _perPage, year, ...filter } = selection;
  return { ...filter, year: year === ALL_YEARS ? undefined : year };
}

/** Applies a change. It returns to page 1, and drops the sort order if the columns change. */
export function applyChange(view: View, from: Selection, change: Partial<Selection>): Selection {
  const next = { ...from, page: 1, ...change };
  const moved = next.regionCode !== from.regionCode || next.schoolId !== from.schoolId;
  const by =
    change.by ??
    (moved && view.by[0] === 'region' ? defaultGrouping(view, selectionFilter(next)) : from.by);
  const sameColumns =
    by === from.by && next.modelTypeId === from.modelTypeId && next.yearType === from.yearType;
  return { ...next, by, order: sameColumns ? next.order : undefined };
}

/** The address of the same page after a change. */
export function addressAfter({ view, selection }: Request, change: Partial<Selection>): string {
  return selectionAddress(view.path, applyChange(view, selection, change));
}
