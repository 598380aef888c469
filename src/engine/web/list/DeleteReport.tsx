import AlertTitle from '@mui/material/AlertTitle';
import type { ReactElement } from 'react';
import { useSay } from '../i18n/say';
import { joined } from '../kinds/renderer';
import { Notice } from '../Notice';
import type { Report } from './useDeleteRows';

interface DeleteReportProps {
  readonly report: Report;
  readonly onClose: () => void;
}

/** Stays above the table until dismissed, as a toast would be gone before the reasons were read. */
export function DeleteReport({ report, onClose }: DeleteReportProps): ReactElement {
  const say = useSay();
  const names = joined(
    report.left.map(({ displayName }) => displayName),
    say,
  );
  return (
    <Notice severity="warning" onClose={onClose}>
      <AlertTitle>{say([`未能删除：${names}`, `Not deleted: ${names}`])}</AlertTitle>
      {report.reason}
    </Notice>
  );
}
