import type { WebFeature } from '@/engine/web/feature';

export const messagesWeb: WebFeature = {
  extensions: {
    delivery: async () => (await import('./deliveryExtension')).deliveryExtension,
    message: async () => (await import('./messageExtension')).messageExtension,
    pushTemplate: async () => (await import('./templateExtension')).templateExtension,
  },
};
