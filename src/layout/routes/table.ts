import { lazy } from 'react';
import { SYSTEM_PAGE } from '../../engine/core/wire/system';
import type { Page } from '../../engine/web/page';
import { printPages } from '../../features/printing/web/routes';
import { statisticsPages } from '../../features/statistics/web/views';
import { supervisionPages } from '../../features/supervision/web/routes';
import { resources } from '../../resources';
import { model } from '../../resources/model';
import { resourcePages, type ScreenOverrides } from './resourcePages';

/** By resource name: `{ doctor: { edit: lazy(…) } }` replaces the doctor's edit screen. */
const screens: Readonly<Record<string, ScreenOverrides>> = {
  diagnose: {
    list: lazy(() => import('../../features/visits/web/cases/CaseList')),
    create: lazy(() => import('../../features/visits/web/exam/ExamPage')),
    edit: lazy(() => import('../../features/visits/web/exam/CaseEditPage')),
    show: lazy(() => import('../../features/visits/web/cases/CasePage')),
  },
};

/** By resource name: hand-built pages in place of all its generated ones. */
const replaced: Readonly<Record<string, readonly Page[]>> = { supervision: supervisionPages };

/** By resource name: the hand-built pages that follow its own in the menu. */
const following: Readonly<Record<string, readonly Page[]>> = {
  loginLog: [
    {
      name: 'review',
      path: '/system/resources',
      label: ['资源与权限', 'Resources and rights'],
      icon: 'document',
      component: lazy(() => import('../../features/system/web/ReviewPage')),
    },
    {
      name: 'status',
      path: SYSTEM_PAGE,
      label: ['备份与状态', 'Backups and health'],
      icon: 'health',
      component: lazy(() => import('../../features/system/web/SystemPage')),
    },
  ],
  quota: statisticsPages,
  model: [
    {
      name: 'roster',
      path: '/diagnose/model/roster/:modelId',
      label: ['导入名单', 'Import roster'],
      icon: 'list',
      right: { resource: model, action: 'import' },
      hidden: true,
      component: lazy(() => import('../../features/visits/web/roster/RosterPage')),
    },
    {
      name: 'work',
      path: '/diagnose/report',
      label: ['执行', 'Work'],
      icon: 'document',
      right: { resource: model, action: 'read' },
      component: lazy(() => import('../../features/visits/web/models/WorkPage')),
    },
  ],
};

/** The route table, in menu order. A section stands where its first page does. */
export const pages: readonly Page[] = [
  {
    name: 'home',
    path: '/home/index',
    label: ['首页', 'Home'],
    icon: 'home',
    pinned: true,
    component: lazy(() => import('../../features/home/web/HomePage')),
  },
  ...resources.all.flatMap((resource) => [
    ...(replaced[resource.name] ?? resourcePages(resource, screens[resource.name])),
    ...(following[resource.name] ?? []),
  ]),
  ...printPages,
];
