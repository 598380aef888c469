import { lazy } from 'react';
import { resources } from '../../resources';
import type { Page } from './page';
import { resourcePages, type ScreenOverrides } from './resourcePages';

/** By resource name: `{ doctor: { edit: lazy(…) } }` replaces the doctor's edit screen. */
const screens: Readonly<Record<string, ScreenOverrides>> = {};

/** The route table, in menu order. A section stands where its first page does. */
export const pages: readonly Page[] = [
  {
    name: 'home',
    path: '/home/index',
    label: ['首页', 'Home'],
    icon: 'home',
    pinned: true,
    component: lazy(() => import('../../pages/home/HomePage')),
  },
  ...resources.all.flatMap((resource) => resourcePages(resource, screens[resource.name])),
];
