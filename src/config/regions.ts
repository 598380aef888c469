// China's divisions by name. The table is large, so the browser imports this module on demand.
import { areaList } from '@vant/area-data';
import { isWithin, regionPath } from './regionCode';

export interface RegionNode {
  readonly code: string;
  readonly name: string;
  readonly children: readonly RegionNode[];
}

const names: ReadonlyMap<string, string> = new Map(
  Object.entries({ ...areaList.province_list, ...areaList.city_list, ...areaList.county_list }),
);

export function isRegion(code: string): boolean {
  return names.has(code);
}

/** Names from the province down. A municipality, being its own city, is named once. */
export function regionNames(code: string): string[] {
  return [...new Set(regionPath(code).flatMap((step) => names.get(step) ?? []))];
}

/** The tree of `root` and all below it, under its ancestors. A null root is the whole country. */
export function regionTree(root: string | null = null): RegionNode[] {
  const provinces: RegionNode[] = [];
  const childrenOf = new Map<string | undefined, RegionNode[]>([[undefined, provinces]]);
  // Codes come in ascending order, which puts every parent before its children.
  for (const [code, name] of names) {
    if (root === null || isWithin(code, root) || isWithin(root, code)) {
      const children: RegionNode[] = [];
      childrenOf.set(code, children);
      childrenOf.get(regionPath(code).at(-2))?.push({ code, name, children });
    }
  }
  return provinces;
}
