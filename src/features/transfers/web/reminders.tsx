// Shows waiting requests where admins look anyway: on Home, and on the case.
import { Alert, Button } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { LinkBase } from 'react-admin';
import { formatTime, type Label } from '@/config';
import { Verify } from '@/dental/case';
import type { EarlierReviews } from '@/dental/credit';
import { call } from '@/dataProvider/client';
import { can } from '@/engine/core/permissions';
import type { Row } from '@/engine/core/resource';
import type { Page } from '@/engine/core/wire';
import { useViewer } from '@/engine/web/api/providers';
import type { Extension } from '@/engine/web/extension';
import { useSay } from '@/engine/web/i18n/say';
import { useTab } from '@/engine/web/useTab';
import { transfer } from '@/resources/transfer';
import type { Transfer } from '../calls';

function useTransfers(query: Record<string, string | number>, wanted = true): Page<Transfer> {
  const { data } = useQuery({
    // Keyed as a list, so that it is read again after any write.
    queryKey: [transfer.name, 'getList', query],
    queryFn: ({ signal }) =>
      call<Page<Transfer>>('GET', `${transfer.api}/list`, { query, signal, quiet: true }),
    enabled: useTab().active && wanted,
  });
  return data ?? { list: [], total: 0 };
}

function Waiting(props: { readonly status: string; readonly text: Label }): ReactNode {
  const say = useSay();
  const to = `${transfer.route}?status=${props.status}`;
  return (
    <Alert
      severity="warning"
      role="note"
      sx={{ mb: 1.5, alignItems: 'center' }}
      action={
        <Button component={LinkBase} to={to} sx={{ whiteSpace: 'nowrap' }}>
          {say(['查看申请', 'See requests'])}
        </Button>
      }
    >
      {say(props.text)}
    </Alert>
  );
}

function ToAnswer(): ReactNode {
  const answers = can(useViewer(), 'agree', transfer);
  const { total } = useTransfers({ status: 'toAnswer', perPage: 1 }, answers);
  const text: Label = [`有 ${total} 个转学申请待答复`, `Transfers to answer: ${total}`];
  return total > 0 && <Waiting status="toAnswer" text={text} />;
}

export const homeExtension: Extension = {
  Around: ({ children }) => (
    <>
      <ToAnswer />
      {children}
    </>
  ),
};

/** The case's open request, or else where it last came from. */
export function CaseTransfers({ values: row }: { readonly values: Row }): ReactNode {
  const say = useSay();
  const { list } = useTransfers({ caseId: row.id, status: 'toAnswer,awaited,done' });
  const open = list.find(({ side, status }) => side === 'giving' && status !== 'done');
  const arrival = list.find(({ side, status }) => side !== 'giving' && status === 'done');
  if (open) {
    const text: Label = [
      `该儿童有转学申请尚未答复，接收方：${open.other}`,
      `A transfer of this child to ${open.other} awaits its answer`,
    ];
    return <Waiting status={open.status} text={text} />;
  }
  const counted = row.names.countedInId;
  const reviews = Object.values((row.earlierReviews ?? {}) as EarlierReviews);
  const day = arrival && formatTime(arrival.updatedAt).slice(0, 10);
  return (
    (arrival ?? counted) && (
      <Alert severity="info" role="note">
        {arrival &&
          say([`${day} 从“${arrival.other}”转入。`, `Came from ${arrival.other} on ${day}. `])}
        {counted &&
          say([
            `该儿童仍计入“${String(counted)}”，每颗牙计入封闭它的医院。`,
            `The child still counts in “${String(counted)}”, and each tooth where it was sealed.`,
          ])}
        {reviews.includes(Verify.rejected) &&
          say([
            '转入前的工作已被原医院驳回，不计入统计。',
            ' The earlier hospital rejected its work, which does not count.',
          ])}
        {reviews.includes(Verify.pending) &&
          say([
            '转入前的工作尚未审核，须由同时管理两家医院的管理员审核通过。',
            ' The earlier work awaits approval by an admin over both hospitals.',
          ])}
      </Alert>
    )
  );
}
