// Fetches a page's rows and total, and chooses their layout.
import { pinyinOrder } from '@/config';
import { Round } from '@/dental/form';
import type { Page } from '@/engine/core/wire';
import {
  levelBelow,
  NONE,
  type Group,
  type Statistics,
  type StatisticsQuery,
  type WorkloadQuery,
} from '../calls';
import { selectionFilter, type Filter, type Request, type Selection } from './address';
import { BOTH_ROUNDS, magnitude, type Numbers, type Value } from './figures';
import { comparisonLayout, roundLayout, workloadLayout, type Layout } from './layouts';
import { readQuota, readStatistics, readWorkload } from './queries';
import { DATES_NOTE } from './wording';

/** A row of the table. Work with no school or no doctor has the id `NONE`. */
export interface Line extends Numbers, Omit<Group, 'id'> {
  readonly id: number | string;
}

export interface Report extends Page<Line> {
  readonly sum: Numbers;
  readonly layout: Layout;
}

/** A report with the request that it answers, which may no longer be the page's. */
export interface Shown {
  readonly request: Request;
  readonly report: Report;
}

function toLine({ id, name, note }: Group, numbers: Numbers): Line {
  return { id: id ?? NONE, name, note, ...numbers };
}

function parseOrder(order = 'id'): { key: string; descending: boolean } {
  return { key: order.replace(/^-/, ''), descending: order.startsWith('-') };
}

/** The calls refuse an unknown sort name, so the round is cut off the figure's key. */
function pagingQuery<Query extends { readonly order?: string }>({
  page,
  perPage,
  order,
}: Selection): Pick<Selection, 'page' | 'perPage'> & Pick<Query, 'order'> {
  const { key, descending } = parseOrder(order);
  return { page, perPage, order: `${descending ? '-' : '+'}${key.replace(/\..*/, '')}` };
}

function isPerDoctor({ by, doctorId }: Selection): boolean {
  return by === 'doctor' || doctorId !== undefined;
}

export function selectedRounds({ yearType }: Pick<Filter, 'yearType'>): readonly number[] {
  return yearType === undefined ? BOTH_ROUNDS : [yearType];
}

type Rounds = Omit<Statistics, 'list' | 'sum'> & Omit<Report, 'layout'>;

/** Makes one call for each round. */
export async function readRounds(
  query: Omit<StatisticsQuery, 'yearType'> & Filter,
  signal: AbortSignal,
): Promise<Rounds> {
  const rounds = selectedRounds(query);
  const asked = rounds.map((yearType) => readStatistics({ ...query, yearType }, signal));
  return mergeRounds(await Promise.all(asked), rounds);
}

/** Merges the rounds' rows by id. */
export function mergeRounds(
  each: readonly Statistics[],
  yearTypes: readonly number[] = BOTH_ROUNDS,
): Rounds {
  const answers = each.map((answer, index) => ({ ...answer, yearType: Number(yearTypes[index]) }));
  const lines = new Map<Group['id'], Line>();
  for (const { yearType, list } of answers) {
    for (const row of list) {
      lines.set(row.id, toLine(row, { rounds: { ...lines.get(row.id)?.rounds, [yearType]: row } }));
    }
  }
  const { targets = {}, wholeMouth = false, total = 0 } = answers[0] ?? {};
  const rounds = Object.fromEntries(answers.map(({ yearType, sum }) => [yearType, sum]));
  return { list: [...lines.values()], total, sum: { rounds }, targets, wholeMouth };
}

async function roundReport(
  { selection, programme }: Request,
  signal: AbortSignal,
): Promise<Report> {
  const { by, regionCode, yearType = Round.firstVisit } = selection;
  const level = by === 'region' ? levelBelow(regionCode) : undefined;
  const answer = await readRounds(
    { ...selectionFilter(selection), ...pagingQuery<StatisticsQuery>(selection), by, level },
    signal,
  );
  const layout = roundLayout(yearType, { ...answer, programme }, isPerDoctor(selection));
  return { ...answer, layout };
}

async function workloadReport(
  { selection, programme }: Request,
  signal: AbortSignal,
): Promise<Report> {
  const by = selection.by === 'doctor' ? 'doctor' : 'hospital';
  const { list, total, sum } = await readWorkload(
    { ...selectionFilter(selection), ...pagingQuery<WorkloadQuery>(selection), by },
    signal,
  );
  return {
    list: list.map((row) => toLine(row, { work: row })),
    total,
    sum: { work: sum },
    layout: workloadLayout(selectedRounds(selection), programme, isPerDoctor(selection)),
  };
}

/** Rows without a value come last in either direction. */
export function sortedBy<Row extends Numbers>(
  lines: readonly Row[],
  read: (line: Row) => Value,
  descending: boolean,
): Row[] {
  const rank = (line: Row): number => {
    const size = magnitude(read(line));
    return size === null ? Number.MAX_VALUE : descending ? -size : size;
  };
  return lines.toSorted((one, other) => rank(one) - rank(other));
}

function inOrder(lines: readonly Line[], { sections }: Layout, order?: string): Line[] {
  const { key, descending } = parseOrder(order);
  const figure = sections.flatMap(({ figures }) => figures).find((each) => each.key === key);
  const text = (line: Line): string => String(key === 'name' ? line.name : line.id);
  const listed = lines.toSorted((one, other) => pinyinOrder.compare(text(one), text(other)));
  if (figure) {
    return sortedBy(listed, figure.read, descending);
  }
  return descending ? listed.reverse() : listed;
}

/** Merges, sorts and pages in the browser: even all the country's cities fit in one answer. */
async function comparisonReport(request: Request, signal: AbortSignal): Promise<Report> {
  const { selection, programme, admin } = request;
  const filter = selectionFilter(selection);
  const { modelTypeId, year, regionCode, hospitalId } = filter;
  const level = regionCode === undefined ? 'city' : levelBelow(regionCode);
  const [rounds, quotas] = await Promise.all([
    readRounds({ ...filter, by: 'region', level }, signal),
    admin && year !== undefined
      ? readQuota({ modelTypeId, year, regionCode, hospitalId, level }, signal)
      : undefined,
  ]);
  const lines = new Map(rounds.list.map((line) => [line.id, line]));
  for (const row of quotas?.list ?? []) {
    const line = toLine(row, { quota: row });
    lines.set(line.id, { ...line, ...lines.get(line.id) });
  }
  const layout = comparisonLayout(filter, { ...rounds, programme }, quotas !== undefined);
  const { page, perPage, order } = selection;
  return {
    list: inOrder([...lines.values()], layout, order).slice((page - 1) * perPage, page * perPage),
    total: lines.size,
    sum: { ...rounds.sum, quota: quotas?.sum },
    layout,
  };
}

const READERS = { round: roundReport, workload: workloadReport, comparison: comparisonReport };

export async function readReport(request: Request, signal: AbortSignal): Promise<Report> {
  const { view, selection } = request;
  const { layout, ...report } = await READERS[view.shows](request, signal);
  const dated = selection.dateFrom ?? selection.dateTo;
  const notes = dated ? [...layout.notes, DATES_NOTE] : layout.notes;
  return { ...report, layout: { ...layout, notes } };
}
