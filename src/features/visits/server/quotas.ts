// The rules of quotas: their names, whose they are to set, and that no work counts toward two.
import { and, eq, ne } from 'drizzle-orm';
import { isWithin, type Label } from '@/config';
import { regionNames } from '@/config/regions';
import type { ValuesOf } from '@/engine/core/resource';
import { columnOf, takeTurn } from '@/engine/server/database';
import {
  loadNamer,
  read,
  readAll,
  unrestricted,
  type Behaviour,
  type Context,
} from '@/engine/server/gateway';
import { Code, refuseField } from '@/engine/server/refusal';
import { hospital } from '@/resources/hospital';
import { modelType } from '@/resources/modelType';
import { quota } from '@/resources/quota';

type Quota = ValuesOf<typeof quota>;

/** The quotas that agree in these share out one hospital's work. */
const KEY = ['hospitalId', 'edition', 'modelTypeId', 'year'] as const;

function refuseBeyondTerritory(
  { principal }: Context,
  region: string | null,
  problem: Label,
): void {
  if (region && !isWithin(region, principal.viewer?.territory ?? null)) {
    refuseField(quota.fields, 'regionCode', problem, Code.forbidden);
  }
}

/** The admin of the hospital's own region sees such a quota too. */
const ANOTHER_REGIONS: Label = [
  '这是其他地区下达的任务量，只能由该地区修改',
  "This is another region's quota, and only that region may change it",
];

const OUTSIDE_HOSPITAL: Label = [
  '该医院不在您的辖区，须填写任务地区',
  'The hospital is outside your territory, so name the region that the quota is for',
];

async function refuseOverlap(
  context: Context,
  { regionCode: ours }: Quota,
  { regionCode: theirs, id }: Quota & { readonly id?: number },
): Promise<void> {
  const refuse = async (field: string, problem: Label): Promise<void> => {
    const naming = await loadNamer(context, quota, id ? [id] : []);
    refuseField(quota.fields, field, naming(problem, id), Code.conflict);
  };
  if (ours === null && theirs === null) {
    const problem: Label = [
      '该医院本年度已有不分地区的任务量，不能重复',
      'The hospital already has a quota with no region for this year',
    ];
    await refuse('year', problem);
  }
  if (ours && theirs && (isWithin(ours, theirs) || isWithin(theirs, ours))) {
    const name = regionNames(theirs).at(-1);
    const problem: Label = [
      `与该医院本年度在${name}的任务量重叠`,
      `Overlaps the hospital's quota for ${name} in this year`,
    ];
    await refuse('regionCode', problem);
  }
}

function storedSiblings(system: Context, values: Quota, id = 0): Promise<Quota[]> {
  const same = KEY.map((name) => eq(columnOf(quota, name), values[name]));
  return readAll(system, quota, and(...same, ne(columnOf(quota, 'id'), id)));
}

export const quotaBehaviour: Behaviour<typeof quota> = {
  async complete(context, changes) {
    const system = unrestricted(context);
    // No unique key can tell that one region lies in another.
    await takeTurn(context.db, 'quotas');
    const completed: Quota[] = [];
    for (const { values, before } of changes) {
      const owner = await read(system, hospital, values.hospitalId);
      const type = await read(system, modelType, values.modelTypeId);
      refuseBeyondTerritory(context, before?.regionCode ?? null, ANOTHER_REGIONS);
      refuseBeyondTerritory(context, values.regionCode ?? owner.regionCode, OUTSIDE_HOSPITAL);
      const siblings = [
        ...(await storedSiblings(system, values, before?.id)),
        ...completed.filter((other) => KEY.every((name) => other[name] === values[name])),
      ];
      // Quotas that 重庆 set for its districts and its counties apart have come to overlap, and may stay.
      if (!before || [...KEY, 'regionCode' as const].some((key) => values[key] !== before[key])) {
        for (const other of siblings) {
          await refuseOverlap(context, values, other);
        }
      }
      const place = values.regionCode ? `（${regionNames(values.regionCode).at(-1)}）` : '';
      completed.push({
        ...values,
        name: `${owner.displayName} ${values.year}年${type.name}${place}`,
      });
    }
    return completed;
  },

  async beforeDelete(context, { regionCode }) {
    refuseBeyondTerritory(context, regionCode, ANOTHER_REGIONS);
  },
};
