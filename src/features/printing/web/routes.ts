import type { FeaturePage } from '../../../engine/web/feature';
import { caseResource } from '../../../resources/case';
import { PAPER_NAMES, PAPERS, printPath } from './papers';

export const printPages: readonly FeaturePage[] = PAPER_NAMES.map((paper) => ({
  name: `print-${paper}`,
  path: printPath(paper, ':modelId'),
  label: PAPERS[paper],
  icon: caseResource.menu.icon,
  right: { resource: caseResource, action: 'read' },
  bare: true,
  load: async () => ({ default: (await import('./PrintPage')).printPage(paper) }),
}));
