// What the screens of doctors and admins add, because each of those rows is also a login account.
import type { ReactElement } from 'react';
import { currentSession } from '@/authProvider/session';
import { dataProvider } from '@/dataProvider';
import { call } from '@/dataProvider/client';
import { applies, newRowValues, sameValue } from '@/engine/core/record';
import type { Resource, Row, Values } from '@/engine/core/resource';
import type { Extension } from '@/engine/web/extension';
import { confirm } from '@/engine/web/feedback';
import { say } from '@/engine/web/i18n/say';
import { ShownOnce } from '@/engine/web/widgets/ShownOnce';
import { ACCOUNT_CALLS } from '../calls';

/** The account of this kind, within the user's scope, that has the phone under another name. */
async function findAccountByPhone(
  resource: Resource,
  { phone, name }: Values,
): Promise<Row | undefined> {
  const names = await call<string[]>('GET', ACCOUNT_CALLS.userNames, {
    query: { phone: String(phone) },
  });
  if (names.every((known) => known === name)) {
    return undefined;
  }
  const { data } = await dataProvider.getList<Row>(resource.name, { filter: { phone } });
  return data[0];
}

/** What the user filled in. An input left alone must not empty or reset what the account has. */
function filledIn(resource: Resource, values: Values, account: Row): Values {
  const defaults = newRowValues(resource, currentSession().viewer);
  return Object.fromEntries(
    Object.entries(values).filter(([name, value]) => {
      const field = resource.fields[name];
      return !sameValue(value, defaults[name]) || (field && !applies(field, account));
    }),
  );
}

/**
 * A new account on a known phone with another name may be the same person, so the user is offered
 * to rename that account. Every other clash is left for the server to refuse.
 */
async function offerRename(
  resource: Resource,
  values: Values,
  requestId: string,
): Promise<'create' | 'cancel' | Row> {
  const account = await findAccountByPhone(resource, values);
  if (!account) {
    return 'create';
  }
  const [before, after] = [account.displayName, String(values.name)];
  const agreed = await confirm({
    title: say(['手机号已有账号', 'This number has an account']),
    message: say([
      `该手机号属于“${before}”。是否将其改名为“${after}”，并用所填内容更新该账号？不会新建账号，密码不变。`,
      `It belongs to “${before}”. Rename that account to “${after}” and update it with what you entered? No account is created, and its password stays.`,
    ]),
    ok: say(['改名并更新', 'Rename and update']),
  });
  if (!agreed) {
    return 'cancel';
  }
  const { data } = await dataProvider.update<Row>(resource.name, {
    id: account.id,
    data: filledIn(resource, values, account),
    previousData: account,
    meta: { requestId },
  });
  return data;
}

function oneTimePasswordDialog(account: Row, onClose: () => void): ReactElement | undefined {
  const password = account.oneTimePassword;
  if (typeof password !== 'string') {
    return undefined;
  }
  const phone = String(account.phone);
  return (
    <ShownOnce
      title={say(['一次性密码', 'One-time password'])}
      lead={say([
        `请将此密码交给${account.displayName}（${phone}）：`,
        `Give this password to ${account.displayName} (${phone}):`,
      ])}
      text={password}
      hint={say([
        '密码只显示这一次，首次登录后必须修改。',
        'It is shown only this once, and must be changed at the first sign-in.',
      ])}
      onClose={onClose}
    />
  );
}

export const accountExtension: Extension = {
  beforeCreate: offerRename,
  receipt: oneTimePasswordDialog,
};
