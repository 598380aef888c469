// The site's regions by name, held in the server's memory so that a list need not join them.
import { groupedBy } from './collections';
import { isDistrict, isPlace, isWithin, parentOf, regionPath, type RegionNode } from './regionCode';
import { shippedRegions, type Region } from './shippedRegions';

export type { Region };

let all: ReadonlyMap<string, Region>;
/** By parent, without those that were merged away. */
let children: ReadonlyMap<string | undefined, readonly Region[]>;

export function setRegions(regions: readonly Region[]): void {
  const inOrder = regions.toSorted((one, other) => (one.code < other.code ? -1 : 1));
  all = new Map(inOrder.map((region) => [region.code, region]));
  children = groupedBy(
    inOrder.filter(({ mergedInto }) => !mergedInto),
    ({ code }) => parentOf(code),
  );
}

setRegions(shippedRegions);

/** By code. A change of the regions gives a new map. */
export function allRegions(): ReadonlyMap<string, Region> {
  return all;
}

/** The regions directly under one, or the provinces. Retired ones are among them. */
export function regionsUnder(code: string | undefined): readonly Region[] {
  return children.get(code) ?? [];
}

/** The region that a code stands for, after any merges. */
export function currentRegion(code: string): string {
  const next = all.get(code)?.mergedInto;
  return next ? currentRegion(next) : code;
}

/** Neither it nor a region above it is retired. */
export function isOffered(code: string): boolean {
  return regionPath(code).every((step) => all.get(step)?.retired === false);
}

/** Whether a field that wants a district takes this region. */
export function isPlaceCode(code: string): boolean {
  // 500200 is no parent of the counties that it covers, so the range is searched.
  const covers = ({ code: inner, retired }: Region): boolean =>
    !retired && inner !== code && isWithin(inner, code);
  const inside = isDistrict(code) ? [] : regionsUnder(regionPath(code)[1]).filter(covers);
  return isPlace({ code, name: '', children: inside.map((each) => toNode(each, [])) });
}

/** Names from the province down. A municipality, being its own city, is named once. */
export function regionNames(code: string): string[] {
  return [...new Set(regionPath(code).flatMap((step) => all.get(step)?.name ?? []))];
}

function toNode({ code, name, retired }: Region, below: RegionNode[]): RegionNode {
  return { code, name, children: below, ...(retired && { retired }) };
}

/**
 * The tree of `root` and all below it, under its ancestors. A null root is the whole country. A
 * retired root stays, since its admin has nowhere else.
 */
export function regionTree(root: string | null = null, withRetired: boolean = false): RegionNode[] {
  const isShown = ({ code, retired }: Region): boolean =>
    (root !== null && isWithin(root, code)) || (isWithin(code, root) && (withRetired || !retired));
  const under = (parent?: string): RegionNode[] =>
    regionsUnder(parent)
      .filter(isShown)
      .map((region) => toNode(region, under(region.code)));
  return under();
}
