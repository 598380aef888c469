import type { ReactElement } from 'react';
import { formatTime } from '../../../config/calendar';
import type { JobStatus } from '../../../engine/core/wire/system';
import { useSay } from '../../../engine/web/i18n/say';
import { Part } from '../../../engine/web/widgets/Part';
import { PlainTable, type Column } from '../../../engine/web/widgets/PlainTable';
import { Outcome } from './Outcome';

export function Jobs({ jobs }: { readonly jobs: readonly JobStatus[] }): ReactElement {
  const say = useSay();
  const columns: Column<JobStatus>[] = [
    { title: ['任务', 'Job'], cell: ({ label }) => say(label) },
    {
      title: ['结果', 'Outcome'],
      cell: ({ outcome, error }) => <Outcome outcome={outcome ?? 'waiting'} error={error} />,
    },
    {
      title: ['上次运行', 'Last run'],
      cell: ({ startedAt }) => startedAt && formatTime(startedAt),
    },
    {
      title: ['下次运行', 'Next run'],
      cell: ({ nextAt, overdue }) => (
        <>
          {formatTime(nextAt)} {overdue && <Outcome outcome="overdue" />}
        </>
      ),
    },
  ];
  return (
    <Part title={['定时任务', 'Recurring jobs']}>
      <PlainTable columns={columns} rows={jobs} />
    </Part>
  );
}
