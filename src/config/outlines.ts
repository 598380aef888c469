// Reads the GeoJSON that a deployment supplies for its map.
import { CHONGQING, isWithin, parentOf, REGION_CODE } from './regionCode';

export interface Outline {
  /** Null for a feature that is no region, such as a boundary line. */
  readonly code: string | null;
  readonly geometry: object;
}

interface Feature {
  readonly id?: unknown;
  readonly properties?: { readonly code?: unknown; readonly adcode?: unknown } | null;
  readonly geometry?: object | null;
}

/** None, if it is not a collection of features. */
export function outlinesIn(geoJson: unknown): Outline[] {
  const features = (geoJson as { readonly features?: unknown } | null)?.features;
  return (Array.isArray(features) ? (features as (Feature | null)[]) : []).flatMap((feature) => {
    const { id, properties, geometry } = feature ?? {};
    const keys = [properties?.code, properties?.adcode, id].map(String);
    return geometry ? { code: keys.find((key) => REGION_CODE.test(key)) ?? null, geometry } : [];
  });
}

/**
 * The regions that lie directly in one. The whole country's map also has the features without a
 * code. An outline whose code is among the `merges` is drawn as part of the region that it went to.
 */
export function outlinesUnder(
  outlines: readonly Outline[],
  region: string | undefined,
  merges: Readonly<Record<string, string>> = {},
): Outline[] {
  const asCity = (code: string): string => (code === CHONGQING.counties ? CHONGQING.city : code);
  const under = outlines
    .map(({ code, geometry }) => ({ code: code && asCity(merges[code] ?? code), geometry }))
    .filter(({ code }) =>
      code
        ? parentOf(code) === (region && asCity(region)) && isWithin(code, region ?? null)
        : !region,
    );
  return under.some(({ code }) => code) ? under : [];
}
