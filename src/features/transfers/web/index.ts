import type { WebFeature } from '@/engine/web/feature';

export const transfersWeb: WebFeature = {
  extensions: {
    transfer: async () => (await import('./extensions')).transferExtension,
    diagnose: async () => (await import('./extensions')).caseExtension,
    home: async () => (await import('./reminders')).homeExtension,
  },
};
