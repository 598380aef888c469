// Teeth by FDI number, and what is recorded of each.
import { enumeration, type Label } from '@/config';

function numbered(quadrants: readonly number[], count: number): number[] {
  return quadrants.flatMap((quadrant) =>
    Array.from({ length: count }, (_, index) => quadrant * 10 + index + 1),
  );
}

const PERMANENT_TEETH: readonly number[] = numbered([1, 2, 3, 4], 8);
export const PRIMARY_TEETH: readonly number[] = numbered([5, 6, 7, 8], 5);
export const ALL_TEETH: readonly number[] = [...PERMANENT_TEETH, ...PRIMARY_TEETH];
export const FIRST_MOLARS: readonly number[] = [16, 26, 36, 46];

export function isPrimary(tooth: number): boolean {
  return tooth > 50;
}

/** The permanent tooth that takes a primary one's place. */
export function successorOf(primary: number): number {
  return primary - 40;
}

/** The primary tooth whose place a permanent one takes. For a molar, that is no tooth's number. */
export function predecessorOf(permanent: number): number {
  return permanent + 40;
}

export function isMolar(tooth: number): boolean {
  return tooth % 10 >= (isPrimary(tooth) ? 4 : 6);
}

export function isUpper(tooth: number): boolean {
  return [1, 2, 5, 6].includes(Math.floor(tooth / 10));
}

export interface Condition {
  readonly permanent: string;
  readonly primary?: string;
  readonly label: Label;
  readonly counts?: 'decayed' | 'filled' | 'missing';
}

/** The crown codes of WHO's Oral Health Surveys, 5th edition. Show the words: D is filled, F sealed. */
export const CONDITIONS = {
  sound: { permanent: '0', primary: 'A', label: ['无龋', 'Sound'] },
  caries: { permanent: '1', primary: 'B', label: ['龋', 'Caries'], counts: 'decayed' },
  filledWithCaries: {
    permanent: '2',
    primary: 'C',
    label: ['已充填有龋', 'Filled, with caries'],
    counts: 'decayed',
  },
  filled: {
    permanent: '3',
    primary: 'D',
    label: ['已充填无龋', 'Filled, no caries'],
    counts: 'filled',
  },
  missingFromCaries: {
    permanent: '4',
    primary: 'E',
    label: ['因龋缺失', 'Missing from caries'],
    counts: 'missing',
  },
  missingOtherwise: { permanent: '5', label: ['因其他原因缺失', 'Missing otherwise'] },
  sealant: { permanent: '6', primary: 'F', label: ['已有封闭剂', 'Has sealant'] },
  crown: { permanent: '7', primary: 'G', label: ['冠或基牙', 'Crown or abutment'] },
  unerupted: { permanent: '8', label: ['未萌出', 'Unerupted'] },
  notRecorded: { permanent: '9', label: ['不作记录', 'Not recorded'] },
} as const satisfies Record<string, Condition>;

export type ConditionName = keyof typeof CONDITIONS;

export const CONDITION_NAMES = Object.keys(CONDITIONS) as ConditionName[];

/** Undefined where primary teeth have no such code. */
export function codeFor(tooth: number, name: ConditionName): string | undefined {
  const condition: Condition = CONDITIONS[name];
  return isPrimary(tooth) ? condition.primary : condition.permanent;
}

/** Undefined for a code that this tooth cannot have. */
export function conditionOf(tooth: number, code: unknown): ConditionName | undefined {
  return code === undefined
    ? undefined
    : CONDITION_NAMES.find((name) => codeFor(tooth, name) === code);
}

export const retentions = enumeration(
  ['intact', '完好', 'Intact', 'success'],
  ['partlyLost', '部分脱落', 'Partly lost', 'warning'],
  ['lost', '全部脱落', 'Lost', 'error'],
);

export type Retention = (typeof retentions)[number]['value'];

/** Why a treatment that was due was not given. */
export const declineReasons = enumeration(
  ['uncooperative', '不配合', 'Uncooperative'],
  ['noConsent', '家长未同意', 'No consent'],
  ['absent', '操作当天缺席', 'Absent on the day'],
  ['other', '其他原因', 'Other reason'],
);

export type DeclineReason = (typeof declineReasons)[number]['value'];

export interface Surface {
  readonly sealed?: boolean;
  readonly retention?: Retention;
}

/** `buccal` is a lower molar's buccal groove, and an upper molar's palatal one. */
export const SURFACES = ['occlusal', 'buccal'] as const;

export type SurfaceName = (typeof SURFACES)[number];

/** The sitting in which a tooth was sealed or resealed. The server sets it. */
export interface Stamp {
  readonly operatorId?: number;
  readonly treatedOn?: string;
  readonly material?: string;
  readonly batch?: string;
  /** The model that did the work, if the child has since been transferred from it. */
  readonly modelId?: number;
}

/** The sitting that sealed a tooth's second surface. It is a record, and earns no count. */
export interface LaterStamp extends Stamp {
  readonly surface: SurfaceName;
}

export interface Tooth extends Surface, Stamp {
  /** The finding before treatment. */
  readonly code: string;
  readonly indicated?: boolean;
  readonly resealed?: boolean;
  readonly reason?: DeclineReason;
  /** In buccal deployments. The tooth's own `sealed` and `retention` follow from these. */
  readonly surfaces?: Readonly<Partial<Record<SurfaceName, Surface>>>;
  readonly later?: LaterStamp;
}

/** By FDI number. A tooth that is absent was not recorded, which is not the same as sound. */
export type Teeth = Readonly<Partial<Record<number, Tooth>>>;

export function toothEntries(teeth: Teeth | null | undefined): [number, Tooth][] {
  // A plain loop, since an import calls this some fifty times for each row.
  const entries: [number, Tooth][] = [];
  for (const key of Object.keys(teeth ?? {})) {
    const tooth = teeth?.[Number(key)];
    if (tooth) {
      entries.push([Number(key), tooth]);
    }
  }
  return entries;
}

export function teethWhere(
  teeth: Teeth | null | undefined,
  test: (tooth: Tooth, number: number) => unknown,
): number[] {
  return toothEntries(teeth)
    .filter(([number, tooth]) => test(tooth, number))
    .map(([number]) => number);
}

/** Unlike a case's `sealedTeeth`, it includes a tooth that an earlier case had sealed too. */
export function hasSealed({ teeth }: { readonly teeth: Teeth | null }): boolean {
  return teethWhere(teeth, ({ sealed }) => sealed).length > 0;
}

/** The teeth that count as decayed, as filled or as missing. */
export function teethCounting(teeth: Teeth | null | undefined, as: Condition['counts']): number[] {
  return teethWhere(teeth, ({ code }, number) => {
    const name = conditionOf(number, code);
    const condition: Condition | undefined = name && CONDITIONS[name];
    return condition?.counts === as;
  });
}

/** A tooth that was sealed with no word of its surfaces was sealed on the biting one. */
export function sealedSurfaces(tooth: Tooth | undefined): SurfaceName[] {
  if (!tooth?.surfaces) {
    return tooth?.sealed ? ['occlusal'] : [];
  }
  return SURFACES.filter((name) => tooth.surfaces?.[name]?.sealed);
}

export function hasErupted(teeth: Teeth, permanent: number): boolean {
  const condition = conditionOf(permanent, teeth[permanent]?.code);
  return condition !== undefined && condition !== 'unerupted' && condition !== 'notRecorded';
}

export interface Sitting extends Stamp {
  readonly teeth: readonly number[];
  /** If it only added this surface to teeth that were sealed already. */
  readonly surface?: SurfaceName;
}

export function isTreated(tooth: Tooth | undefined): boolean {
  return Boolean(tooth?.sealed || tooth?.resealed);
}

/** The teeth that are treated in `teeth` and were not in `before`, or that have gained a surface. */
export function newlyTreated(teeth: Teeth | null, before: Teeth | null | undefined): number[] {
  return teethWhere(teeth, (tooth, number) =>
    isTreated(before?.[number])
      ? sealedSurfaces(tooth).length > sealedSurfaces(before?.[number]).length
      : isTreated(tooth),
  );
}

/** The stamp of what a tooth has gained since it was `earlier`. */
export function newStamp(tooth: Tooth | undefined, earlier: Tooth | undefined): Stamp | undefined {
  return (isTreated(earlier) && tooth?.later) || tooth;
}

function stampOf({ operatorId, treatedOn, material, batch, modelId }: Stamp): Stamp {
  return withoutEmpty({ operatorId, treatedOn, material, batch, modelId });
}

export function takeApart(tooth: Tooth): { stamp: Stamp; findings: Tooth } {
  const { operatorId, treatedOn, material, batch, modelId, later: _later, ...findings } = tooth;
  return { stamp: withoutEmpty({ operatorId, treatedOn, material, batch, modelId }), findings };
}

export function withoutEmpty(stamp: Readonly<Record<string, unknown>>): Stamp {
  const filled: Record<string, unknown> = {};
  for (const name of Object.keys(stamp)) {
    if (stamp[name]) {
      filled[name] = stamp[name];
    }
  }
  return filled;
}

/** The chart as a client writes it. The server ignores any stamp that it is sent. */
export function withoutStamps(teeth: Teeth | null): Teeth {
  return Object.fromEntries(
    toothEntries(teeth).map(([number, tooth]) => [number, takeApart(tooth).findings]),
  );
}

export function isSameSitting(one: Stamp, other: Stamp): boolean {
  return (
    one.treatedOn === other.treatedOn &&
    one.operatorId === other.operatorId &&
    one.material === other.material &&
    one.batch === other.batch
  );
}

/** Earliest first. `numbers` narrows them to some of the teeth. */
export function sittingsIn(
  teeth: Teeth | null | undefined,
  numbers?: readonly number[],
): Sitting[] {
  const sittings: (Sitting & { teeth: number[] })[] = [];
  const add = (number: number, stamp: Omit<Sitting, 'teeth'>): void => {
    const { modelId, surface } = stamp;
    const known = sittings.find(
      (one) => isSameSitting(one, stamp) && one.modelId === modelId && one.surface === surface,
    );
    if (known) {
      known.teeth.push(number);
    } else {
      sittings.push(Object.assign({ teeth: [number] }, stamp));
    }
  };
  for (const [number, tooth] of toothEntries(teeth)) {
    if (isTreated(tooth) && (numbers?.includes(number) ?? true)) {
      add(number, stampOf(tooth));
      if (tooth.later) {
        add(number, tooth.later);
      }
    }
  }
  return sittings.sort((one, other) => (one.treatedOn ?? '').localeCompare(other.treatedOn ?? ''));
}
