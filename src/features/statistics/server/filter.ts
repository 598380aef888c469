// Reads a statistics call's parameters, and turns them into conditions.
import { and, eq, isNull, sql, type SQL } from 'drizzle-orm';
import { roundChoices } from '../../../config/enumerations';
import { verbatim } from '../../../config/label';
import type { CountName } from '../../../dental/counts';
import {
  choice,
  date,
  flag,
  reference,
  region,
  type Field,
  type Fields,
} from '../../../engine/core/fields';
import { validate } from '../../../engine/core/record';
import type { Values } from '../../../engine/core/resource';
import { columnOf, tableOf } from '../../../engine/server/database/tables';
import { demand, scopeOf, type Context } from '../../../engine/server/gateway';
import { asNumber } from '../../../engine/server/gateway/filters';
import { UNKNOWN_PARAMETER, type Parameters } from '../../../engine/server/gateway/listQuery';
import { inRegion } from '../../../engine/server/gateway/scope';
import { refuseProblems, refuseUnknown } from '../../../engine/server/refusal';
import { campus } from '../../../resources/campus';
import { model, year } from '../../../resources/model';
import { modelTypeId } from '../../../resources/modelType';
import { school } from '../../../resources/school';
import { NONE, REGION_LEVELS, type StatisticsFilter } from '../calls';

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

function typed(field: Field | undefined, written: string): unknown {
  if (field?.kind === 'flag') {
    return written === 'true' || written === 'false' ? written === 'true' : written;
  }
  return field?.kind === 'region' ? written : asNumber(written);
}

/** Refuses a parameter that is unknown, missing or malformed. Those not given stay absent. */
export function parseQuery<Query>(fields: Fields, parameters: Parameters): Query {
  refuseUnknown(parameters, Object.keys(fields), UNKNOWN_PARAMETER);
  const given: Values = {};
  const absent: Values = {};
  for (const [name, written] of Object.entries(parameters)) {
    if (written === NONE && (name === 'schoolId' || name === 'doctorId')) {
      absent[name] = NONE;
    } else {
      given[name] = typed(fields[name], written);
    }
  }
  const { values, problems } = validate(fields, given);
  refuseProblems(problems, fields);
  const present = Object.entries(values).filter(([, value]) => value !== null);
  return { ...Object.fromEntries(present), ...absent } as Query;
}

/** Follows `model` in a FROM clause, and gives `REGION` its meaning. */
export const PLACES: SQL = sql`
  left join ${tableOf(school)} on ${columnOf(school, 'id')} = ${columnOf(model, 'schoolId')}
  left join ${tableOf(campus)} on ${columnOf(campus, 'id')} = ${columnOf(model, 'campusId')}`;

/** A case counts toward its school's region, or its campus's in appointment mode. */
export const REGION: SQL = sql`coalesce(${columnOf(school, 'regionCode')}, ${columnOf(campus, 'regionCode')})`;

/** Children who have not been examined count on the day that their model starts. */
export function dayOf(day: SQL): SQL {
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
    scopeOf(model, context.principal),
    ...same.map((name) => matching(sql`${columnOf(model, name)}`, filter[name])),
    matching(sql`${columnOf(model, 'id')}`, filter.modelId),
    filter.regionCode ? inRegion(REGION, filter.regionCode) : undefined,
  );
}

/** The work that the filter picks by whose it is and when it was done. */
export function creditsIn(filter: Filter, doctor: SQL, day: SQL): SQL | undefined {
  return and(
    matching(doctor, filter.doctorId),
    filter.dateFrom ? sql`${dayOf(day)} >= ${filter.dateFrom}` : undefined,
    filter.dateTo ? sql`${dayOf(day)} <= ${filter.dateTo}` : undefined,
  );
}

/** Under "approved only", a case that awaits review is enrolled and nothing more. */
export function leavesOutPending({ approvedOnly }: Filter, name: CountName): boolean {
  return approvedOnly === true && name !== 'enrolled' && name !== 'toReview';
}
