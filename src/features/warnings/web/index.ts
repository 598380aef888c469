import { lazy } from 'react';
import type { WebFeature } from '@/engine/web/feature';

export { Statement } from './Statement';

export const HandleDialog = lazy(() => import('./HandleDialog'));

export const warningsWeb: WebFeature = {
  extensions: {
    warning: async () => (await import('./extensions')).warningExtension,
    warningRule: async () => (await import('./extensions')).ruleExtension,
  },
};
