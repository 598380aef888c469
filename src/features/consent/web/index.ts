import type { WebFeature } from '@/engine/web/feature';

/** Its pages are the families'. The staff's are in `classes`, which needs printing as well. */
export const consentWeb: WebFeature = {};
