// Which corrections of a sitting are well formed, and which sittings may not be changed at all.
import type { Label } from '@/config';
import { date, reference, text } from '@/engine/core/fields';
import { isPlainObject, type Parsed } from '@/engine/core/parse';
import { sameValue, validate } from '@/engine/core/record';
import { SITTING_FIELDS, type CaseRecord, type Fault } from './case';
import { aboutTooth } from './chart';
import {
  ALL_TEETH,
  isTreated,
  sealedSurfaces,
  SURFACES,
  teethWhere,
  type Sitting,
  type Tooth,
} from './teeth';

const STAMP = {
  operatorId: reference(['操作医生', 'Operator'], 'doctor', { required: true }),
  treatedOn: date(['操作日期', 'Treatment date'], { required: true }),
  material: text(['材料', 'Material'], { max: 50 }),
  batch: text(['批号', 'Batch'], { max: 50 }),
};

const MALFORMED: Label = [
  '须为 {teeth, operatorId, treatedOn, material, batch} 的列表，每颗牙只列一次',
  'Must be a list of {teeth, operatorId, treatedOn, material, batch}, with each tooth once',
];

export function parseSittings(raw: unknown): Parsed<Sitting[]> {
  const sittings: Sitting[] = [];
  const [unused, unusedLater] = [new Set<unknown>(ALL_TEETH), new Set<unknown>(ALL_TEETH)];
  // A sitting may be sent back as it was read, so `modelId` is allowed, and ignored.
  const keys = ['teeth', 'surface', 'modelId', ...Object.keys(STAMP)];
  for (const item of Array.isArray(raw) ? (raw as unknown[]) : [undefined]) {
    if (!isPlainObject(item) || Object.keys(item).some((key) => !keys.includes(key))) {
      return { problem: MALFORMED };
    }
    const { teeth } = item;
    const surface = SURFACES.find((name) => name === item.surface);
    const free = surface ? unusedLater : unused;
    if (
      surface !== item.surface ||
      !Array.isArray(teeth) ||
      teeth.length === 0 ||
      !teeth.every((one) => free.delete(one))
    ) {
      return { problem: MALFORMED };
    }
    const { values, problems } = validate(STAMP, item);
    for (const [name, { label }] of Object.entries(STAMP)) {
      const problem = problems[name];
      if (problem) {
        return { problem: [`${label[0]}：${problem[0]}`, `${label[1]}: ${problem[1]}`] };
      }
    }
    sittings.push({ ...values, teeth: teeth as number[], ...(surface && { surface }) });
  }
  return { value: sittings };
}

export interface SittingContext {
  /** The case as it is stored. */
  readonly before?: CaseRecord;
  /** The sittings that this save corrects on purpose. */
  readonly corrections?: readonly Sitting[];
  /** Models that treated the child before a transfer, and whose work is not the user's to change. */
  readonly foreignModelIds?: readonly number[];
}

const FLUORIDE_FIELDS = [...SITTING_FIELDS, 'fluorideMethod', 'fluorideApplied'] as const;

/** Whether the tooth has what a correction of this sitting would stamp. */
export function isCorrectable({ surface }: Sitting, tooth: Tooth | undefined): boolean {
  return surface ? sealedSurfaces(tooth).length > 1 : isTreated(tooth);
}

/** The tooth as its first sitting left it. Another hospital may add the other surface. */
function firstWork(tooth: Tooth | undefined): unknown {
  const surfaces = sealedSurfaces(tooth).filter((name) => name !== tooth?.later?.surface);
  return { ...tooth, later: null, surfaces };
}

/** `values` have their stamps. */
export function* sittingFaults(values: CaseRecord, context: SittingContext): Generator<Fault> {
  const { before, corrections = [], foreignModelIds = [] } = context;
  for (const sitting of corrections) {
    for (const number of sitting.teeth.filter(
      (one) => !isCorrectable(sitting, values.teeth?.[one]),
    )) {
      yield ['teeth', aboutTooth(number, ['没有封闭记录可更正', 'has no sealing to correct'])];
    }
  }
  const [changed] = teethWhere(before?.teeth, (tooth, number) => {
    const now = values.teeth?.[number];
    return (
      (foreignModelIds.includes(tooth.modelId ?? 0) &&
        !sameValue(firstWork(tooth), firstWork(now))) ||
      (foreignModelIds.includes(tooth.later?.modelId ?? 0) && !sameValue(tooth.later, now?.later))
    );
  });
  if (changed) {
    yield [
      'teeth',
      aboutTooth(changed, [
        '是转入前封闭的，不能在这里更改',
        'was sealed before the transfer, and cannot be changed here',
      ]),
    ];
  }
  if (
    before?.fluorideApplied &&
    foreignModelIds.includes(before.countedInId ?? 0) &&
    FLUORIDE_FIELDS.some((name) => values[name] !== before[name])
  ) {
    yield [
      'fluorideApplied',
      [
        '涂氟是转入前做的，不能在这里更改',
        'Applied before the transfer, so cannot be changed here',
      ],
    ];
  }
}
