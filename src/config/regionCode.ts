// A region is a six-digit GB/T 2260 code: two digits each for province, city and district, with
// 00 for the levels below it. Nothing here needs the table of names, which is large.

/** The digits that every code in the region starts with: `330100` gives `3301`. */
export function regionPrefix(code: string): string {
  return code.replace(/(00){1,2}$/, '');
}

export function provinceOf(code: string): string {
  return `${code.slice(0, 2)}0000`;
}

export function cityOf(code: string): string {
  return `${code.slice(0, 4)}00`;
}

/** The region's codes from its province down to itself. */
export function regionPath(code: string): string[] {
  return [...new Set([provinceOf(code), cityOf(code), code])];
}

/** Whether `code` is `outer` or lies in it. A null `outer` is the whole country. */
export function isWithin(code: string, outer: string | null): boolean {
  return outer === null || code.startsWith(regionPrefix(outer));
}
