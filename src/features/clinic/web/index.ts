import { lazy } from 'react';
import type { WebFeature } from '@/engine/web/feature';

export const ArrivalDialog = lazy(() => import('./ArrivalDialog'));

/** Lazy, so that its styles stay out of the admin. */
export const HalfDayPicker = lazy(async () => ({
  default: (await import('./HalfDayPicker')).HalfDayPicker,
}));

export const clinicWeb: WebFeature = {
  extensions: { appoint: async () => (await import('./appointExtension')).appointExtension },
};
