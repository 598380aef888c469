// The rules of a tooth chart.
import { findChoice, type Label } from '@/config';
import { isPlainObject, type Parsed } from '@/engine/core/parse';
import type { Baseline } from './earlier';
import { Programme, type ExamForm } from './form';
import {
  ALL_TEETH,
  conditionOf,
  declineReasons,
  hasErupted,
  isMolar,
  isPrimary,
  predecessorOf,
  PRIMARY_TEETH,
  retentions,
  sealedSurfaces,
  successorOf,
  SURFACES,
  teethWhere,
  toothEntries,
  type ConditionName,
  type Teeth,
  type Tooth,
} from './teeth';

export interface ChartContext {
  readonly form: ExamForm;
  /** At a sealant revisit, the teeth of the first visit. */
  readonly first?: Teeth | null;
  /** What the child's earlier exams found. */
  readonly baseline?: Baseline;
}

/** A tooth is sealed if any surface is, and intact or lost only if every sealed surface is. */
export function summedUp(tooth: Tooth): Tooth {
  if (!tooth.surfaces) {
    return tooth;
  }
  const { sealed: _sealed, retention: _retention, ...rest } = tooth;
  const found = new Set(SURFACES.flatMap((name) => tooth.surfaces?.[name]?.retention ?? []));
  const [only] = found;
  return {
    ...rest,
    ...(sealedSurfaces(tooth).length > 0 && { sealed: true }),
    ...(only && { retention: found.size > 1 ? 'partlyLost' : only }),
  };
}

export function mayBeIndicated(
  number: number,
  code: string,
  { form, first }: ChartContext,
): boolean {
  return (
    form.programme === Programme.sealant &&
    form.targetTeeth.includes(number) &&
    conditionOf(number, code) === 'sound' &&
    !first?.[number]?.sealed
  );
}

/** Sealant that is partly or wholly lost, on a tooth that is still free of caries. */
export function mayBeResealed(number: number, { code, retention }: Tooth): boolean {
  const condition = conditionOf(number, code);
  return (
    retention !== undefined &&
    retention !== 'intact' &&
    (condition === 'sound' || condition === 'sealant')
  );
}

/** Its sealing or resealing is due and not done, with or without a reason. */
export function isUntreated(tooth: Tooth, number: number): boolean {
  return tooth.indicated ? !tooth.sealed : mayBeResealed(number, tooth) && !tooth.resealed;
}

/** Teeth whose treatment is due, and neither done nor declined with a reason. */
export function teethAwaitingTreatment(teeth: Teeth | null): number[] {
  return teethWhere(teeth, (tooth, number) => isUntreated(tooth, number) && !tooth.reason);
}

/** The teeth that this exam must chart and has not. A successor stands in for its primary tooth. */
export function unchartedTeeth(teeth: Teeth, { form, first }: ChartContext): number[] {
  const due = new Set([
    ...(form.wholeMouth ? PRIMARY_TEETH : []),
    ...form.targetTeeth,
    ...teethWhere(first, ({ sealed }) => sealed),
  ]);
  const sharesPlaceWith = (number: number): number =>
    isPrimary(number) ? successorOf(number) : predecessorOf(number);
  return [...due].filter((number) => !teeth[number] && !teeth[sharesPlaceWith(number)]);
}

function surfaceProblem(
  number: number,
  tooth: Tooth,
  { form, first }: ChartContext,
): Label | undefined {
  const earlier = first?.[number];
  if (!tooth.surfaces) {
    return undefined;
  }
  if (!isMolar(number) || !(form.buccal || earlier?.surfaces)) {
    return ['不按牙面记录', 'is not recorded by surface'];
  }
  const rechecked = SURFACES.filter((name) => tooth.surfaces?.[name]?.retention);
  return rechecked.join() === sealedSurfaces(earlier).join()
    ? undefined
    : [
        '须为初诊封闭过的每个牙面、且仅为这些牙面记录保留情况',
        'needs a retention for just the surfaces that were sealed',
      ];
}

const UNSEEN = ['missingFromCaries', 'missingOtherwise', 'unerupted', 'notRecorded'];

/** There is no crown to look at, so none that could show sealant. */
export function isUnseen(condition: ConditionName | undefined): boolean {
  return UNSEEN.includes(condition ?? '');
}

function sealantProblem(number: number, tooth: Tooth, context: ChartContext): Label | undefined {
  const wasSealed = context.first?.[number]?.sealed === true;
  if (tooth.indicated && !mayBeIndicated(number, tooth.code, context)) {
    return [
      '不是未封闭过的无龋目标牙，不能列为适应证',
      'cannot be indicated: only a sound, unsealed target tooth can',
    ];
  }
  if (tooth.sealed && !tooth.indicated) {
    return ['不是适应证，不能记为已封闭', 'cannot be sealed, since it is not indicated'];
  }
  const condition = conditionOf(number, tooth.code);
  if (wasSealed && isUnseen(condition) && (tooth.retention ?? 'lost') !== 'lost') {
    return [
      '已缺失或未能检查，不能记为封闭剂仍在',
      'is missing or was not seen, so cannot have kept its sealant',
    ];
  }
  // A tooth that could not be examined is not rechecked.
  if (tooth.retention ? !wasSealed : wasSealed && condition !== 'notRecorded') {
    return wasSealed
      ? ['初诊时已封闭，须记录保留情况', 'was sealed at the first visit, and needs a retention']
      : [
          '初诊时未封闭，没有保留情况',
          'has no retention, since it was not sealed at the first visit',
        ];
  }
  if (tooth.resealed && !mayBeResealed(number, tooth)) {
    return [
      '仅在封闭剂脱落且无龋时才能重新封闭',
      'can be resealed only if its sealant is lost and it has no caries',
    ];
  }
  return tooth.reason && !isUntreated(tooth, number)
    ? ['没有未做的封闭，不应填写原因', 'has a reason, but no sealing was left undone']
    : undefined;
}

function findingProblem(
  number: number,
  tooth: Tooth,
  teeth: Teeth,
  context: ChartContext,
): Label | undefined {
  if (!conditionOf(number, tooth.code)) {
    return isPrimary(number)
      ? ['是乳牙，代码须为 A 到 G', 'is primary, and needs a code from A to G']
      : ['是恒牙，代码须为 0 到 9', 'is permanent, and needs a code from 0 to 9'];
  }
  const successor = successorOf(number);
  if (isPrimary(number) && hasErupted(teeth, successor)) {
    return [
      `的位置已萌出恒牙 ${successor}，只记录恒牙`,
      `has given way to ${successor}; record only that`,
    ];
  }
  return surfaceProblem(number, tooth, context) ?? sealantProblem(number, tooth, context);
}

/** Puts the tooth's number before the rest of a sentence about it. */
export function aboutTooth(number: number, [zh, en]: Label): Label {
  return [`${number} 牙${zh}`, `Tooth ${number} ${en}`];
}

/** What is wrong with one tooth of a chart, if anything. */
export function toothProblem(
  number: number,
  tooth: Tooth,
  teeth: Teeth,
  context: ChartContext,
): Label | undefined {
  const problem = findingProblem(number, tooth, teeth, context);
  return problem && aboutTooth(number, problem);
}

export function unchartedProblem(teeth: Teeth, context: ChartContext): Label | undefined {
  const missing = unchartedTeeth(teeth, context);
  return missing.length > 0
    ? [`还有牙位未记录：${missing.join('、')}`, `Not charted yet: ${missing.join(', ')}`]
    : undefined;
}

const NUMBERS = new Map(ALL_TEETH.map((number) => [String(number), number]));

/** An examined child's chart as it is stored, or the first thing that is wrong with it. */
export function parseTeeth(raw: object | null, context: ChartContext): Parsed<Teeth> {
  const teeth: Partial<Record<number, Tooth>> = {};
  for (const [key, tooth] of Object.entries(raw ?? {})) {
    const number = NUMBERS.get(key);
    if (!number) {
      return {
        problem: [
          `${key.slice(0, 10)} 不是 FDI 牙位`,
          `${key.slice(0, 10)} is not an FDI tooth number`,
        ],
      };
    }
    if (!isTooth(tooth)) {
      return {
        problem: [`${key} 牙的记录含有未知的项或值`, `Tooth ${key} has an unknown key or value`],
      };
    }
    const summed = summedUp(tooth);
    if (
      (tooth.sealed ?? !!summed.sealed) !== !!summed.sealed ||
      (tooth.retention ?? summed.retention) !== summed.retention
    ) {
      return {
        problem: [`${key} 牙的记录与其牙面不一致`, `Tooth ${key} contradicts its surfaces`],
      };
    }
    teeth[number] = summed;
  }
  for (const [number, tooth] of toothEntries(teeth)) {
    const problem = toothProblem(number, tooth, teeth, context);
    if (problem) {
      return { problem };
    }
  }
  const problem = unchartedProblem(teeth, context);
  return problem ? { problem } : { value: teeth };
}

type Shape = Readonly<Record<string, (value: unknown) => boolean>>;

function fits(shape: Shape, value: unknown): boolean {
  return (
    isPlainObject(value) &&
    Object.entries(value).every(
      ([key, item]) => Object.hasOwn(shape, key) && (item === undefined || shape[key]?.(item)),
    )
  );
}

const isFlag = (value: unknown): boolean => typeof value === 'boolean';

const SURFACE: Shape = {
  sealed: isFlag,
  retention: (value) => findChoice(retentions, value) !== undefined,
};

const ALL_SURFACES: Shape = Object.fromEntries(
  SURFACES.map((name) => [name, (value: unknown) => fits(SURFACE, value)]),
);

const TOOTH: Shape = {
  ...SURFACE,
  code: (value) => typeof value === 'string',
  indicated: isFlag,
  resealed: isFlag,
  reason: (value) => findChoice(declineReasons, value) !== undefined,
  surfaces: (value) => fits(ALL_SURFACES, value),
  // A chart may be sent back as it was read. Its stamps are then replaced, so any value will do.
  ...Object.fromEntries(
    ['operatorId', 'treatedOn', 'material', 'batch', 'modelId', 'later'].map((name) => [
      name,
      () => true,
    ]),
  ),
};

export function isTooth(value: unknown): value is Tooth {
  return fits(TOOTH, value);
}
