import type { WebFeature } from '../../../engine/web/feature';
import { printPages } from './routes';

export { ClassPaper, groupByClass, Lines, NAME, NUMBER, Tick, type Heading } from './Paper';
export { printPath } from './papers';
export { PrintButton } from './PrintBar';
export { CodeLegend, teethWithColumns } from './Registers';

export const printingWeb: WebFeature = {
  pages: printPages,
};
