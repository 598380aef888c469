// A supervisor's chart: its rules, and how it compares with the case's. The supervisor is not told
// which teeth were sealed, and so notes any sealant seen. A tooth with none has no retention.
import { enumeration, type Label } from '@/config';
import type { Parsed } from '@/engine/core/parse';
import { aboutTooth, isTooth, isUnseen, parseTeeth, summedUp } from './chart';
import { countsFrom, type Counts } from './counts';
import { Programme, type ExamForm } from './form';
import { indicatorRatio, type Ratio } from './indicators';
import type { Agreement } from './kappa';
import { changedSide, eachSide, mergeCharts, type Side, type Sides } from './mergeCharts';
import {
  conditionOf,
  isMolar,
  sealedSurfaces,
  teethCounting,
  teethWhere,
  toothEntries,
  withoutStamps,
  type Retention,
  type SurfaceName,
  type Teeth,
  type Tooth,
} from './teeth';

function blindProblem(number: number, tooth: Tooth, form: ExamForm): Label | undefined {
  const { indicated, sealed, resealed, reason, retention, surfaces } = tooth;
  if (indicated || sealed || resealed || reason || sealedSurfaces(tooth).length > 0) {
    return ['只记录所见，不记录操作', 'takes a finding, and no treatment'];
  }
  if (surfaces && !(form.buccal && isMolar(number))) {
    return ['不按牙面记录', 'is not recorded by surface'];
  }
  const kept = summedUp(tooth).retention;
  if (retention && retention !== kept) {
    return ['的记录与其牙面不一致', 'contradicts its surfaces'];
  }
  if (form.programme !== Programme.sealant) {
    return kept && ['不属于窝沟封闭项目，没有保留情况', 'has no retention outside a sealant model'];
  }
  const condition = conditionOf(number, tooth.code);
  if (isUnseen(condition) && (kept ?? 'lost') !== 'lost') {
    return ['已缺失或未能检查，不能记为有封闭剂', 'is missing or was not seen, so has no sealant'];
  }
  return condition === 'sealant' && !kept && form.targetTeeth.includes(number)
    ? ['有封闭剂，须记录完好还是部分脱落', 'has sealant: say whether it is intact or partly lost']
    : undefined;
}

/** A re-examined child's chart as it is stored, or the first thing that is wrong with it. */
export function parseReexamination(raw: object, form: ExamForm): Parsed<Teeth> {
  // The findings obey the rules of any exam.
  const findings = Object.entries(raw).map(([key, tooth]: [string, unknown]) => [
    key,
    isTooth(tooth) ? { code: tooth.code } : tooth,
  ]);
  const parsed = parseTeeth(Object.fromEntries(findings) as object, { form });
  if (parsed.problem) {
    return parsed;
  }
  const teeth = toothEntries(withoutStamps(raw as Teeth));
  for (const [number, tooth] of teeth) {
    const problem = blindProblem(number, tooth, form);
    if (problem) {
      return { problem: aboutTooth(number, problem) };
    }
  }
  return { value: Object.fromEntries(teeth.map(([number, tooth]) => [number, summedUp(tooth)])) };
}

interface Charted {
  readonly teeth: Teeth | null;
}

/** One child's records from two devices. A chart outweighs an absence, and two merge by tooth. */
export function mergeReexaminations<Found extends Charted>(
  sides: Sides<Found>,
  choose: (numbers: number[]) => Side,
): Found {
  const { mine, theirs } = sides;
  const side = changedSide(sides) ?? (theirs.teeth ? !mine.teeth && 'theirs' : 'mine');
  const charts = eachSide(sides, ({ teeth }) => teeth ?? {});
  return side ? sides[side] : { ...mine, teeth: mergeCharts(charts, choose) };
}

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
export function countAgreement(pairs: readonly Pair[]): Agreement {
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

export function countRetentions(retentions: readonly Retention[]): RetentionCounts {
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
  return indicatorRatio(name, { ...countsFrom(() => 0), ...counts });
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
function findingBeforeSealing(number: number, tooth: Tooth | undefined): string | undefined {
  const condition = conditionOf(number, tooth?.code);
  return condition === 'sealant' ? 'sound' : condition;
}

/** The weightiest difference of each tooth. `found` carries the retention of each sealed tooth. */
export function listDifferences(pair: Pair): Difference[] {
  return compared(pair).flatMap(({ number, decayed }): Difference[] => {
    const [was, is] = [pair.original[number], pair.found[number]];
    const left = was?.sealed || was?.resealed ? 'intact' : was?.retention;
    if (decayed[0] !== decayed[1]) {
      return [{ number, kind: 'caries' }];
    }
    if (left && left !== is?.retention) {
      return [{ number, kind: 'sealant' }];
    }
    return findingBeforeSealing(number, was) === findingBeforeSealing(number, is)
      ? []
      : [{ number, kind: 'finding' }];
  });
}
