import { whenKeeping } from '@/authProvider/offline';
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
  // Home is the first feature that knows every kind of kept visit.
  onStart: () =>
    whenKeeping(
      () =>
        void import('./keptKinds').then(
          ({ watchKept }) => watchKept(),
          () => undefined,
        ),
    ),
};
