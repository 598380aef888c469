// The statistics and the workload: the tally grouped by model, hospital, doctor, school, region or
// month, a page at a time.
import { or, sql, type SQL } from 'drizzle-orm';
import { CHONGQING, cityOf, MAX_PAGE_SIZE, pinyinOrder, provinceOf, type Edition } from '@/config';
import { regionNames } from '@/config/regions';
import { countsFrom, type CountName } from '@/dental/counts';
import { chartsWholeMouth } from '@/dental/form';
import { INDICATORS, indicatorTargets } from '@/dental/indicators';
import { reference, text, type Fields } from '@/engine/core/fields';
import type { Resource } from '@/engine/core/resource';
import type { Page } from '@/engine/core/wire';
import { byPinyin, columnIn, columnOf, tableOf } from '@/engine/server/database';
import { read, unrestricted, type Context } from '@/engine/server/gateway';
import { PAGING, type Parameters } from '@/engine/server/gateway/filters';
import { referenceTitleSql } from '@/engine/server/gateway/selection';
import { refuseField } from '@/engine/server/refusal';
import { doctor } from '@/resources/doctor';
import { hospital } from '@/resources/hospital';
import { model } from '@/resources/model';
import { modelType } from '@/resources/modelType';
import { school } from '@/resources/school';
import {
  GROUPINGS,
  WORK_COUNTS,
  type Group,
  type Grouping,
  type RegionLevel,
  type Statistics,
  type StatisticsQuery,
  type Work,
  type Workload,
  type WorkloadQuery,
} from '../calls';
import { countingDay, FILTER, LEVEL, oneOf, parseQuery, REGION, summed, tallyIn } from './filter';
import { tally } from './tables';

const PAGE_AND_ORDER = { ...PAGING, order: text(['排序', 'Order']) } satisfies Fields;

interface GroupingRule {
  readonly key: SQL;
  /** The resource whose rows the groups are, and its field that tells namesakes apart. */
  readonly of?: readonly [Resource, 'hospitalId' | 'regionCode'];
  /** Tells them apart by their work, in place of that field. */
  readonly note?: SQL;
}

// Literals, since PostgreSQL matches a grouped expression by its text.
const AS_ONE_CITY = sql.raw(`'${CHONGQING.counties}', '${CHONGQING.city}'`);

const REGION_AT: Readonly<Record<RegionLevel, SQL>> = {
  province: sql`left(${REGION}, 2) || '0000'`,
  city: sql`replace(left(${REGION}, 4) || '00', ${AS_ONE_CITY})`,
  district: REGION,
};

function groupingRule(by: Grouping, level: RegionLevel = 'district'): GroupingRule {
  const groupings: Record<Grouping, GroupingRule> = {
    model: { key: sql`${tally.modelId}`, of: [model, 'hospitalId'] },
    hospital: { key: sql`${columnOf(model, 'hospitalId')}`, of: [hospital, 'regionCode'] },
    doctor: { key: sql`${tally.doctorId}`, of: [doctor, 'hospitalId'] },
    school: {
      key: sql`${columnOf(model, 'schoolId')}`,
      of: [school, 'regionCode'],
      // Where its latest work here counts, though it may have moved since.
      note: sql`substr(max(${columnOf(model, 'year')} || ${REGION}), 5)`,
    },
    region: { key: REGION_AT[level] },
    month: { key: sql`date_trunc('month', ${countingDay(sql`${tally.day}`)}::timestamp)` },
  };
  return groupings[by];
}

/** A group's name and note, as columns. A region's are filled in afterwards, from its code. */
function nameColumns({ of, note: ofWork }: GroupingRule, edition: Edition): SQL {
  if (!of) {
    return sql`groups.id as name, null as note`;
  }
  const [resource, field] = of;
  const title = (id: SQL, target: Resource): SQL =>
    referenceTitleSql(id, reference(target.label, target.name), edition);
  const note = ofWork
    ? sql`groups.work_note`
    : sql`(select ${columnOf(resource, field)} from ${tableOf(resource)} where ${columnOf(resource, 'id')} = groups.id)`;
  return sql`${byPinyin(title(sql`groups.id`, resource))} as name, ${field === 'hospitalId' ? title(note, hospital) : note} as note`;
}

/** The region of a level that a code lies in. */
export function regionGroup(within: string, level: RegionLevel = 'district'): Group {
  const id = { province: provinceOf(within), city: cityOf(within), district: within }[level];
  const names = regionNames(id);
  return { id, name: names.pop() ?? id, note: names.at(-1) ?? null };
}

/** A school's or hospital's city and district. */
export function placeNote(regionCode: string): string {
  return regionNames(regionCode).slice(-2).join(' / ');
}

function withReadableNames<Row extends Group>(row: Row, by: Grouping, { of }: GroupingRule): Row {
  if (by === 'month') {
    const month = String(row.id).slice(0, 7);
    return { ...row, id: month, name: month };
  }
  if (by === 'region' && row.id !== null) {
    return { ...row, ...regionGroup(String(row.id)) };
  }
  return of?.[1] === 'regionCode' && row.note ? { ...row, note: placeNote(row.note) } : row;
}

function orderClause(order: string, keys: Readonly<Record<string, SQL>>): SQL {
  const sortable = new Map([['id', sql`id`], ['name', sql`name`], ...Object.entries(keys)]);
  // A plus that was not encoded arrives as a space, which is then trimmed.
  const key = sortable.get(order.replace(/^[-+]/, ''));
  if (!key) {
    const offered = [...sortable.keys()];
    refuseField({}, 'order', [
      `须写作 +字段 或 -字段，可用字段：${offered.join('、')}`,
      `Write +field or -field, with one of: ${offered.join(', ')}`,
    ]);
  }
  return sql`${key} ${sql.raw(order.startsWith('-') ? 'desc' : 'asc')} nulls last, id`;
}

interface GroupRequest<Figure extends string> {
  readonly by: Grouping;
  readonly level?: RegionLevel;
  readonly page?: number;
  readonly perPage?: number;
  readonly order?: string;
  /** A FROM clause with its WHERE. */
  readonly source: SQL;
  readonly figures: Readonly<Record<Figure, SQL>>;
  /** Groups may share what they count, such as a day, so the sum is counted afresh. That is slower. */
  readonly overlapping?: boolean;
  /** What else the groups may be ordered by. */
  readonly derived?: Readonly<Record<string, SQL>>;
}

type Groups<Figure extends string> = Page<Group & Record<Figure, number>> & {
  readonly sum: Record<Figure, number>;
};

/** One statement, so that the page, the total and the sum are of the same moment. */
async function queryGroups<Figure extends string>(
  { db, principal }: Context,
  request: GroupRequest<Figure>,
): Promise<Groups<Figure>> {
  const { by, source, figures, page = 1, perPage = MAX_PAGE_SIZE, order = '+id' } = request;
  const rule = groupingRule(by, request.level);
  const names = Object.keys(figures) as Figure[];
  const column = (name: string): SQL => sql`${sql.identifier(name)}`;
  const columns = (expression: (name: Figure) => SQL): SQL =>
    sql.join(
      names.map((name) => sql`${expression(name)} as ${column(name)}`),
      sql`, `,
    );
  const counted = sql`${rule.key} as id, ${rule.note ?? sql`null`} as work_note,
    ${columns((name) => figures[name])} from ${source}`;
  const figureColumns = columns(column);
  const groupsAndSums = request.overlapping
    ? sql`rolled as (select grouping(${rule.key}) = 1 as whole, ${counted} group by rollup (2)),
        groups as (select id, work_note, ${figureColumns} from rolled where not whole),
        sums as (select ${figureColumns} from rolled where whole)`
    : sql`groups as (select ${counted} group by 1),
        sums as (select ${columns((name) => sql`coalesce(sum(${column(name)}), 0)`)} from groups)`;
  const keys = {
    ...Object.fromEntries(names.map((name) => [name, column(name)])),
    ...request.derived,
  };
  // The database does not know the regions' names, so it gives them all to be sorted here.
  const sortsHere = by === 'region' && order.endsWith('name');
  const skipped = (page - 1) * perPage;
  const { rows } = await db.execute<{ answer: Groups<Figure> }>(sql`
    with ${groupsAndSums}
    select json_build_object(
      'list', (select coalesce(json_agg(shown), '[]') from (
        select id, ${figureColumns}, ${nameColumns(rule, principal.edition)} from groups
        order by ${orderClause(order, keys)} ${sortsHere ? undefined : sql`limit ${perPage} offset ${skipped}`}
      ) as shown),
      'total', (select count(*) from groups),
      'sum', (select to_json(sums) from sums)
    ) as answer`);
  const [{ answer }] = rows as [(typeof rows)[number]];
  const list = answer.list.map((row) => withReadableNames(row, by, rule));
  const sign = order.startsWith('-') ? -1 : 1;
  const byName = (one: Group, other: Group): number =>
    sign * pinyinOrder.compare(one.name ?? '', other.name ?? '');
  return {
    ...answer,
    list: sortsHere ? list.sort(byName).slice(skipped, skipped + perPage) : list,
  };
}

const BY = ['分组', 'Grouping'] as const;

export const STATISTICS_QUERY = {
  ...FILTER,
  ...PAGE_AND_ORDER,
  by: oneOf(BY, GROUPINGS),
  level: LEVEL,
};

export const WORKLOAD_QUERY = {
  ...FILTER,
  ...PAGE_AND_ORDER,
  yearType: { ...FILTER.yearType, required: false },
  by: oneOf(BY, ['hospital', 'doctor']),
};

function sumColumns(names: readonly CountName[]): SQL {
  return sql.raw(`(${names.map((name) => `"${name}"`).join(' + ')})`);
}

const RATES = Object.fromEntries(
  Object.entries(INDICATORS).map(([name, { numerator, denominator }]) => [
    name,
    sql`${sumColumns(numerator)}::float / nullif(${sumColumns(denominator)}, 0)`,
  ]),
);

export async function statistics(context: Context, parameters: Parameters): Promise<Statistics> {
  const query = parseQuery<StatisticsQuery>(STATISTICS_QUERY, parameters);
  const type = await read(unrestricted(context), modelType, query.modelTypeId);
  const groups = await queryGroups(context, {
    by: 'model',
    ...query,
    source: tallyIn(context, query, { doctor: query.by === 'doctor', day: query.by === 'month' }),
    figures: countsFrom((name) => summed(name, query)),
    derived: RATES,
  });
  return { ...groups, targets: indicatorTargets(type), wholeMouth: chartsWholeMouth(type) };
}

export function workload(context: Context, parameters: Parameters): Promise<Workload> {
  const query = parseQuery<WorkloadQuery>(WORKLOAD_QUERY, parameters);
  const worked = or(...WORK_COUNTS.map((name) => sql`${columnIn(tally, name)} > 0`));
  const figures = {
    ...Object.fromEntries(WORK_COUNTS.map((name) => [name, summed(name)])),
    schools: sql`count(distinct ${columnOf(model, 'schoolId')})`,
    days: sql`count(distinct ${tally.day})`,
  } as Record<keyof Work, SQL>;
  return queryGroups(context, {
    by: 'hospital',
    ...query,
    source: tallyIn(
      context,
      query,
      { doctor: query.by === 'doctor', day: true },
      query.approvedOnly ? sql`${worked} and not ${tally.pending}` : worked,
    ),
    figures,
    overlapping: true,
  });
}
