// Moves all that is stored under one region to another. The manifests say where regions are stored.
import { hash } from 'node:crypto';
import { and, eq, inArray, isNotNull, sql } from 'drizzle-orm';
import { isWithin, plainText, type Label } from '@/config';
import { isPlaceCode, regionNames } from '@/config/regions';
import { fieldNames, type Resource, type Row, type RowOf } from '@/engine/core/resource';
import { columnOf, resources, tableOf } from '@/engine/server/database';
import { assign, readAll, readLocked, type Context } from '@/engine/server/gateway';
import { admin } from '@/resources/admin';
import { quota } from '@/resources/quota';
import { regionResource } from '@/resources/region';

interface Holder {
  readonly resource: Resource;
  readonly field: string;
}

function holders(): Holder[] {
  return resources.stored
    .filter((resource) => resource.name !== regionResource.name)
    .flatMap((resource) =>
      fieldNames(resource.fields, ({ kind }) => kind === 'region').map((field) => ({
        resource,
        field,
      })),
    );
}

/** The codes that any record holds. */
export async function storedCodes({ db }: Context): Promise<Set<string>> {
  const each = holders().map(
    ({ resource, field }) =>
      sql`select ${columnOf(resource, field)} as code from ${tableOf(resource)}`,
  );
  const { rows } = await db.execute<{ code: string }>(sql.join(each, sql` union `));
  return new Set(rows.map(({ code }) => code));
}

type Move = Holder & { readonly rows: readonly Row[] };
type Admin = RowOf<typeof admin>;

export interface MergePlan {
  readonly from: string;
  readonly into: string;
  /** The rows are locked. */
  readonly moves: readonly Move[];
  /** Area admins who will reach more, and less, than they do. */
  readonly widened: readonly Admin[];
  readonly narrowed: readonly Admin[];
  /** What must be settled first. */
  readonly obstacles: readonly Label[];
}

async function clashes(system: Context, move: Move, into: string): Promise<Label[]> {
  const { resource, field, rows } = move;
  const keys = resource.unique.filter((key) => key.includes(field));
  const there =
    keys.length > 0 ? await readAll(system, resource, eq(columnOf(resource, field), into)) : [];
  return keys.flatMap((key) => {
    const rest = (row: Row): string =>
      plainText(JSON.stringify(key.filter((name) => name !== field).map((name) => row[name])));
    const taken = new Set(there.map(rest));
    return rows
      .filter((row) => taken.has(rest(row)))
      .map(({ displayName }): Label => [
        `两地都有${resource.label[0]}“${displayName}”，请先改名或删除其一`,
        `Both regions have the ${resource.label[1].toLowerCase()} “${displayName}”. Rename or delete one first`,
      ]);
  });
}

/** No unique key says that a hospital's quotas for a year may not overlap. */
async function overlappingQuotas(system: Context, from: string, into: string): Promise<Label[]> {
  const [hospitalId, regionCode] = [columnOf(quota, 'hospitalId'), columnOf(quota, 'regionCode')];
  const owners = sql`(select ${hospitalId} from ${tableOf(quota)} where ${regionCode} = ${from})`;
  const all = await readAll(system, quota, and(inArray(hospitalId, owners), isNotNull(regionCode)));
  const shared = ['hospitalId', 'edition', 'modelTypeId', 'year'];
  const meetsTarget = ({ regionCode: code }: RowOf<typeof quota>): boolean =>
    code !== null && code !== from && (isWithin(code, into) || isWithin(into, code));
  return all
    .filter((moved) => moved.regionCode === from)
    .flatMap((moved) =>
      all
        .filter((other) => meetsTarget(other) && shared.every((key) => other[key] === moved[key]))
        .map((other): Label => [
          `任务量“${moved.name}”将与“${other.name}”重叠，请先合为一条`,
          `The quota “${moved.name}” would overlap “${other.name}”. Make them one first`,
        ]),
    );
}

export async function planMerge(system: Context, from: string, into: string): Promise<MergePlan> {
  const moves: Move[] = [];
  const obstacles = await overlappingQuotas(system, from, into);
  for (const { resource, field } of holders()) {
    const rows = await readLocked(system, resource, eq(columnOf(resource, field), from));
    if (rows.length > 0) {
      const move = { resource, field, rows };
      const declared = resource.fields[field];
      moves.push(move);
      obstacles.push(...(await clashes(system, move, into)));
      if (declared?.kind === 'region' && !declared.anyLevel && !isPlaceCode(into)) {
        obstacles.push([
          `该地区有${resource.label[0]}，须并入区县`,
          `It holds ${resource.label[1].toLowerCase()} records, so choose a district`,
        ]);
      }
    }
  }
  const territory = columnOf(admin, 'regionCode');
  const admins = await readAll(system, admin, sql`left(${territory}, 2) = ${from.slice(0, 2)}`);
  const reaches = ({ regionCode }: Admin, code: string): boolean => isWithin(code, regionCode);
  const widened = admins.filter(
    (one) => one.regionCode === from || (reaches(one, into) && !reaches(one, from)),
  );
  const narrowed = admins.filter(
    (one) => one.regionCode !== from && reaches(one, from) && !reaches(one, into),
  );
  return { from, into, moves, widened, narrowed, obstacles };
}

/** An agreement holds only while the same admins are affected. */
export function planToken({ from, into, widened, narrowed }: MergePlan): string {
  const ids = [widened, narrowed].map((admins) => admins.map(({ id }) => id).sort((a, b) => a - b));
  return hash('sha256', JSON.stringify([from, into, ids])).slice(0, 16);
}

export function describePlan({ from, into, moves, widened, narrowed }: MergePlan): Label {
  const [source, target] = [from, into].map((code) => regionNames(code).join(''));
  const counted = moves.map(({ resource, field, rows }): Label => {
    const [zh, en] = resource.fields[field]?.label ?? [field, field];
    return [
      `${resource.label[0]}（${zh}）${rows.length} 条`,
      `${resource.label[1]} (${en}): ${rows.length}`,
    ];
  });
  const named = (admins: readonly Admin[], [zh, en]: Label): Label[] => {
    const names = admins.map(
      ({ name, regionCode }) => `${name} (${regionNames(regionCode ?? '').at(-1)})`,
    );
    return names.length > 0 ? [[`${zh}：${names.join('、')}`, `${en}: ${names.join(', ')}`]] : [];
  };
  const lines: Label[] = [
    [
      `将${source}并入${target}，此操作不能撤销。`,
      `${source} will be merged into ${target}. This cannot be undone.`,
    ],
    ...(counted.length > 0 ? counted : [['没有记录需要转移', 'No record moves'] as const]),
    ...named(widened, ['管辖范围将扩大的管理员', 'Admins who will reach more']),
    ...named(narrowed, ['管辖范围将缩小的管理员', 'Admins who will reach less']),
  ];
  return [lines.map(([zh]) => zh).join('\n'), lines.map(([, en]) => en).join('\n')];
}

/** A quota's title ends with its region's name. */
export async function renameQuotas({ db }: Context, code: string, name: string): Promise<void> {
  await db
    .update(tableOf(quota))
    .set({
      name: sql`regexp_replace(name, '（([^（）]|（[^（）]*）)*）$', '') || ${`（${name}）`}`,
    })
    .where(eq(columnOf(quota, 'regionCode'), code));
}

/** The tally needs no change, since it reads each model's place when it is asked. */
export async function applyMerge(system: Context, { into, moves }: MergePlan): Promise<void> {
  for (const { resource, field, rows } of moves) {
    await assign(system, resource, rows, { [field]: into }, 'update');
  }
  await renameQuotas(system, into, regionNames(into).at(-1) ?? '');
}
