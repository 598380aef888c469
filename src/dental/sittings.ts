// A sitting is one dentist treating one child on one day. Each treated tooth bears its sitting's
// stamp, and the case's own `operatorId`, `treatmentDate`, `material` and `batch` are the latest one's.
import { fromStamp, type CaseRecord, type SittingValues } from './case';
import {
  isSameSitting,
  isTreated,
  newlyTreated,
  sealedSurfaces,
  sittingsIn,
  takeApart,
  toothEntries,
  withoutEmpty,
  type LaterStamp,
  type Sitting,
  type Stamp,
  type Teeth,
  type Tooth,
} from './teeth';

type Treatment = SittingValues & Pick<CaseRecord, 'teeth'>;

export function toStamp({ operatorId, treatmentDate, material, batch }: SittingValues): Stamp {
  return withoutEmpty({ operatorId, treatedOn: treatmentDate, material, batch });
}

/** The days on which the child was treated, earliest first. */
export function treatmentDays({ teeth, treatmentDate }: Treatment): string[] {
  const days: string[] = [];
  for (const [, tooth] of toothEntries(teeth)) {
    for (const day of isTreated(tooth) ? [tooth.treatedOn, tooth.later?.treatedOn] : []) {
      if (day && !days.includes(day)) {
        days.push(day);
      }
    }
  }
  return days.length === 0 && treatmentDate ? [treatmentDate] : days.sort();
}

/**
 * Whether these values repeat a sitting before the latest, as an older register does. Sittings of
 * one dentist and day are told apart by their material and batch.
 */
function namesEarlierSitting(given: Stamp, before: Treatment): boolean {
  const named = toStamp(before);
  const sharesDay = ({ operatorId, treatedOn }: Stamp): boolean =>
    operatorId === given.operatorId && treatedOn === given.treatedOn;
  return sittingsIn(before.teeth).some((one) =>
    sharesDay(named) ? isSameSitting(one, given) && !isSameSitting(one, named) : sharesDay(one),
  );
}

/**
 * A tooth's stamps before any correction. It counts once, so a second surface leaves it in its first
 * sitting and gets a stamp of its own, which becomes the tooth's if the first surface is taken back.
 */
function stampsKept(
  tooth: Tooth,
  earlier: Tooth,
  first: Stamp,
  given: Stamp,
): [Stamp, LaterStamp?] {
  const [now, was] = [sealedSurfaces(tooth), sealedSurfaces(earlier)];
  if (earlier.later) {
    const { surface, ...second } = earlier.later;
    return now.length > 1 ? [first, earlier.later] : [now.includes(surface) ? second : first];
  }
  const surface = now.length > was.length && now.find((name) => !was.includes(name));
  return surface ? [first, { ...given, surface }] : [first];
}

/** Of the last day's sittings: the one that this save adds, else the one that the case named. */
function latestSitting(teeth: Teeth, added?: Stamp, named?: Sitting): Sitting | undefined {
  const sittings = sittingsIn(teeth);
  const lastDay = sittings.filter(({ treatedOn }) => treatedOn === sittings.at(-1)?.treatedOn);
  const like = (stamp?: Stamp): Sitting | undefined =>
    stamp && lastDay.find((one) => isSameSitting(one, stamp));
  const corrected = lastDay.find((one) => named && overlap(one, named));
  return like(added) ?? like(named) ?? corrected ?? lastDay.at(-1);
}

/** Whether two sittings hold one and the same stamp. */
export function overlap(one: Sitting, other: Sitting): boolean {
  return one.surface === other.surface && one.teeth.some((number) => other.teeth.includes(number));
}

/**
 * Stamps what this save treats with the case's operator, date, material and batch. A save that
 * changes those and treats nothing corrects the sitting that they named, unless they now name an
 * earlier one. `corrections` overrule all this.
 */
export function withSittings<Case extends Treatment>(
  values: Case,
  before?: Treatment,
  corrections: readonly Sitting[] = [],
): Case {
  const given = toStamp(values);
  const named = before ? toStamp(before) : {};
  const isNamed = (stamp: Stamp): boolean => isSameSitting(stamp, named);
  const treats = newlyTreated(values.teeth, before?.teeth).length > 0;
  const corrects = before && !treats && !namesEarlierSitting(given, before);
  const stampsFor = (number: number, tooth: Tooth): Partial<Tooth> => {
    const earlier = before?.teeth?.[number];
    const [first, later] =
      earlier && isTreated(earlier)
        ? stampsKept(tooth, earlier, earlier.treatedOn ? takeApart(earlier).stamp : named, given)
        : [given];
    const own = corrections.filter(({ teeth }) => teeth.includes(number));
    const settled = (kept: Stamp, meant?: Sitting): Stamp =>
      withoutEmpty({
        ...(meant ? toStamp(fromStamp(meant)) : corrects && isNamed(kept) ? given : kept),
        modelId: kept.modelId,
      });
    const meantLater = own.find(({ surface }) => surface && sealedSurfaces(tooth).length > 1);
    const surface = meantLater?.surface ?? later?.surface;
    const stamp = settled(
      first,
      own.find((one) => !one.surface),
    );
    const second = surface && settled(later ?? {}, meantLater);
    return second && !isSameSitting(second, stamp)
      ? { ...stamp, later: { ...second, surface } }
      : stamp;
  };
  const teeth: Record<number, Tooth> = {};
  for (const [number, tooth] of toothEntries(values.teeth)) {
    const stamps = isTreated(tooth) && stampsFor(number, tooth);
    teeth[number] = Object.assign(takeApart(tooth).findings, stamps);
  }
  const latest = latestSitting(
    teeth,
    treats ? given : undefined,
    sittingsIn(before?.teeth).find(isNamed),
  );
  return { ...values, teeth, ...(latest && fromStamp(latest)) };
}
