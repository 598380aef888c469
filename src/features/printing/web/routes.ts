import { lazy } from 'react';
import type { Page } from '../../../engine/web/page';
import { caseResource } from '../../../resources/case';
import { PAPER_NAMES, PAPERS, printPath } from './papers';

export const printPages: readonly Page[] = PAPER_NAMES.map((paper) => ({
  name: `print-${paper}`,
  path: printPath(paper, ':modelId'),
  label: PAPERS[paper],
  icon: caseResource.menu.icon,
  right: { resource: caseResource, action: 'read' },
  bare: true,
  component: lazy(async () => ({ default: (await import('./PrintPage')).printPage(paper) })),
}));
