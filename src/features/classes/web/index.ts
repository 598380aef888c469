import type { WebFeature } from '@/engine/web/feature';
import { loadByClass } from '@/features/visits/web';
import { model } from '@/resources/model';

export { classesPath, responsesPath } from './links';

export const classesWeb: WebFeature = {
  pages: [
    {
      name: 'classes',
      path: '/diagnose/report/classes/:id',
      label: ['班级与二维码', 'Classes and codes'],
      icon: 'list',
      right: { resource: model, action: 'read' },
      hidden: true,
      load: () => import('./ClassesPage'),
    },
  ],
  extensions: {
    consentResponse: async () => ({
      ...(await loadByClass()),
      ...(await import('./responseExtension')).responseExtension,
    }),
    diagnose: async () => (await import('./extensions')).caseExtension,
    model: async () => (await import('./extensions')).modelExtension,
    work: async () => (await import('./extensions')).modelExtension,
  },
};
