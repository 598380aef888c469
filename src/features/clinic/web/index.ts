import { lazy } from 'react';
import type { WebFeature } from '@/engine/web/feature';

export { HalfDayPicker } from './HalfDayPicker';

export const ArrivalDialog = lazy(() => import('./ArrivalDialog'));

export const clinicWeb: WebFeature = {
  extensions: {
    activity: async () => (await import('./pageExtensions')).activityExtension,
    hospital: async () => (await import('./pageExtensions')).hospitalExtension,

    appoint: async () => (await import('./appointExtension')).appointExtension,
    coupon: async () => ({ allows: (right, { state }) => right !== 'issue' || state !== 'ended' }),
    issuedCoupon: async () => ({
      allows: (right, { state, status }) => right !== 'redeem' || state === status,
    }),
  },
};
