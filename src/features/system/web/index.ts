import type { WebFeature } from '@/engine/web/feature';
import { SYSTEM_PAGE } from '../calls';

export const systemWeb: WebFeature = {
  pages: [
    {
      name: 'review',
      path: '/system/resources',
      label: ['资源与权限', 'Resources and rights'],
      icon: 'document',
      after: 'loginLog',
      load: () => import('./ReviewPage'),
    },
    {
      name: 'api',
      path: '/system/api',
      label: ['接口文档', 'API'],
      icon: 'list',
      after: 'loginLog',
      load: () => import('./ApiPage'),
    },
    {
      name: 'status',
      path: SYSTEM_PAGE,
      label: ['备份与状态', 'Backups and health'],
      icon: 'health',
      after: 'loginLog',
      load: () => import('./SystemPage'),
    },
  ],
  extensions: {
    home: async () => (await import('./keyReminder')).homeExtension,
    operationLog: async () => (await import('./logExtensions')).operationLogExtension,
    loginLog: async () => (await import('./logExtensions')).loginLogExtension,
  },
};
