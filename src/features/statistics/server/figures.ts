// The statistics and the workload: the tally, grouped.
import { or, sql, type SQL } from 'drizzle-orm';
import { countsFrom, type CountName } from '../../../dental/counts';
import { chartsWholeMouth } from '../../../dental/form';
import { INDICATORS, indicatorTargets } from '../../../dental/indicators';
import { columnIn, columnOf } from '../../../engine/server/database/tables';
import { read, unrestricted, type Context } from '../../../engine/server/gateway';
import type { Parameters } from '../../../engine/server/gateway/listQuery';
import { model } from '../../../resources/model';
import { modelType } from '../../../resources/modelType';
import {
  GROUPINGS,
  WORK_COUNTS,
  type Statistics,
  type StatisticsQuery,
  type Work,
  type Workload,
  type WorkloadQuery,
} from '../calls';
import { FILTER, LEVEL, oneOf, parseQuery } from './filter';
import { groupsOf, SLICE } from './groups';
import { summed, tallyIn } from './sums';
import { tally } from './tables';

const BY = ['分组', 'Grouping'] as const;

const STATISTICS = {
  ...FILTER,
  ...SLICE,
  by: oneOf(BY, GROUPINGS),
  level: LEVEL,
};

const WORKLOAD = {
  ...FILTER,
  ...SLICE,
  yearType: { ...FILTER.yearType, required: false },
  by: oneOf(BY, ['hospital', 'doctor']),
};

function added(names: readonly CountName[]): SQL {
  return sql.raw(`(${names.map((name) => `"${name}"`).join(' + ')})`);
}

const RATES = Object.fromEntries(
  Object.entries(INDICATORS).map(([name, { numerator, denominator }]) => [
    name,
    sql`${added(numerator)}::float / nullif(${added(denominator)}, 0)`,
  ]),
);

export async function statistics(context: Context, parameters: Parameters): Promise<Statistics> {
  const query = parseQuery<StatisticsQuery>(STATISTICS, parameters);
  const type = await read(unrestricted(context), modelType, query.modelTypeId);
  const groups = await groupsOf(context, {
    by: 'model',
    ...query,
    source: tallyIn(context, query, { doctor: query.by === 'doctor', day: query.by === 'month' }),
    figures: countsFrom((name) => summed(name, query)),
    derived: RATES,
  });
  return { ...groups, targets: indicatorTargets(type), wholeMouth: chartsWholeMouth(type) };
}

export function workload(context: Context, parameters: Parameters): Promise<Workload> {
  const query = parseQuery<WorkloadQuery>(WORKLOAD, parameters);
  const worked = or(...WORK_COUNTS.map((name) => sql`${columnIn(tally, name)} > 0`));
  const figures = {
    ...Object.fromEntries(WORK_COUNTS.map((name) => [name, summed(name)])),
    schools: sql`count(distinct ${columnOf(model, 'schoolId')})`,
    days: sql`count(distinct ${tally.day})`,
  } as Record<keyof Work, SQL>;
  return groupsOf(context, {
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
