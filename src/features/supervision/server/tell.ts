// Who hears of each step of a supervision.
import { and, eq } from 'drizzle-orm';
import type { Label } from '../../../config/label';
import { Role } from '../../../config/roles';
import { pathTo } from '../../../engine/core/paths';
import { columnOf, hasId } from '../../../engine/server/database/tables';
import { readAll, unrestricted, type Context } from '../../../engine/server/gateway';
import { admin } from '../../../resources/admin';
import { supervision, type Step } from '../../../resources/supervision';
import { notify } from '../../notices/server';
import type { Supervision } from '../calls';

type Party = 'supervisor' | 'hospital' | 'drawer';

const NOTICES: Readonly<Record<Step['action'] | 'name', readonly [Label, ...Party[]]>> = {
  name: [['请您复核督导样本', 'A sample for you to re-examine'], 'supervisor'],
  reassign: [['一项督导已转交给您', 'A supervision has passed to you'], 'supervisor'],
  submit: [['督导复核已有结果', 'A supervision has its result'], 'hospital', 'drawer'],
  order: [['收到整改通知，请回复', 'A correction order to answer'], 'hospital', 'supervisor'],
  answer: [['医院已回复整改，请确认', 'A correction to confirm'], 'supervisor'],
  sendBack: [['整改被退回，请重新回复', 'A correction was sent back'], 'hospital'],
  close: [['整改已确认完成', 'A correction order is closed'], 'hospital', 'drawer'],
};

async function accountsOf(context: Context, row: Supervision, party: Party): Promise<number[]> {
  if (party === 'supervisor') {
    return [row.supervisorId];
  }
  const who =
    party === 'drawer'
      ? hasId(admin, row.drawerId ? [row.drawerId] : [])
      : and(
          eq(columnOf(admin, 'hospitalId'), row.hospitalId),
          eq(columnOf(admin, 'role'), Role.hospitalAdmin),
        );
  const admins = await readAll(unrestricted(context), admin, who);
  return admins.filter(({ enabled }) => enabled).map(({ id }) => id);
}

/** Nobody is told of what they did themselves. */
export async function tell(
  context: Context,
  row: Supervision,
  event: keyof typeof NOTICES,
  text: string | null = null,
): Promise<void> {
  const [title, ...parties] = NOTICES[event];
  const accounts: number[] = [];
  for (const party of parties) {
    accounts.push(...(await accountsOf(context, row, party)));
  }
  await notify(
    context,
    accounts.filter((id) => id !== context.principal.accountId),
    {
      title,
      body: text ? `${row.name}\n${text}` : row.name,
      link: pathTo(supervision, 'show', row),
    },
  );
}
