// Which children an unmatched response may be about. A person decides; this only orders the offer.
import pinyin from 'pinyin-match';
import { searchForm, type Label } from '@/config';
import type { ConsentResponse } from '@/features/consent/calls';
import type { Case } from '@/features/visits/calls';

type Claim = Pick<ConsentResponse, 'name' | 'phoneDigits' | 'birthDate'>;
type Child = Pick<Case, 'name' | 'guardianPhone' | 'birthDate'>;

export interface Likely<Row> {
  readonly row: Row;
  readonly reasons: readonly Label[];
}

const OFFERED = 5;

function characters(name: string): string[] {
  return Array.from(searchForm(name).replace(/[\s·.]/g, ''));
}

/** One character wrong, lacking or added; the given name alone; or the name in pinyin. */
function isNear(written: string[], known: string[]): boolean {
  const shared = written.filter((character) => known.includes(character)).length;
  return (
    shared >= Math.max(2, written.length - 1, known.length - 1) ||
    (written.length === 2 && known.length === 2 && shared === 1) ||
    pinyin.match(known.join(''), written.join('')) !== false
  );
}

function evidence(claim: Claim, child: Child): [weight: number, reason: Label][] {
  const [written, known] = [characters(claim.name), characters(child.name)];
  const same = written.join('') === known.join('');
  const signs: [holds: unknown, weight: number, reason: Label][] = [
    [same, 4, ['姓名相同', 'Same name']],
    [!same && isNear(written, known), 2, ['姓名相近', 'Similar name']],
    [
      claim.phoneDigits && child.guardianPhone?.endsWith(claim.phoneDigits),
      3,
      ['电话后四位相同', 'Same last digits'],
    ],
    [
      claim.birthDate && claim.birthDate === child.birthDate,
      3,
      ['出生日期相同', 'Same birth date'],
    ],
  ];
  return signs.filter(([holds]) => holds).map(([, weight, reason]) => [weight, reason]);
}

/** The likeliest first. Among equals, the order given stays. */
export function likelyChildren<Row extends Child>(
  claim: Claim,
  rows: readonly Row[],
): Likely<Row>[] {
  return rows
    .map((row) => {
      const found = evidence(claim, row);
      const weight = found.reduce((sum, [each]) => sum + each, 0);
      return { row, weight, reasons: found.map(([, reason]) => reason) };
    })
    .filter(({ weight }) => weight > 0)
    .sort((one, other) => other.weight - one.weight)
    .slice(0, OFFERED);
}
