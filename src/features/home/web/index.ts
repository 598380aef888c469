import type { WebFeature } from '@/engine/web/feature';

export const homeWeb: WebFeature = {
  pages: [
    {
      name: 'home',
      path: '/home/index',
      label: ['首页', 'Home'],
      icon: 'home',
      pinned: true,
      load: () => import('./HomePage'),
    },
  ],
};
