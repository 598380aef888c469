import type { ServerFeature } from '../../../engine/server/feature';
import { noticeEndpoints } from './endpoints';
import { forgetOldNotices } from './notify';

export { notify, notifyEach, type Notice } from './notify';

export const noticesServer: ServerFeature = {
  endpoints: noticeEndpoints,
  sweep: forgetOldNotices,
};
