import EventNoteOutlined from '@mui/icons-material/EventNoteOutlined';
import { Alert, Paper } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { CanAccess } from 'react-admin';
import { formatTime } from '@/config';
import { call } from '@/dataProvider/client';
import { childLabel, ERASED } from '@/dental/case';
import { RowHeading } from '@/engine/web/detail/RowHeading';
import { RowScreen } from '@/engine/web/detail/RowScreen';
import { useExtension } from '@/engine/web/extension';
import { useSay } from '@/engine/web/i18n/say';
import { pageTitle } from '@/engine/web/i18n/wording';
import { AwaitedCard } from '@/engine/web/widgets/Part';
import { Placeholder } from '@/engine/web/widgets/Placeholder';
import { withId } from '@/features/visits/calls';
import { child } from '@/resources/child';
import { CHILD_CALLS, type Child, type TimelineEntry } from '../calls';
import { MergeButton } from './MergeButton';
import { Timeline } from './Timeline';
import { dotted, genderOf } from './words';

function Heading({
  row,
  reload,
}: {
  readonly row: Child;
  readonly reload: () => void;
}): ReactElement {
  const say = useSay();
  const { DetailButtons } = useExtension();
  const { erasedAt, birthDate } = row;
  const time = erasedAt && formatTime(erasedAt);
  return (
    <RowHeading
      name={say(erasedAt ? ERASED : childLabel(row))}
      hint={say(dotted(genderOf(row), birthDate && [`${birthDate} 出生`, `Born ${birthDate}`]))}
      buttons={
        <>
          {DetailButtons && <DetailButtons values={row} onChanged={reload} />}
          <CanAccess resource={child.name} action="merge">
            {!erasedAt && <MergeButton row={row} onMerged={reload} />}
          </CanAccess>
        </>
      }
    >
      {time && (
        <Alert severity="info" sx={{ width: '100%' }}>
          {say([
            `该儿童的身份信息已于 ${time} 应家长要求删除。检查结果仍计入统计。`,
            `This child's identity was erased at a guardian's request at ${time}. The exams still count.`,
          ])}
        </Alert>
      )}
    </RowHeading>
  );
}

function Exams({ row }: { readonly row: Child }): ReactElement {
  const say = useSay();
  const path = withId(CHILD_CALLS.timeline, row.id);
  const timeline = useQuery({
    // As a list, it is read again after any write.
    queryKey: [path, 'getList', row.erasedAt],
    queryFn: ({ signal }) => call<TimelineEntry[]>('GET', path, { signal, quiet: true }),
    gcTime: 0,
  });
  if (!timeline.data) {
    return <AwaitedCard query={timeline} />;
  }
  return timeline.data.length > 0 ? (
    <Timeline entries={timeline.data} birthDate={row.birthDate} />
  ) : (
    <Paper>
      <Placeholder
        icon={EventNoteOutlined}
        title={say(['还没有检查记录', 'No exams yet'])}
        detail={say([
          '该儿童在您的范围内只有预约。',
          'In your scope this child has only bookings.',
        ])}
      />
    </Paper>
  );
}

/** One child's exams across years, schools and programmes. */
export default function ChildPage(): ReactElement {
  return (
    <RowScreen
      resource={child}
      title={pageTitle(child, 'show')}
      list={child.route}
      heading={(row, reload) => <Heading row={row} reload={reload} />}
    >
      {(row) => <Exams row={row} />}
    </RowScreen>
  );
}
