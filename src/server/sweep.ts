import { forgetExpiredSessions } from './accounts/sessions';
import { forgetOldAttempts } from './attempts';
import { forgetLooseUploads } from './files/uploads';
import { forgetOldRequests } from './http/once';
import type { Job } from './jobs';
import { forgetOldNotices } from './notices';

/** Throws away what has expired. */
export const sweep: Job = {
  name: 'sweep',
  schedule: '17 * * * *',
  async run({ db, files }): Promise<void> {
    await forgetExpiredSessions(db);
    await forgetOldAttempts(db);
    await forgetOldRequests(db);
    await forgetOldNotices(db);
    await forgetLooseUploads(db, files);
  },
};
