import { createElement } from 'react';
import type { WebFeature } from '../../../engine/web/feature';
import { paperPage } from './papers';

export { ClassPaper, groupByClass, Lines, NAME, NUMBER, Tick, type Heading } from './Paper';
export { paperPage, printPath } from './papers';
export { PrintButton } from './PrintBar';
export { PrintPage } from './PrintPage';
export { CodeLegend, teethWithColumns } from './Registers';

export const printingWeb: WebFeature = {
  // Supervision lists the page of p4, whose address also prints a supervision's sample.
  pages: (['p1', 'p2', 'p3'] as const).map((paper) => ({
    ...paperPage(paper),
    async load() {
      const { PrintPage } = await import('./PrintPage');
      return { default: () => createElement(PrintPage, { paper }) };
    },
  })),
  extensions: {
    diagnose: async () => (await import('./extensions')).caseExtension,
    work: async () => (await import('./extensions')).workExtension,
  },
};
