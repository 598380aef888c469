import type { WebFeature } from '@/engine/web/feature';
import { Bell } from './Bell';

export const noticesWeb: WebFeature = {
  extensions: {
    notice: async () => (await import('./extension')).noticeExtension,
  },
  titleBar: { beforeUser: Bell },
};
