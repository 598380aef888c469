import type { ServerFeature } from '@/engine/server/feature';
import { forgetOldNotices, noticeEndpoints } from './notices';

export { notify, notifyEach, type Notice } from './notices';

export const noticesServer: ServerFeature = {
  endpoints: noticeEndpoints,
  sweep: forgetOldNotices,
};
