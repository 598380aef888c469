import { createElement } from 'react';
import type { WebFeature } from '@/engine/web/feature';
import { caseResource } from '@/resources/case';
import { PAPER_NAMES, PAPERS, printPath } from './papers';

export { ClassCode, classLink, type Reader } from './ClassCodes';
export {
  ClassPaper,
  classQuery,
  groupByClass,
  Lines,
  NAME,
  NUMBER,
  Tick,
  type Heading,
} from './Paper';
export { printPath } from './papers';
export { PrintButton } from './PrintBar';
export { PrintFrame } from './PrintPage';
export { CodeLegend, teethWithColumns } from './Registers';
export { SignatureImage } from './SignedSlips';

export const printingWeb: WebFeature = {
  pages: PAPER_NAMES.map((paper) => ({
    name: `print-${paper}`,
    path: printPath(paper, ':modelId'),
    label: PAPERS[paper],
    icon: caseResource.menu.icon,
    right: { resource: caseResource, action: 'read' },
    bare: true,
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
