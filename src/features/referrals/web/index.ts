import type { WebFeature } from '@/engine/web/feature';

export const referralsWeb: WebFeature = {
  extensions: { referral: async () => (await import('./extension')).referralExtension },
};
