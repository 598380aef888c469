import type { WebFeature } from '../../../engine/web/feature';

export const familiesWeb: WebFeature = {};
