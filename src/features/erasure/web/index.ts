import type { WebFeature } from '../../../engine/web/feature';

export const erasureWeb: WebFeature = {};
