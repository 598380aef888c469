// Who may look after the site. A session is in one edition and province, but a super admin can
// open one in any, so a backup of them all gives them nothing that they could not reach.
import { Role, type Label } from '@/config';
import { record, type Context } from '@/engine/server/gateway';
import type { Call } from '@/engine/server/http/endpoint';
import { activeSuperAdminIds, demandPassword } from '@/features/accounts/server';
import { notify } from '@/features/notices/server';
import { BACKUPS } from '@/resources/operationLog';
import { SYSTEM_PAGE } from '../calls';

/** Gives each enabled super admin a notice that leads to the system page. */
export async function notifySuperAdmins(
  context: Context,
  title: Label,
  body: Label,
): Promise<void> {
  await notify(context, await activeSuperAdminIds(context.db), { title, body, link: SYSTEM_PAGE });
}

export const SUPER_ADMINS = { grants: [Role.superAdmin] };

/** A session that was left open is not enough to let the site's records out. */
export function demandOwnPassword(call: Call, password: string): Promise<void> {
  return demandPassword(call, 'password', password, ['密码不正确', 'The password is wrong']);
}

/** Logs what could let the site's records out, and tells every super admin who did it. */
export async function announce(
  context: Context,
  action: string,
  [zh, en]: Label,
  detail: string,
): Promise<void> {
  const { name } = context.principal;
  await record(context, BACKUPS, action, [{ rowId: 1 }]);
  await notifySuperAdmins(context, [`${name}${zh}`, `${name} ${en}`], [detail, detail]);
}
