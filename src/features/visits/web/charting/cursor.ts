// Which tooth the next key marks.
import { teethAwaitingTreatment, unchartedTeeth, type ChartContext } from '@/dental/chart';
import { hasErupted, isPrimary, predecessorOf, successorOf, type Teeth } from '@/dental/teeth';
import { chartRows } from '../teeth/arches';

const [UPPER = [], UPPER_PRIMARY = [], LOWER_PRIMARY = [], LOWER = []] = chartRows('full', []);

/** The order in which a dentist works: upper right, upper left, lower left, lower right. */
const MOUTH_ORDER = [
  ...UPPER_PRIMARY,
  ...[...LOWER_PRIMARY].reverse(),
  ...UPPER,
  ...[...LOWER].reverse(),
];

/** The teeth that the exam must chart, in order. */
function chartingOrder(teeth: Teeth, context: ChartContext): number[] {
  const due = unchartedTeeth({}, context);
  return MOUTH_ORDER.filter(
    (number) =>
      due.includes(number) && !(isPrimary(number) && hasErupted(teeth, successorOf(number))),
  );
}

export function firstTooth(teeth: Teeth, context: ChartContext): number {
  const route = chartingOrder(teeth, context);
  const open = [...unchartedTeeth(teeth, context), ...teethAwaitingTreatment(teeth)];
  return route.find((number) => open.includes(number)) ?? route[0] ?? 16;
}

/** The next tooth once `number` is marked. At a revisit, a sealed tooth is finished first. */
export function toothAfter(number: number, teeth: Teeth, context: ChartContext): number {
  const awaiting = teethAwaitingTreatment(teeth);
  if (context.first?.[number]?.sealed && (!teeth[number]?.retention || awaiting.includes(number))) {
    return number;
  }
  const route = chartingOrder(teeth, context);
  const uncharted = unchartedTeeth(teeth, context);
  // A permanent tooth takes its primary tooth's place in the order.
  const from = MOUTH_ORDER.indexOf(
    context.form.wholeMouth && MOUTH_ORDER.includes(predecessorOf(number))
      ? predecessorOf(number)
      : number,
  );
  const later = route.filter((one) => MOUTH_ORDER.indexOf(one) > from);
  const isOpen = (one: number): boolean => uncharted.includes(one) || awaiting.includes(one);
  return later.find(isOpen) ?? route.find((one) => uncharted.includes(one)) ?? later[0] ?? number;
}

/** The neighbour on screen, or the same tooth at an edge. Rows are centred on the midline. */
export function toothBeside(rows: number[][], number: number, right: number, down: number): number {
  const index = rows.findIndex((row) => row.includes(number));
  const from = rows[index] ?? [];
  const to = rows[index + down] ?? from;
  const column = from.indexOf(number) + right + (to.length - from.length) / 2;
  return to[Math.min(Math.max(column, 0), to.length - 1)] ?? number;
}
