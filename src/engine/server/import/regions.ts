// Regions as people write them: 浙江省 / 杭州市 / 西湖区, 杭州西湖区, 西湖区 or 330106.
import { groupedBy } from '../../../config/collections';
import { isWithin, regionPath } from '../../../config/regionCode';
import { regionNames, regionTree, type RegionNode } from '../../../config/regions';
import type { RegionField } from '../../core/fields';
import type { Parsed } from '../../core/parse';
import * as fault from './faults';

const RANK = /(?<=..)(省|市|(壮族|回族|维吾尔)?自治区|特别行政区|地区|新区|区|县)$/;

const NAMES = new Map(regionTree().flatMap(withDescendants));

/** The regions by the first two characters of their own names. */
const BY_OPENING = groupedBy([...NAMES.keys()], (code) => NAMES.get(code)?.slice(0, 2));

function withDescendants({ code, name, children }: RegionNode): [string, string][] {
  return [[code, bare(name)], ...children.flatMap(withDescendants)];
}

function bare(text: string): string {
  return text.normalize('NFKC').replace(/^中国|市辖区(?=.)|[^\p{L}\d]/gu, '');
}

/** Whether the text is the path's last name, after any of those above it, in full or without rank. */
function spells(text: string, [name = '', ...below]: readonly string[]): boolean {
  const forms = [name, name.replace(RANK, '')];
  return below.length === 0
    ? forms.includes(text)
    : [...forms, ''].some(
        (form) => text.startsWith(form) && spells(text.slice(form.length), below),
      );
}

function fullName(code: string): string {
  return regionNames(code).join('');
}

/** The codes that pass the test, unless none does. */
function preferring(codes: string[], test: (code: string) => boolean): string[] {
  return codes.some(test) ? codes.filter(test) : codes;
}

export function readRegion(field: RegionField, written: string, territory: string | null): Parsed {
  const text = bare(written);
  // The statistics bureau pads the same codes to twelve digits.
  const [, given] = /^(\d{6})(000000)?$/.exec(text) ?? [];
  if (given) {
    return NAMES.has(given) ? { value: given } : { problem: fault.unknownRegion(written) };
  }
  const near = Array.from(text.slice(0, 60), (_, at) => BY_OPENING.get(text.slice(at, at + 2)));
  let codes = [...new Set(near.flatMap((group) => group ?? []))].filter((code) =>
    spells(
      text,
      regionPath(code).map((step) => NAMES.get(step) ?? ''),
    ),
  );
  codes = preferring(codes, (code) => field.anywhere === true || isWithin(code, territory));
  codes = preferring(codes, (code) => text.endsWith(NAMES.get(code) ?? ''));
  codes = preferring(codes, (code) => field.anyLevel === true || !code.endsWith('00'));
  codes = preferring(codes, (code) => bare(fullName(code)) === text);
  const [first] = codes.sort();
  if (!first) {
    return { problem: fault.unknownRegion(written) };
  }
  // A municipality is its own city, under the same name.
  const same = codes.every((code) => isWithin(code, first) && fullName(code) === fullName(first));
  return same ? { value: first } : { problem: fault.ambiguous(written, codes.map(fullName)) };
}
