import { forgetExpiredSessions } from '../../features/accounts/server/sessions';
import { forgetOldNotices } from '../../features/notices/server';
import { forgetOldAttempts } from './attempts';
import { isBackingUp } from './backup/history';
import { forgetLooseUploads } from './files/uploads';
import { forgetOldRequests } from './http/once';
import type { Job } from './jobs';

/** Throws away what has expired. */
export const sweep: Job = {
  name: 'sweep',
  label: ['清理过期数据', 'Clear expired data'],
  schedule: '17 * * * *',
  async run({ db, files }): Promise<void> {
    await forgetExpiredSessions(db);
    await forgetOldAttempts(db);
    await forgetOldRequests(db);
    await forgetOldNotices(db);
    // A backup's snapshot may still hold a file that has come loose since.
    if (!(await isBackingUp(db))) {
      await forgetLooseUploads(db, files);
    }
  },
};
