// Where each tooth stands in the chart. The child's right is on the viewer's left.
import { isPrimary } from '@/dental/teeth';

/** `mixed` ends at the first permanent molars; `full` has all 52 teeth. */
export type Dentition = 'primary' | 'mixed' | 'full';

const LAST_PERMANENT: Readonly<Record<Dentition, number>> = { primary: 0, mixed: 6, full: 8 };

function arch(right: number, left: number, length: number): number[] {
  const positions = Array.from({ length }, (_, index) => index + 1);
  return [
    ...positions.map((position) => right * 10 + position).reverse(),
    ...positions.map((position) => left * 10 + position),
  ];
}

/** The chart's rows from the top, widened as far as it takes to show every tooth in `needed`. */
export function chartRows(dentition: Dentition, needed: readonly number[]): number[][] {
  const length = Math.max(
    LAST_PERMANENT[dentition],
    ...needed.filter((number) => !isPrimary(number)).map((number) => Math.max(6, number % 10)),
  );
  return [arch(1, 2, length), arch(5, 6, 5), arch(8, 7, 5), arch(4, 3, length)].filter(
    (row) => row.length > 0,
  );
}

export function isOnChildsRight(number: number): boolean {
  return [1, 4, 5, 8].includes(Math.floor(number / 10));
}
