import type { WebFeature } from '@/engine/web/feature';

export const erasureWeb: WebFeature = {
  extensions: { diagnose: async () => (await import('./caseExtension')).caseExtension },
};
