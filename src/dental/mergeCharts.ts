// Joins two charts of one child, which two dentists made without seeing each other's.
import { sameValue } from '@/engine/core/record';
import { isUntreated, summedUp } from './chart';
import {
  conditionOf,
  hasErupted,
  isPrimary,
  isSameSitting,
  predecessorOf,
  sealedSurfaces,
  successorOf,
  SURFACES,
  takeApart,
  toothEntries,
  withoutEmpty,
  type Stamp,
  type SurfaceName,
  type Teeth,
  type Tooth,
} from './teeth';

/** What both began from, and what each made of it. */
export interface Sides<Value> {
  readonly base: Value;
  readonly mine: Value;
  readonly theirs: Value;
}

export type Side = 'mine' | 'theirs';

export function eachSide<From, To>(sides: Sides<From>, map: (one: From) => To): Sides<To> {
  return { base: map(sides.base), mine: map(sides.mine), theirs: map(sides.theirs) };
}

/** The side that has the only change. Undefined if each has changed it in its own way. */
export function changedSide<Value>(
  { base, mine, theirs }: Sides<Value>,
  isSame: (one: Value, other: Value) => boolean = sameValue,
): Side | undefined {
  if (isSame(mine, base) || isSame(mine, theirs)) {
    return 'theirs';
  }
  return isSame(theirs, base) ? 'mine' : undefined;
}

/** What both have recorded was done once, on the earlier day. On the same day, the stored record stands. */
export function earlierSide({ mine, theirs }: Sides<string | null | undefined>): Side {
  return mine && (!theirs || mine < theirs) ? 'mine' : 'theirs';
}

type Work = SurfaceName | 'resealed';

function workOn(tooth: Tooth | undefined): Work[] {
  return tooth?.resealed ? ['resealed'] : sealedSurfaces(tooth);
}

/** The sitting in which this was done to the tooth, if it was. */
function stampFor(tooth: Tooth | undefined, work: Work): Stamp | undefined {
  if (!tooth || !workOn(tooth).includes(work)) {
    return undefined;
  }
  return tooth.later?.surface === work
    ? withoutEmpty({ ...tooth.later, surface: null })
    : takeApart(tooth).stamp;
}

function isSameStamp(one: Stamp | undefined, other: Stamp | undefined): boolean {
  return one && other ? isSameSitting(one, other) : one === other;
}

export function isSameTooth(one: Tooth | undefined, other: Tooth | undefined): boolean {
  return (
    sameValue(one && takeApart(one).findings, other && takeApart(other).findings) &&
    workOn(one).every((work) => isSameStamp(stampFor(one, work), stampFor(other, work)))
  );
}

/** What was seen, apart from what is due or was done. */
function findingOf({ code, retention, surfaces }: Tooth): string {
  return [code, retention, ...SURFACES.map((name) => surfaces?.[name]?.retention)].join();
}

/** The work of both, earliest first. Undefined if one takes back, or corrects, what the other has changed. */
function workOfBoth(tooth: Sides<Tooth | undefined>): [Work, Stamp][] | undefined {
  const done: [Work, Stamp][] = [];
  for (const work of new Set([tooth.theirs, tooth.mine].flatMap(workOn))) {
    const stamps = eachSide(tooth, (one) => stampFor(one, work));
    const side = stamps.base
      ? stamps.mine && stamps.theirs && changedSide(stamps, isSameStamp)
      : earlierSide(eachSide(stamps, (one) => one?.treatedOn));
    const stamp = side && (stamps[side] ?? stamps.mine);
    if (!stamp) {
      return undefined;
    }
    done.push([work, stamp]);
  }
  const rank = ([work, { treatedOn = '' }]: [Work, Stamp]): string =>
    treatedOn + Number(work === tooth.theirs?.later?.surface);
  return done.sort((one, other) => rank(one).localeCompare(rank(other)));
}

/** A tooth that both have changed. With one finding, it gets the work of both. */
function joined(number: number, tooth: Sides<Tooth | undefined>): Tooth | undefined {
  const { mine, theirs } = tooth;
  if (!mine || !theirs) {
    return undefined;
  }
  // "Not recorded" is no finding.
  const seen = [theirs, mine].filter(({ code }) => conditionOf(number, code) !== 'notRecorded');
  if (seen.length === 1) {
    return seen[0];
  }
  const done = findingOf(mine) === findingOf(theirs) && workOfBoth(tooth);
  if (!done) {
    return undefined;
  }
  const { reason: _reason, ...findings } = {
    ...takeApart(mine).findings,
    ...takeApart(theirs).findings,
  };
  const surfaces = { ...mine.surfaces, ...theirs.surfaces };
  const both = summedUp({ ...findings, ...(findings.surfaces && { surfaces }) });
  if (isUntreated(both, number)) {
    const side = changedSide(eachSide(tooth, (one) => one?.reason));
    const reason = side && tooth[side]?.reason;
    return side && { ...both, ...(reason && { reason }) };
  }
  const [[, first] = [], [surface, second] = []] = done;
  const isLater = surface && surface !== 'resealed' && second && !isSameStamp(first, second);
  return { ...both, ...first, ...(isLater && { later: { ...second, surface } }) };
}

/** The tooth, with the other of its place if one side has the primary tooth and one its successor. */
function contestedPlace(number: number, chart: Sides<Teeth>): number[] | undefined {
  const [primary, permanent] = isPrimary(number)
    ? [number, successorOf(number)]
    : [predecessorOf(number), number];
  const { mine, theirs } = chart;
  const isContested =
    (mine[primary] && hasErupted(theirs, permanent)) ||
    (theirs[primary] && hasErupted(mine, permanent));
  return isContested ? [primary, permanent] : undefined;
}

export function teethAmong(teeth: Teeth, numbers: readonly number[]): Teeth {
  return Object.fromEntries(numbers.filter((at) => teeth[at]).map((at) => [at, teeth[at]]));
}

export function isSameChart(one: Teeth, other: Teeth): boolean {
  return toothEntries({ ...one, ...other }).every(([at]) => isSameTooth(one[at], other[at]));
}

/** Tooth by tooth, stamps and all. `choose` is asked once about each place that has two findings. */
export function mergeCharts(chart: Sides<Teeth>, choose: (numbers: number[]) => Side): Teeth {
  const merged: Teeth[] = [];
  const settled = new Set<number>();
  for (const [number] of toothEntries({ ...chart.mine, ...chart.theirs })) {
    if (settled.has(number)) {
      continue;
    }
    const numbers = contestedPlace(number, chart) ?? [number];
    numbers.forEach((one) => settled.add(one));
    const place = eachSide(chart, (teeth) => teethAmong(teeth, numbers));
    const side = changedSide(place, isSameChart);
    const tooth = eachSide(chart, (teeth) => teeth[number]);
    const both = !side && numbers.length === 1 && joined(number, tooth);
    merged.push(both ? { [number]: both } : place[side ?? choose(numbers)]);
  }
  return Object.fromEntries(merged.flatMap(toothEntries));
}
