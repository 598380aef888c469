import type { WebFeature } from '@/engine/web/feature';

export const erasureWeb: WebFeature = {
  extensions: {
    diagnose: async () => (await import('./extensions')).caseExtension,
    child: async () => (await import('./extensions')).childExtension,
    appoint: async () => (await import('./extensions')).bookingExtension,
  },
};
