// A region is a six-digit GB/T 2260 code: two digits each for province, city and district, with
// 00 for the levels below it. In a city with no districts, nine-digit towns take their place. So
// the codes in a region are one range of text, which an index can find. Nothing here needs names.

export const REGION_CODE = /^[1-9]\d{5}(\d{3})?$/;

/** The standard numbers 重庆's counties apart from its districts, but they are one city. */
export const CHONGQING = { city: '500100', counties: '500200', last: '500299' } as const;

/** A district, a county or a town: the lowest level. */
export function isDistrict(code: string | undefined): boolean {
  return code !== undefined && (code.length > 6 || !code.endsWith('00'));
}

/** The last code that can lie in the region: `330100` gives `330199`. */
export function regionEnd(code: string): string {
  if (code === CHONGQING.city) {
    return CHONGQING.last;
  }
  return isDistrict(code) ? code : code.replace(/(00){1,2}$/, '').padEnd(6, '9');
}

export function provinceOf(code: string): string {
  return `${code.slice(0, 2)}0000`;
}

export function cityOf(code: string): string {
  const city = `${code.slice(0, 4)}00`;
  return city === CHONGQING.counties ? CHONGQING.city : city;
}

/** The region's codes from its province down to itself. */
export function regionPath(code: string): string[] {
  return [...new Set([provinceOf(code), cityOf(code), code])];
}

/** Undefined for a province. */
export function parentOf(code: string): string | undefined {
  return regionPath(code).at(-2);
}

/** Whether `code` is `outer` or lies in it. A null `outer` is the whole country. */
export function isWithin(code: string, outer: string | null): boolean {
  return outer === null || (code >= outer && code <= regionEnd(outer));
}

export interface RegionNode {
  readonly code: string;
  readonly name: string;
  readonly children: readonly RegionNode[];
  /** Not offered for new values. */
  readonly retired?: true;
}

/** Whether a school or a hospital may be put there: a district, or a city that has none. */
export function isPlace({ code, children }: RegionNode): boolean {
  return (
    code !== provinceOf(code) && children.every((child) => child.retired ?? child.code.length > 6)
  );
}
