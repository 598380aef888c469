import { lazy } from 'react';
import { pathTo } from '../../../engine/core/paths';
import type { Page } from '../../../engine/web/page';
import { supervision } from '../../../resources/supervision';
import { WORK_PATH } from '../../visits/web/models/links';
import { OVERSIGHT_PATH, sheetPath } from './links';

const { icon, tag, label } = supervision.menu;
const shared = {
  icon,
  edition: 'government',
  right: { resource: supervision, action: 'read' },
} as const;
const list = lazy(() => import('./SupervisionList'));

/** One detail page serves supervisors and admins, so that a link to it suits every reader. */
export const supervisionPages: readonly Page[] = [
  {
    ...shared,
    name: 'supervision',
    path: supervision.route,
    label,
    tag,
    separable: true,
    component: list,
  },
  {
    icon,
    edition: shared.edition,
    name: 'supervision-oversight',
    path: OVERSIGHT_PATH,
    label: ['督导与整改', 'Supervision and corrections'],
    tag: 'admin',
    hidden: true,
    component: list,
  },
  {
    ...shared,
    name: 'supervision-show',
    path: pathTo(supervision, 'show'),
    label: ['督导详情', 'Supervision details'],
    hidden: true,
    separable: true,
    otherwiseBelow: WORK_PATH,
    component: lazy(() => import('./SupervisionPage')),
  },
  {
    ...shared,
    name: 'supervision-sheet',
    path: sheetPath(':id'),
    label: ['督导复核', 'Re-examination'],
    tag,
    hidden: true,
    separable: true,
    component: lazy(() => import('./sheet/SheetPage')),
  },
];
