// Reads a statistics call's parameters, and turns them into SQL that picks and sums tally rows.
import { and, eq, isNull, sql, type SQL } from 'drizzle-orm';
import { roundChoices, verbatim } from '@/config';
import { countsFrom, type CountName, type Counts } from '@/dental/counts';
import {
  choice,
  date,
  flag,
  reference,
  region,
  type Field,
  type Fields,
} from '@/engine/core/fields';
import { validate } from '@/engine/core/record';
import type { Values } from '@/engine/core/resource';
import { columnIn, columnOf, tableOf, type Database } from '@/engine/server/database';
import { demand, readableScope, type Context } from '@/engine/server/gateway';
import { asNumber, UNKNOWN_PARAMETER, type Parameters } from '@/engine/server/gateway/filters';
import { inRegion } from '@/engine/server/gateway/scope';
import { refuseProblems, refuseUnknown } from '@/engine/server/refusal';
import { model, year } from '@/resources/model';
import { modelTypeId } from '@/resources/modelType';
import { NONE, REGION_LEVELS, type StatisticsFilter } from '../calls';
import { grainFor, tally, type Detail } from './tables';

export const FILTER = {
  modelTypeId,
  yearType: choice(['轮次', 'Round'], roundChoices, { required: true }),
  year: { ...year, required: false },
  regionCode: region(['地区', 'Region'], { anyLevel: true }),
  schoolId: reference(['学校', 'School'], 'school'),
  hospitalId: reference(['医院', 'Hospital'], 'hospital'),
  modelId: reference(['模型', 'Model'], 'model'),
  doctorId: reference(['医生', 'Doctor'], 'doctor'),
  dateFrom: date(['开始日期', 'From']),
  dateTo: date(['结束日期', 'To'], { atLeast: 'dateFrom' }),
  approvedOnly: flag(['仅已审核', 'Approved only']),
} satisfies Fields;

export type Filter = Partial<StatisticsFilter>;

/** A parameter that takes one of a few words. */
export function oneOf(label: Field['label'], words: readonly string[], required = false): Field {
  const choices = words.map((value) => ({ value, label: verbatim(value) }));
  return { kind: 'choice', label, choices, required };
}

export const LEVEL = oneOf(['地区层级', 'Level'], REGION_LEVELS);

function parseParameter(field: Field | undefined, written: string): unknown {
  if (field?.kind === 'flag') {
    return written === 'true' || written === 'false' ? written === 'true' : written;
  }
  return field?.kind === 'region' ? written : asNumber(written);
}

/** Refuses a parameter that is unknown, missing or malformed. Those not given stay absent. */
export function parseQuery<Query>(fields: Fields, parameters: Parameters): Query {
  refuseUnknown(parameters, Object.keys(fields), UNKNOWN_PARAMETER);
  const given: Values = {};
  const none: Values = {};
  for (const [name, written] of Object.entries(parameters)) {
    if (written === NONE && (name === 'schoolId' || name === 'doctorId')) {
      none[name] = NONE;
    } else {
      given[name] = parseParameter(fields[name], written);
    }
  }
  const { values, problems } = validate(fields, given);
  refuseProblems(problems, fields);
  const present = Object.entries(values).filter(([, value]) => value !== null);
  return { ...Object.fromEntries(present), ...none } as Query;
}

/** Where work counts: its model's place, wherever the school or campus is now. */
export const REGION: SQL = sql`${columnOf(model, 'regionCode')}`;

/** Children who have not been examined count on the day that their model starts. */
export function countingDay(day: SQL): SQL {
  return sql`coalesce(${day}, ${columnOf(model, 'startDate')})`;
}

function matching(column: SQL, wanted: number | typeof NONE | undefined): SQL | undefined {
  if (wanted === undefined) {
    return undefined;
  }
  return wanted === NONE ? isNull(column) : eq(column, wanted);
}

/** The models that the filter picks and the caller may see. */
export function modelsIn(context: Context, filter: Filter): SQL | undefined {
  demand(context, 'read', model);
  const same = ['modelTypeId', 'yearType', 'year', 'schoolId', 'hospitalId'] as const;
  return and(
    readableScope(model, context.principal),
    ...same.map((name) => matching(sql`${columnOf(model, name)}`, filter[name])),
    matching(sql`${columnOf(model, 'id')}`, filter.modelId),
    filter.regionCode ? inRegion(REGION, filter.regionCode) : undefined,
  );
}

/** The filter's conditions on the doctor and the day that work is credited to. */
export function creditsIn(filter: Filter, doctor: SQL, day: SQL): SQL | undefined {
  return and(
    matching(doctor, filter.doctorId),
    filter.dateFrom ? sql`${countingDay(day)} >= ${filter.dateFrom}` : undefined,
    filter.dateTo ? sql`${countingDay(day)} <= ${filter.dateTo}` : undefined,
  );
}

/** Under "approved only", a case that awaits review is enrolled and nothing more. */
export function leavesOutPending({ approvedOnly }: Filter, name: CountName): boolean {
  return approvedOnly === true && !['enrolled', 'listed', 'toReview'].includes(name);
}

export const NO_COUNTS: Counts = countsFrom(() => 0);

/** The tally's rows that sum a whole model, over all doctors and days. */
export const OF_MODELS: SQL = eq(tally.grain, grainFor({}));

/** A FROM clause and its WHERE: the tally's rows that the filter picks and the caller may see. */
export function tallyIn(context: Context, filter: Filter, detail: Detail = {}, also?: SQL): SQL {
  const { doctorId, dateFrom, dateTo } = filter;
  const grain = grainFor({
    ...detail,
    doctor: detail.doctor || doctorId !== undefined,
    day: detail.day || (dateFrom ?? dateTo) !== undefined,
  });
  const picked = and(
    eq(tally.grain, grain),
    filter.modelTypeId ? eq(tally.modelTypeId, filter.modelTypeId) : undefined,
    filter.yearType ? eq(tally.yearType, filter.yearType) : undefined,
    modelsIn(context, filter),
    creditsIn(filter, sql`${tally.doctorId}`, sql`${tally.day}`),
    also,
  );
  return sql`${tally} join ${tableOf(model)} on ${columnOf(model, 'id')} = ${tally.modelId}
    where ${picked ?? sql`true`}`;
}

/** Sums a count, or under that count's rules another `column`, such as its number of cases. */
export function summed(name: CountName, filter: Filter = {}, column: string = name): SQL<number> {
  const approved = leavesOutPending(filter, name)
    ? sql`filter (where not ${tally.pending})`
    : sql``;
  return sql`coalesce(sum(${columnIn(tally, column)}) ${approved}, 0)::integer`;
}

/**
 * The counts of each model that meets the condition and has any case. It ignores the user's scope.
 */
export async function countsByModel(db: Database, where?: SQL): Promise<Map<number, Counts>> {
  const rows = await db
    .select({ id: tally.modelId, ...countsFrom((name) => summed(name)) })
    .from(tally)
    .innerJoin(tableOf(model), sql`${columnOf(model, 'id')} = ${tally.modelId}`)
    .where(and(OF_MODELS, where))
    .groupBy(tally.modelId);
  return new Map(rows.map(({ id, ...counts }) => [id, counts]));
}

/** The models in which a count is more than zero. */
export function hasAny(name: CountName): SQL {
  return sql`${columnOf(model, 'id')} in (select ${tally.modelId} from ${tally} where ${OF_MODELS} and ${columnIn(tally, name)} > 0)`;
}
