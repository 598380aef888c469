import type { WebFeature } from '@/engine/web/feature';
import { child } from '@/resources/child';

export const childrenWeb: WebFeature = {
  pages: [
    {
      name: 'duplicates',
      path: '/diagnose/child/duplicates',
      label: ['疑似重复', 'Likely duplicates'],
      icon: child.menu.icon,
      right: { resource: child, action: 'merge' },
      hidden: true,
      load: () => import('./DuplicatesPage'),
    },
  ],
  screens: { child: { show: { load: () => import('./ChildPage') } } },
  extensions: {
    child: async () => (await import('./extensions')).childExtension,
    diagnose: async () => (await import('./extensions')).caseExtension,
  },
};
