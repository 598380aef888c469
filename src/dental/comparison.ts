// A case's chart against a supervisor's.
import { enumeration } from '../config/enumerations';
import { summedUp } from './chart';
import { countsFrom, type Counts } from './counts';
import { ratioOf, type Ratio } from './indicators';
import type { Agreement } from './kappa';
import {
  conditionOf,
  teethCounting,
  teethWhere,
  type Retention,
  type SurfaceName,
  type Teeth,
  type Tooth,
} from './teeth';

export interface Pair {
  readonly original: Teeth;
  readonly found: Teeth;
}

function isRecorded(number: number, tooth: Tooth | undefined): boolean {
  return (conditionOf(number, tooth?.code) ?? 'notRecorded') !== 'notRecorded';
}

/** Each tooth that both recorded, and whether each of them found it decayed. */
function compared({ original, found }: Pair): { number: number; decayed: boolean[] }[] {
  const decayed = [original, found].map((teeth) => teethCounting(teeth, 'decayed'));
  return teethWhere(
    original,
    (tooth, number) => isRecorded(number, tooth) && isRecorded(number, found[number]),
  ).map((number) => ({ number, decayed: decayed.map((teeth) => teeth.includes(number)) }));
}

/** The first examiner is the original one. */
export function agreementOf(pairs: readonly Pair[]): Agreement {
  const teeth = pairs.flatMap(compared);
  const count = (first: boolean, second: boolean): number =>
    teeth.filter(({ decayed }) => decayed[0] === first && decayed[1] === second).length;
  return {
    both: count(true, true),
    firstOnly: count(true, false),
    secondOnly: count(false, true),
    neither: count(false, false),
  };
}

/** The teeth on which the two agree, of all that were compared. */
export function agreementRatio({ both, firstOnly, secondOnly, neither }: Agreement): Ratio {
  return { numerator: both + neither, denominator: both + neither + firstOnly + secondOnly };
}

/**
 * The supervisor's record of a tooth that was sealed on these surfaces: where no sealant was seen, it
 * is lost. Undefined for a tooth that the supervisor did not record.
 */
export function rechecked(
  number: number,
  found: Tooth | undefined,
  sealed: readonly SurfaceName[],
): Tooth | undefined {
  if (!found || !isRecorded(number, found)) {
    return undefined;
  }
  const seen = found.surfaces ?? { occlusal: found };
  const kept = sealed.map((name) => [name, { retention: seen[name]?.retention ?? 'lost' }]);
  const bySurface = summedUp({ code: found.code, surfaces: Object.fromEntries(kept) as object });
  return sealed.includes('buccal')
    ? bySurface
    : { code: found.code, retention: bySurface.retention };
}

export type RetentionCounts = Pick<
  Counts,
  'recheckedTeeth' | 'intactTeeth' | 'partlyLostTeeth' | 'lostTeeth'
>;

export function retentionCountsOf(retentions: readonly Retention[]): RetentionCounts {
  const count = (kind: Retention): number => retentions.filter((one) => one === kind).length;
  return {
    recheckedTeeth: retentions.length,
    intactTeeth: count('intact'),
    partlyLostTeeth: count('partlyLost'),
    lostTeeth: count('lost'),
  };
}

export function retentionRatio(
  name: 'intactRate' | 'retentionRate',
  counts: RetentionCounts,
): Ratio {
  return ratioOf(name, { ...countsFrom(() => 0), ...counts });
}

export const differences = enumeration(
  ['caries', '龋坏判断不同', 'Caries differs', 'error'],
  ['sealant', '封闭剂不同', 'Sealant differs', 'warning'],
  ['finding', '其他所见不同', 'Finding differs', 'info'],
);

export interface Difference {
  readonly number: number;
  readonly kind: (typeof differences)[number]['value'];
}

/** A case's code is the finding before treatment, so a sound tooth may since have sealant. */
function findingOf(number: number, tooth: Tooth | undefined): string | undefined {
  const condition = conditionOf(number, tooth?.code);
  return condition === 'sealant' ? 'sound' : condition;
}

/** The weightiest difference of each tooth. `found` carries the retention of each sealed tooth. */
export function differencesOf(pair: Pair): Difference[] {
  return compared(pair).flatMap(({ number, decayed }): Difference[] => {
    const [was, is] = [pair.original[number], pair.found[number]];
    const left = was?.sealed || was?.resealed ? 'intact' : was?.retention;
    if (decayed[0] !== decayed[1]) {
      return [{ number, kind: 'caries' }];
    }
    if (left && left !== is?.retention) {
      return [{ number, kind: 'sealant' }];
    }
    return findingOf(number, was) === findingOf(number, is) ? [] : [{ number, kind: 'finding' }];
  });
}
