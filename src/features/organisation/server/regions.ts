// The dictionary of regions: its rules, and how the shipped table gets into it.
import { eq } from 'drizzle-orm';
import {
  isDistrict,
  isWithin,
  joinWithSemicolons,
  parentOf,
  plainText,
  provinceOf,
  REGION_CODE,
  type Label,
} from '@/config';
import { isOffered, isPlaceCode, regionsUnder, type Region } from '@/config/regions';
import { shippedRegions } from '@/config/shippedRegions';
import type { Values, ValuesOf } from '@/engine/core/resource';
import {
  columnOf,
  columnsNamed,
  insertRows,
  tableOf,
  type Database,
} from '@/engine/server/database';
import { holdRegions, restampRegions } from '@/engine/server/database/regions';
import {
  assign,
  eachChange,
  readLocked,
  unrestricted,
  type Behaviour,
  type Context,
} from '@/engine/server/gateway';
import { Code, Refusal, refuseField } from '@/engine/server/refusal';
import { regionResource, RegionStatus } from '@/resources/region';
import type { MergeQuestion } from '../calls';
import {
  applyMerge,
  describePlan,
  planMerge,
  planToken,
  renameQuotas,
  storedCodes,
} from './regionMerge';

type Stored = ValuesOf<typeof regionResource>;

const { fields } = regionResource;
const BETWEEN_NAMES = '、';
const NAMES_KEPT = 10;
const OBSTACLES_TOLD = 5;

const UNCONFIRMED: Label = [
  '尚未合并，请先确认其影响',
  'Not merged yet. Confirm its effects first',
];

export async function readRegions(db: Database): Promise<Region[]> {
  const columns = columnsNamed(regionResource, Object.keys(fields));
  const rows = (await db.select(columns).from(tableOf(regionResource))) as Stored[];
  return rows.map(({ code, name, otherNames, status, mergedInto }) => ({
    code,
    name,
    otherNames: otherNames?.split(BETWEEN_NAMES) ?? [],
    retired: status !== RegionStatus.inUse,
    mergedInto,
  }));
}

function codeProblem(code: string): Label | undefined {
  const parent = parentOf(code);
  if (!REGION_CODE.test(code) || code.slice(6) === '000' || /^..00(?!00$)/.test(code)) {
    return ['须为六位区划代码，或九位镇街代码', 'Must be a six-digit code, or a town’s nine'];
  }
  if (parent && !isOffered(parent)) {
    return [
      `上级地区 ${parent} 不存在或已停用`,
      `The region above it, ${parent}, does not exist or is retired`,
    ];
  }
  if (parent && !isWithin(code, parent)) {
    return ['镇街代码的第五、六位不能是 99', 'A town’s fifth and sixth digits cannot be 99'];
  }
  return code.length > 6 && !isPlaceCode(parent ?? '')
    ? ['只有不设区的市才能添加镇街', 'Only a city with no districts can have towns']
    : undefined;
}

function nameProblem({ code, name, status }: Stored): Label | undefined {
  if (!/\p{L}/u.test(name) || /[/、]/.test(name)) {
    return ['须含文字，且不能含“/”或“、”', 'Must have letters, and neither “/” nor “、”'];
  }
  const twin = regionsUnder(parentOf(code)).find(
    (other) => other.code !== code && !other.retired && plainText(other.name) === plainText(name),
  );
  return twin && status === RegionStatus.inUse
    ? [`同级已有${twin.name}（${twin.code}）`, `${twin.name} (${twin.code}) is listed already`]
    : undefined;
}

function targetProblem(from: string, into: string): Label | undefined {
  if (into === from) {
    return ['不能并入自身', 'A region cannot be merged into itself'];
  }
  if (regionsUnder(from).length > 0) {
    return ['请先逐个合并该地区的下级地区', 'Merge each of its parts first'];
  }
  if (provinceOf(from) !== provinceOf(into) || into === provinceOf(into)) {
    return ['须并入本省的市或区县', 'Choose a city or district of the same province'];
  }
  if (isDistrict(from) && !isPlaceCode(into)) {
    return ['须并入区县，或不设区的市', 'Choose a district, or a city that has none'];
  }
  if (isWithin(into, from)) {
    return ['不能并入自己的下级', 'A region cannot be merged into a part of itself'];
  }
  return isOffered(into) ? undefined : ['该地区已停用', 'That region is retired'];
}

export const regionBehaviour: Behaviour<typeof regionResource> = {
  complete: eachChange(async (context, { values, before }) => {
    const { code, name } = values;
    if (!before) {
      refuseField(fields, 'code', codeProblem(code));
      if (!isWithin(code, context.principal.viewer?.territory ?? null)) {
        refuseField(fields, 'code', ['超出您的管辖范围', 'Outside your territory'], Code.forbidden);
      }
    }
    refuseField(fields, 'name', nameProblem(values));
    const earlier = [...(before?.otherNames?.split(BETWEEN_NAMES) ?? []), before?.name ?? name];
    const others = earlier.filter((other) => other !== name).slice(-NAMES_KEPT);
    await renameQuotas(context, code, name);
    return {
      ...values,
      parentCode: parentOf(code) ?? null,
      otherNames: others.join(BETWEEN_NAMES) || null,
    };
  }),

  aroundWrite: ({ db }, _ids, write) => restampRegions(db).then(write),

  actions: {
    async reinstate(_context, row) {
      refuseField(fields, 'name', nameProblem(row), Code.conflict);
    },

    async merge(context, { code }, answers) {
      const into = String(answers.into);
      const asked = regionResource.actions.merge?.fields ?? {};
      refuseField(asked, 'into', targetProblem(code, into));
      await restampRegions(context.db);
      // Both editions' rows move, and the session sees only one.
      const system = unrestricted(context);
      const plan = await planMerge(system, code, into);
      if (plan.obstacles.length > 0) {
        const told = joinWithSemicolons(plan.obstacles.slice(0, OBSTACLES_TOLD));
        refuseField(asked, 'into', told, Code.conflict);
      }
      const question: MergeQuestion = { effects: describePlan(plan), agreed: planToken(plan) };
      if (answers.agreed !== question.agreed) {
        throw new Refusal(Code.conflict, UNCONFIRMED, { problems: {}, question });
      }
      await applyMerge(system, plan);
      return { status: RegionStatus.merged, mergedInto: into };
    },
  },
};

function asRow({ code, name, otherNames, retired, mergedInto }: Region): Values {
  const status = retired ? RegionStatus.retired : RegionStatus.inUse;
  return {
    code,
    name,
    parentCode: parentOf(code) ?? null,
    otherNames: otherNames.join(BETWEEN_NAMES) || null,
    status: mergedInto ? RegionStatus.merged : status,
    mergedInto,
  };
}

/**
 * Adds the shipped regions that the site lacks, and leaves its own changes alone. Records under a
 * code that ships as merged move with it, unless they would clash or an admin would gain records
 * unasked. That code is then only retired, for a super admin to merge.
 */
export async function addShippedRegions(system: Context): Promise<void> {
  const { db, principal } = system;
  const known = new Set((await readRegions(db)).map(({ code }) => code));
  const missing = shippedRegions.filter(({ code }) => !known.has(code));
  if (missing.length > 0) {
    const stored = await storedCodes(system);
    const rows = missing.map((one) =>
      asRow(stored.has(one.code) ? { ...one, mergedInto: null } : one),
    );
    const stamps = { createdBy: principal.name, updatedBy: principal.name };
    await insertRows(db, tableOf(regionResource), rows, stamps);
    await restampRegions(db);
    await holdRegions(db);
    for (const { code, mergedInto } of missing.filter((one) => stored.has(one.code))) {
      const plan =
        mergedInto && isOffered(mergedInto) && (await planMerge(system, code, mergedInto));
      if (plan && !plan.obstacles.length && !(plan.widened.length && stored.has(plan.into))) {
        await applyMerge(system, plan);
        stored.add(plan.into);
        const own = await readLocked(
          system,
          regionResource,
          eq(columnOf(regionResource, 'code'), code),
        );
        await assign(
          system,
          regionResource,
          own,
          { status: RegionStatus.merged, mergedInto },
          'merge',
        );
      }
    }
  }
  await holdRegions(db);
}
