import type { WebFeature } from '@/engine/web/feature';

export const messagesWeb: WebFeature = {
  extensions: {
    message: async () => (await import('./messageExtension')).messageExtension,
    pushTemplate: async () => (await import('./templateExtension')).templateExtension,
  },
};
