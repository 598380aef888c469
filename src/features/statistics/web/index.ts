import type { WebFeature } from '@/engine/web/feature';
import { BigDataButton } from './BigDataButton';
import { statisticsPages } from './views';

export { CasesLink } from './CasesLink';
export { completionText, quotaUnit } from './quotaExtension';

export const statisticsWeb: WebFeature = {
  pages: statisticsPages,
  extensions: {
    quota: async () => (await import('./quotaExtension')).quotaExtension,
    wallLink: async () => (await import('./wallLinkExtension')).wallLinkExtension,
  },
  titleBar: { afterSearch: BigDataButton },
};
