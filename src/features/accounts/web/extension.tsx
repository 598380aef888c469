import type { Extension } from '../../../engine/web/extension';
import { OneTimePasswordDialog } from './OneTimePasswordDialog';
import { offerRename } from './rename';

/** For doctors and admins, who are accounts as well as rows. */
export const accountExtension: Extension = {
  beforeCreate: offerRename,
  receipt: (account, dismiss) =>
    typeof account.oneTimePassword === 'string' ? (
      <OneTimePasswordDialog
        account={account}
        password={account.oneTimePassword}
        onClose={dismiss}
      />
    ) : undefined,
};
