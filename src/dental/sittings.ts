// A sitting is one dentist treating one child on one day. Each treated tooth bears its sitting's
// stamp, and the case's own `operatorId`, `treatmentDate`, `material` and `batch` are the latest one's.
import { groupedBy } from '@/config';
import type { CaseRecord } from './case';
import {
  sealedSurfaces,
  teethWhere,
  toothEntries,
  type Stamp,
  type Teeth,
  type Tooth,
} from './teeth';

export const SITTING_FIELDS = ['operatorId', 'treatmentDate', 'material', 'batch'] as const;

export type SittingValues = Pick<CaseRecord, (typeof SITTING_FIELDS)[number]>;

type Treatment = SittingValues & Pick<CaseRecord, 'teeth'>;

export interface Sitting extends Stamp {
  readonly teeth: readonly number[];
}

export function isSittingField(name: string): boolean {
  return SITTING_FIELDS.some((field) => field === name);
}

export function isTreated(tooth: Tooth | undefined): boolean {
  return Boolean(tooth?.sealed || tooth?.resealed);
}

/** The teeth that are treated in `teeth`, and were not in `before`. */
export function newlyTreated(teeth: Teeth | null, before: Teeth | null | undefined): number[] {
  return teethWhere(teeth, (tooth, number) => isTreated(tooth) && !isTreated(before?.[number]));
}

function takeApart({ operatorId, treatedOn, material, batch, modelId, ...rest }: Tooth): {
  stamp: Stamp;
  findings: Tooth;
} {
  return {
    stamp: withoutEmpty({ operatorId, treatedOn, material, batch, modelId }),
    findings: rest,
  };
}

function withoutEmpty(stamp: Readonly<Record<string, unknown>>): Stamp {
  return Object.fromEntries(Object.entries(stamp).filter(([, value]) => value));
}

/** The chart as a client writes it. The server ignores any stamp that it is sent. */
export function withoutStamps(teeth: Teeth | null): Teeth {
  return Object.fromEntries(
    toothEntries(teeth).map(([number, tooth]) => [number, takeApart(tooth).findings]),
  );
}

export function toStamp({ operatorId, treatmentDate, material, batch }: SittingValues): Stamp {
  return withoutEmpty({ operatorId, treatedOn: treatmentDate, material, batch });
}

/** A stamp, as the case's own fields would say it. */
export function fromStamp({ operatorId, treatedOn, material, batch }: Stamp = {}): SittingValues {
  return {
    operatorId: operatorId ?? null,
    treatmentDate: treatedOn ?? null,
    material: material ?? null,
    batch: batch ?? null,
  };
}

export function sittingKey({ treatedOn, operatorId, material, batch }: Stamp): string {
  return JSON.stringify([treatedOn, operatorId, material, batch]);
}

/** Earliest first. `numbers` narrows them to some of the teeth. */
export function sittingsIn(
  teeth: Teeth | null | undefined,
  numbers?: readonly number[],
): Sitting[] {
  const treated = toothEntries(teeth).filter(
    ([number, tooth]) => isTreated(tooth) && (numbers?.includes(number) ?? true),
  );
  return [...groupedBy(treated, ([, tooth]) => `${sittingKey(tooth)} ${tooth.modelId}`).values()]
    .map((group) =>
      Object.assign(takeApart(group[0][1]).stamp, { teeth: group.map(([number]) => number) }),
    )
    .sort((one, other) => (one.treatedOn ?? '').localeCompare(other.treatedOn ?? ''));
}

/** The days on which the child was treated, earliest first. */
export function treatmentDays({ teeth, treatmentDate }: Treatment): string[] {
  const days = sittingsIn(teeth).flatMap(({ treatedOn }) => treatedOn ?? []);
  return days.length === 0 && treatmentDate ? [treatmentDate] : days;
}

function treatsMore({ teeth }: Treatment, before: Treatment): boolean {
  return toothEntries(teeth).some(([number, tooth]) => {
    const earlier = before.teeth?.[number];
    return isTreated(earlier)
      ? sealedSurfaces(tooth).length > sealedSurfaces(earlier).length
      : isTreated(tooth);
  });
}

/**
 * Stamps the teeth that this save treats with the case's operator, date, material and batch. A save
 * that changes those and treats nothing corrects the sitting that they named. A tooth counts once,
 * so sealing another of its surfaces leaves it in its first sitting. `corrections` overrule all this.
 */
export function withSittings<Case extends Treatment>(
  values: Case,
  before?: Treatment,
  corrections: readonly Sitting[] = [],
): Case {
  const given = toStamp(values);
  const named = before ? toStamp(before) : {};
  const corrects = before && !treatsMore(values, before);
  const stampFor = (number: number): Stamp => {
    const earlier = before?.teeth?.[number];
    const correction = corrections.find(({ teeth }) => teeth.includes(number));
    const meant = correction && toStamp(fromStamp(correction));
    if (!earlier || !isTreated(earlier)) {
      return meant ?? given;
    }
    const kept = earlier.treatedOn ? takeApart(earlier).stamp : named;
    const stamp = meant ?? (corrects && sittingKey(kept) === sittingKey(named) ? given : kept);
    return withoutEmpty({ ...stamp, modelId: earlier.modelId });
  };
  const teeth: Teeth = Object.fromEntries(
    toothEntries(values.teeth).map(([number, tooth]) => [
      number,
      { ...takeApart(tooth).findings, ...(isTreated(tooth) && stampFor(number)) },
    ]),
  );
  const sittings = sittingsIn(teeth);
  const lastDay = sittings.filter(({ treatedOn }) => treatedOn === sittings.at(-1)?.treatedOn);
  const latest =
    lastDay.find((one) => sittingKey(one) === sittingKey(given)) ??
    lastDay.find((one) => sittingKey(one) === sittingKey(named)) ??
    lastDay.at(-1);
  return { ...values, teeth, ...(latest && fromStamp(latest)) };
}
