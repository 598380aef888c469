import type { WebFeature } from '@/engine/web/feature';
import { loadByClass } from '@/features/visits/web';

export const referralsWeb: WebFeature = {
  extensions: {
    referral: async () => ({
      ...(await loadByClass()),
      alsoExported: ['source', 'answeredAt', 'hospitalId', 'modelTypeId', 'yearType'],
    }),
  },
};
