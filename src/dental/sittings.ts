// A sitting is one dentist treating one child on one day. Each treated tooth bears its sitting's
// stamp, and the case's own `operatorId`, `treatmentDate`, `material` and `batch` are the latest one's.
import { groupedBy } from '@/config';
import type { CaseRecord } from './case';
import { toothEntries, type Stamp, type Teeth, type Tooth } from './teeth';

type Treatment = Pick<CaseRecord, 'teeth' | 'operatorId' | 'treatmentDate' | 'material' | 'batch'>;

export interface Sitting extends Stamp {
  readonly teeth: readonly number[];
}

function isTreated(tooth: Tooth | undefined): boolean {
  return Boolean(tooth?.sealed || tooth?.resealed);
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

function stampOfCase({ operatorId, treatmentDate, material, batch }: Treatment): Stamp {
  return withoutEmpty({ operatorId, treatedOn: treatmentDate, material, batch });
}

function sittingKey({ treatedOn, operatorId, material, batch }: Stamp): string {
  return JSON.stringify([treatedOn, operatorId, material, batch]);
}

/** Earliest first. */
export function sittingsIn(teeth: Teeth | null | undefined): Sitting[] {
  const treated = toothEntries(teeth).filter(([, tooth]) => isTreated(tooth));
  return [...groupedBy(treated, ([, tooth]) => sittingKey(tooth)).values()]
    .map((group) =>
      Object.assign(takeApart(group[0][1]).stamp, { teeth: group.map(([number]) => number) }),
    )
    .sort((one, other) => (one.treatedOn ?? '').localeCompare(other.treatedOn ?? ''));
}

/**
 * Stamps the teeth that this save treats with the case's operator, date, material and batch. A save
 * that changes those and treats no tooth corrects the sitting that they named.
 */
export function withSittings<Case extends Treatment>(values: Case, before?: Treatment): Case {
  const given = stampOfCase(values);
  const entries = toothEntries(values.teeth);
  const isNew = ([number, tooth]: [number, Tooth]): boolean =>
    isTreated(tooth) && !isTreated(before?.teeth?.[number]);
  const corrected = before && !entries.some(isNew) && sittingKey(stampOfCase(before));
  const stampFor = (entry: [number, Tooth]): Stamp => {
    const earlier = before?.teeth?.[entry[0]];
    if (!earlier || isNew(entry)) {
      return given;
    }
    const { stamp } = takeApart(earlier);
    const takesGiven = !stamp.treatedOn || sittingKey(stamp) === corrected;
    return takesGiven ? withoutEmpty({ ...given, modelId: stamp.modelId }) : stamp;
  };
  const teeth: Teeth = Object.fromEntries(
    entries.map((entry) => [
      entry[0],
      { ...takeApart(entry[1]).findings, ...(isTreated(entry[1]) && stampFor(entry)) },
    ]),
  );
  const sittings = sittingsIn(teeth);
  const lastDay = sittings.filter(({ treatedOn }) => treatedOn === sittings.at(-1)?.treatedOn);
  const latest = lastDay.find((one) => sittingKey(one) === sittingKey(given)) ?? lastDay.at(-1);
  return {
    ...values,
    teeth,
    ...(latest && {
      operatorId: latest.operatorId ?? null,
      treatmentDate: latest.treatedOn ?? null,
      material: latest.material ?? null,
      batch: latest.batch ?? null,
    }),
  };
}
