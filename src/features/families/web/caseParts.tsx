// What families adds to a case's page: the report, and the link that opens it for parents.
import { Box, Button } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { call } from '@/dataProvider/client';
import { isErased, isExamined } from '@/dental/case';
import { isForParents, type Report } from '@/dental/report';
import type { Row } from '@/engine/core/resource';
import { confirm, toast } from '@/engine/web/feedback';
import { useSay } from '@/engine/web/i18n/say';
import { CopyText } from '@/engine/web/widgets/CopyText';
import { Hint } from '@/engine/web/widgets/marks';
import { Part } from '@/engine/web/widgets/Part';
import { Awaited } from '@/engine/web/widgets/Placeholder';
import { withId, type Case } from '@/features/visits/calls';
import { useCaseCall } from '@/features/visits/web';
import { REPORT_CALLS } from '../calls';
import { parentLink } from './addresses';
import { LinkCode } from './LinkCode';
import { PrivateAddressWarning } from './PrivateAddressWarning';
import { ReportView } from './ReportView';

function ParentLink({ row }: { readonly row: Case }): ReactElement {
  const say = useSay();
  const link = useCaseCall<string>('POST', REPORT_CALLS.link, row);
  const { mutate: revoke, isPending } = useMutation({
    mutationFn: () => call('DELETE', withId(REPORT_CALLS.link, row.id)),
    async onSuccess() {
      await link.refetch();
      toast(say(['原链接已作废', 'The old link no longer works']), 'success');
    },
  });
  const askToRevoke = (): Promise<boolean> =>
    confirm({
      message: say([
        '作废后，已发出的链接和已打印的二维码都将打不开，并换用新链接。确定作废吗？',
        'The link and its printed codes will stop working, and a new link will take their place. Revoke it?',
      ]),
      ok: say(['作废', 'Revoke']),
      danger: true,
    });
  return (
    <Part title={['家长链接', 'Link for parents']}>
      {link.isSuccess ? (
        <Box sx={{ display: 'grid', gap: 1.5, '& div > code': { fontSize: 12, letterSpacing: 0 } }}>
          <Box sx={{ display: 'flex', gap: 2, alignItems: 'center', '& > svg': { flex: 'none' } }}>
            <LinkCode token={link.data} size={132} />
            <div>
              <Hint sx={{ mb: 1.5 }}>
                {say([
                  '持有链接即可查看报告，无需登录。请只发给孩子的家长。',
                  "Whoever has the link can read the report. Give it only to the child's parents.",
                ])}
              </Hint>
              <Button
                variant="outlined"
                color="error"
                loading={isPending}
                onClick={() => void askToRevoke().then((agreed) => agreed && revoke())}
              >
                {say(['作废链接', 'Revoke the link'])}
              </Button>
            </div>
          </Box>
          <CopyText text={parentLink(link.data)} />
          <PrivateAddressWarning />
        </Box>
      ) : (
        <Awaited query={link} />
      )}
    </Part>
  );
}

function StaffReport({ row }: { readonly row: Case }): ReactElement {
  const report = useCaseCall<Report>('GET', REPORT_CALLS.report, row);
  return (
    <Part title={isErased(row) ? ['报告', 'Report'] : ['给家长的报告', 'Report for parents']}>
      {report.data ? <ReportView report={report.data} /> : <Awaited query={report} />}
    </Part>
  );
}

export function ReportPart({ values }: { readonly values: Row }): ReactNode {
  return isExamined(values as Case) && <StaffReport row={values as Case} />;
}

export function LinkPart({ values }: { readonly values: Row }): ReactNode {
  return isForParents(values as Case) && <ParentLink row={values as Case} />;
}
