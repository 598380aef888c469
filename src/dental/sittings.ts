// A sitting is one dentist treating one child on one day. Each treated tooth bears its sitting's
// stamp, and the case's own `operatorId`, `treatmentDate`, `material` and `batch` are the latest one's.
import { fromStamp, type CaseRecord, type SittingValues } from './case';
import {
  isTreated,
  sealedSurfaces,
  sittingKey,
  sittingsIn,
  takeApart,
  toothEntries,
  withoutEmpty,
  type Sitting,
  type Stamp,
  type Teeth,
} from './teeth';

type Treatment = SittingValues & Pick<CaseRecord, 'teeth'>;

export function toStamp({ operatorId, treatmentDate, material, batch }: SittingValues): Stamp {
  return withoutEmpty({ operatorId, treatedOn: treatmentDate, material, batch });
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
 * Whether these values repeat a sitting before the latest, as an older register does. Sittings of
 * one dentist and day are told apart by their material and batch.
 */
function namesEarlierSitting(given: Stamp, before: Treatment): boolean {
  const named = toStamp(before);
  const sharesDay = ({ operatorId, treatedOn }: Stamp): boolean =>
    operatorId === given.operatorId && treatedOn === given.treatedOn;
  return sittingsIn(before.teeth).some((one) =>
    sharesDay(named)
      ? sittingKey(one) === sittingKey(given) && sittingKey(one) !== sittingKey(named)
      : sharesDay(one),
  );
}

/**
 * Stamps the teeth that this save treats with the case's operator, date, material and batch. A save
 * that changes those and treats nothing corrects the sitting that they named, unless they now name
 * an earlier one. A tooth counts once, so sealing another of its surfaces leaves it in its first
 * sitting. `corrections` overrule all this.
 */
export function withSittings<Case extends Treatment>(
  values: Case,
  before?: Treatment,
  corrections: readonly Sitting[] = [],
): Case {
  const given = toStamp(values);
  const named = before ? toStamp(before) : {};
  const corrects = before && !treatsMore(values, before) && !namesEarlierSitting(given, before);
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
