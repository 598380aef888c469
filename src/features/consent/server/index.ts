import type { ServerFeature } from '@/engine/server/feature';
import { classLink, consentSignature, signedLetter } from './tables';

export const consentServer: ServerFeature = {
  tables: [classLink, signedLetter, consentSignature],
};
