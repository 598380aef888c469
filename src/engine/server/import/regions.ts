// Reads a region from a cell, by its present or earlier code or name.
import { groupedBy, isWithin, regionPath } from '@/config';
import { allRegions, currentRegion, isOffered, isPlaceCode, regionNames } from '@/config/regions';
import type { RegionField } from '../../core/fields';
import type { Parsed } from '../../core/parse';
import { NOT_A_DISTRICT } from '../../core/problems';
import * as fault from './faults';

const REGION_SUFFIX = /(?<=..)(省|市|(壮族|回族|维吾尔)?自治区|特别行政区|地区|新区|区|县)$/;

function bareName(text: string): string {
  return text.normalize('NFKC').replace(/^中国|市辖区(?=.)|[^\p{L}\d]/gu, '');
}

interface Index {
  readonly of: unknown;
  /** By code. The present name comes first. */
  readonly names: ReadonlyMap<string, readonly string[]>;
  /** By the first two characters of the name. */
  readonly byOpening: ReadonlyMap<string, readonly { readonly code: string }[]>;
}

let index: Index | undefined;

function regionIndex(): Index {
  const of = allRegions();
  if (index?.of !== of) {
    const names = new Map(
      [...of].map(([code, { name, otherNames }]) => [code, [name, ...otherNames].map(bareName)]),
    );
    const named = [...names].flatMap(([code, all]) => all.map((name) => ({ code, name })));
    index = { of, names, byOpening: groupedBy(named, ({ name }) => name.slice(0, 2)) };
  }
  return index;
}

/** Whether the text names a path's last region, after any of those above it. 省 or 区 may be left off. */
function namesRegion(text: string, [code = '', ...below]: readonly string[]): boolean {
  const names = regionIndex().names.get(code) ?? [];
  const forms = names.flatMap((name) => [name, name.replace(REGION_SUFFIX, '')]);
  return below.length === 0
    ? forms.includes(text)
    : [...forms, ''].some(
        (form) => text.startsWith(form) && namesRegion(text.slice(form.length), below),
      );
}

function fullName(code: string): string {
  return regionNames(code).join('');
}

/** The codes that pass the test, unless none does. */
function preferring(codes: string[], test: (code: string) => boolean): string[] {
  return codes.some(test) ? codes.filter(test) : codes;
}

/** The regions that the text may mean, after any merges. */
function regionsNamed(field: RegionField, text: string, territory: string | null): string[] {
  const { names, byOpening } = regionIndex();
  const near = Array.from(
    text.slice(0, 60),
    (_, at) => byOpening.get(text.slice(at, at + 2)) ?? [],
  );
  let codes = [...new Set(near.flat().map(({ code }) => code))].filter((code) =>
    namesRegion(text, regionPath(code)),
  );
  const tests: ((code: string) => boolean)[] = [
    (code) => field.anywhere === true || isWithin(currentRegion(code), territory),
    (code) => names.get(code)?.some((name) => text.endsWith(name)) === true,
    (code) => field.anyLevel === true || isPlaceCode(currentRegion(code)),
    (code) => bareName(fullName(code)) === text,
  ];
  codes = tests.reduce(preferring, codes);
  const current = [...new Set(codes.map(currentRegion))];
  // A retired region yields only to its successor of the same full name, not to a namesake elsewhere.
  const isReplaced = (code: string): boolean =>
    !isOffered(code) && current.some((one) => isOffered(one) && fullName(one) === fullName(code));
  return current.filter((code) => !isReplaced(code)).sort();
}

/** Reads 浙江省 / 杭州市 / 西湖区, 杭州西湖区, 西湖区 or 330106. */
export function readRegion(field: RegionField, written: string, territory: string | null): Parsed {
  const text = bareName(written);
  // The statistics bureau pads the same codes to twelve digits.
  const given = /^(\d{6}(?:\d{3})??)(?:000){0,2}$/.exec(text)?.[1];
  const codes = given
    ? [given].filter((code) => allRegions().has(code)).map(currentRegion)
    : regionsNamed(field, text, territory);
  const [first] = codes;
  if (!first) {
    return { problem: fault.unknownRegion(written) };
  }
  // A municipality is its own city, under the same name.
  if (!codes.every((code) => isWithin(code, first) && fullName(code) === fullName(first))) {
    return { problem: fault.ambiguous(written, codes.map(fullName)) };
  }
  return field.anyLevel || isPlaceCode(first) ? { value: first } : { problem: NOT_A_DISTRICT };
}
