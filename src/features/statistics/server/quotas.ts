// What has been done toward quotas, and in each region.
import { and, eq, isNull, or, sql, type SQL } from 'drizzle-orm';
import { cityOf, groupedBy, idsOf, isDistrict, isWithin } from '@/config';
import { regionsUnder } from '@/config/regions';
import { doneTowardQuota } from '@/dental/counts';
import type { RowOf } from '@/engine/core/resource';
import { columnOf, hasId, tableOf, type Database } from '@/engine/server/database';
import { demand, readableScope, readAll, type Context } from '@/engine/server/gateway';
import type { Parameters } from '@/engine/server/gateway/filters';
import { inRegion, liesIn } from '@/engine/server/gateway/scope';
import { titleSql } from '@/engine/server/gateway/selection';
import type { Call } from '@/engine/server/http/endpoint';
import { hospital } from '@/resources/hospital';
import { model } from '@/resources/model';
import { quota } from '@/resources/quota';
import type {
  Group,
  QuotaFigures,
  QuotaLine,
  QuotaProgress,
  QuotaQuery,
  QuotaStatistics,
  RegionLevel,
} from '../calls';
import { placeNote, regionGroup } from './figures';
import { FILTER, LEVEL, OF_MODELS, parseQuery, REGION, summed, tallyIn } from './filter';
import { askedIds } from './progress';
import { tally } from './tables';

const WORK = {
  sealedTeeth: summed('sealedTeeth'),
  fluorideChildren: summed('fluorideChildren'),
  bothRoundsChildren: summed('bothRoundsChildren'),
};

type Work = Readonly<Record<keyof typeof WORK, number>>;

const NO_FIGURES: QuotaFigures = { quota: 0, done: 0, applications: 0 };

function figuresOf(work: Work): QuotaFigures {
  return { quota: 0, done: doneTowardQuota(work), applications: work.fluorideChildren };
}

/**
 * The work of both rounds toward each quota that has any. A quota takes its hospital's work in the
 * region that it names. One that names none takes what narrower ones leave. `within` leaves out
 * the work done outside a region.
 */
async function workByQuota(
  db: Database,
  ids: readonly number[],
  within?: string,
): Promise<Map<number, QuotaFigures>> {
  const keys = ['hospitalId', 'edition', 'modelTypeId', 'year'];
  const id = sql<number>`${columnOf(quota, 'id')}`;
  const region = sql`${columnOf(quota, 'regionCode')}`;
  const isSibling = keys.map(
    (key) => sql`sibling.${sql.identifier(columnOf(quota, key).name)} = ${columnOf(quota, key)}`,
  );
  const isTaken = sql`exists (select from ${tableOf(quota)} as sibling
    where ${and(...isSibling, liesIn(REGION, sql`sibling.region_code`))}
      and sibling.region_code > coalesce(${region}, ''))`;
  const rows = await db
    .select({ id, ...WORK })
    .from(tableOf(quota))
    .innerJoin(
      tableOf(model),
      and(
        ...keys.map((key) => eq(columnOf(model, key), columnOf(quota, key))),
        sql`coalesce(${liesIn(REGION, region)}, true) and not ${isTaken}`,
      ),
    )
    .innerJoin(tally, eq(tally.modelId, columnOf(model, 'id')))
    .where(and(OF_MODELS, hasId(quota, ids), within ? inRegion(REGION, within) : undefined))
    .groupBy(id);
  return new Map(rows.map((row) => [row.id, figuresOf(row)]));
}

export async function quotaProgress(call: Call): Promise<QuotaProgress[]> {
  const ids = await askedIds(call, quota);
  const work = await workByQuota(call.db, ids);
  return ids.map((id) => ({ id, done: work.get(id)?.done ?? 0 }));
}

export type QuotaDone = RowOf<typeof quota> & { readonly done: number };

/** The quotas in scope that meet a condition, each with what has been done toward it. */
export async function quotasDone(context: Context, where?: SQL): Promise<QuotaDone[]> {
  const quotas = await readAll(context, quota, where);
  const work = await workByQuota(context.db, idsOf(quotas));
  return quotas.map((row) => ({ ...row, done: work.get(row.id)?.done ?? 0 }));
}

const { modelTypeId, regionCode, hospitalId } = FILTER;
export const QUOTA_QUERY = {
  modelTypeId,
  regionCode,
  hospitalId,
  year: quota.fields.year,
  level: LEVEL,
};

interface PickedQuota {
  readonly id: number;
  readonly amount: number;
  readonly region: string | null;
  readonly owner: { readonly id: number; readonly name: string; readonly region: string };
}

/** Under a region: the quotas for places in it, and those of its hospitals that name no place. */
function pickQuotas({ db, principal }: Context, query: QuotaQuery): Promise<PickedQuota[]> {
  const [region, home] = [columnOf(quota, 'regionCode'), columnOf(hospital, 'regionCode')];
  const within = query.regionCode ?? null;
  return db
    .select({
      id: sql<number>`${columnOf(quota, 'id')}`,
      amount: sql<number>`${columnOf(quota, 'amount')}`,
      region: sql<string | null>`${region}`,
      owner: {
        id: sql<number>`${columnOf(hospital, 'id')}`,
        name: titleSql(hospital, principal.edition),
        region: sql<string>`${home}`,
      },
    })
    .from(tableOf(quota))
    .innerJoin(tableOf(hospital), eq(columnOf(hospital, 'id'), columnOf(quota, 'hospitalId')))
    .where(
      and(
        readableScope(quota, principal),
        eq(columnOf(quota, 'modelTypeId'), query.modelTypeId),
        eq(columnOf(quota, 'year'), query.year),
        query.hospitalId ? hasId(hospital, [query.hospitalId]) : undefined,
        or(inRegion(region, within), and(isNull(region), inRegion(home, within))),
      ),
    )
    .orderBy(columnOf(hospital, 'id'));
}

function sumFigures(rows: readonly QuotaFigures[]): QuotaFigures {
  const total = (figure: keyof QuotaFigures): number =>
    rows.reduce((sum, row) => sum + row[figure], 0);
  return { quota: total('quota'), done: total('done'), applications: total('applications') };
}

async function byHospital(
  { db }: Context,
  quotas: readonly PickedQuota[],
  query: QuotaQuery,
): Promise<QuotaLine[]> {
  const work = await workByQuota(db, idsOf(quotas), query.regionCode);
  return quotas.map(({ id, amount, owner }) => ({
    id: owner.id,
    name: owner.name,
    note: placeNote(owner.region),
    ...(work.get(id) ?? NO_FIGURES),
    quota: amount,
  }));
}

const NOWHERE: Group = { id: null, name: null, note: null };

/** Whether the region has parts at this level, so that its work is on their lines. */
function isAbove(region: string, level: RegionLevel): boolean {
  return level === 'district'
    ? !isDistrict(region) && regionsUnder(cityOf(region)).length > 0
    : level === 'city' && region.endsWith('0000');
}

async function byRegion(
  context: Context,
  quotas: readonly PickedQuota[],
  { level, ...filter }: QuotaQuery & { readonly level: RegionLevel },
): Promise<QuotaLine[]> {
  const columns = Object.entries(WORK).map(([name, sum]) => sql`${sum} as ${sql.identifier(name)}`);
  const { rows } = await context.db.execute<Work & { region: string }>(sql`
    select ${REGION} as region, ${sql.join(columns, sql`, `)} from ${tallyIn(context, filter)} group by 1`);
  // A city may hold schools itself and in its towns. Its own line then has only some of its work.
  const isPartial = (city: string): boolean =>
    level === 'district' &&
    quotas.some(({ region }) => region === city) &&
    rows.some(({ region }) => region !== city && isWithin(region, city));
  const worked = rows.map((row): QuotaLine => ({
    ...regionGroup(row.region, level),
    ...figuresOf(row),
    ...(isPartial(row.region) && { quotaOnly: true }),
  }));
  const planned = quotas.map(({ region, amount }): QuotaLine => {
    const group = region ? regionGroup(region, level) : NOWHERE;
    const isSpread = !region || isAbove(region, level);
    return { ...group, ...NO_FIGURES, quota: amount, ...(isSpread && { quotaOnly: true }) };
  });
  return [...worked, ...planned].sort((one, other) =>
    String(one.id).localeCompare(String(other.id)),
  );
}

export async function quotaStatistics(
  context: Context,
  parameters: Parameters,
): Promise<QuotaStatistics> {
  demand(context, 'read', quota);
  const query = parseQuery<QuotaQuery>(QUOTA_QUERY, parameters);
  const quotas = await pickQuotas(context, query);
  const parts = query.level
    ? await byRegion(context, quotas, { ...query, level: query.level })
    : await byHospital(context, quotas, query);
  const list = [...groupedBy(parts, ({ id }) => id).values()].map((same) =>
    Object.assign(same[0], sumFigures(same)),
  );
  return { list, total: list.length, sum: sumFigures(list) };
}
