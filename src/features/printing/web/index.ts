import type { WebFeature } from '../../../engine/web/feature';
import { printPages } from './routes';

export const printingWeb: WebFeature = {
  pages: printPages,
};
