import type { WebFeature } from '../../../engine/web/feature';

export const warningsWeb: WebFeature = {
  extensions: {
    warning: async () => (await import('./extensions')).warningExtension,
    warningRule: async () => (await import('./extensions')).ruleExtension,
  },
};
