import { Alert, Box, Button, Paper, Stack } from '@mui/material';
import { Suspense, type ReactElement, type ReactNode } from 'react';
import { useNavigate } from 'react-admin';
import { formatTime } from '@/config';
import { childLabel, ERASED_NOTE, isErased, isExamined } from '@/dental/case';
import { roundLabel } from '@/dental/form';
import { pathTo } from '@/engine/core/paths';
import { ChangeHistory } from '@/engine/web/detail/ChangeHistory';
import { RowHeading } from '@/engine/web/detail/RowHeading';
import { RowScreen } from '@/engine/web/detail/RowScreen';
import { useExtension } from '@/engine/web/extension';
import { useSay } from '@/engine/web/i18n/say';
import { caseResource } from '@/resources/case';
import type { Case } from '../../calls';
import { AnswersPart, caseValue, ChildPart, ExamPart, HistoryPart, PhotosPart } from './caseParts';
import { MisplacedExamMenu } from './misplacedExam';
import { ReviewButton } from './review';

function ErasedNotice({ row }: { readonly row: Case }): ReactNode {
  const say = useSay();
  const { erasedAt, erasureRequest } = row;
  const time = erasedAt && formatTime(erasedAt);
  return (
    time && (
      <Alert severity="info" sx={{ width: '100%', overflowWrap: 'anywhere' }}>
        {say(ERASED_NOTE)}
        <div>
          {say([
            `申请编号：${erasureRequest}；删除时间：${time}`,
            `Request ${erasureRequest}, carried out at ${time}`,
          ])}
        </div>
      </Alert>
    )
  );
}

function Heading(props: { readonly row: Case; readonly onChanged: () => void }): ReactElement {
  const { row, onChanged } = props;
  const say = useSay();
  const navigate = useNavigate();
  const { DetailButtons } = useExtension();
  return (
    <RowHeading
      name={say(childLabel(row))}
      tags={
        <>
          {caseValue(row, 'status')}
          {isExamined(row) && caseValue(row, 'verify')}
        </>
      }
      hint={say(roundLabel({ ...row, modelTypeName: String(row.names.modelTypeId) }))}
      buttons={
        <>
          {DetailButtons && <DetailButtons values={row} onChanged={onChanged} />}
          <MisplacedExamMenu
            row={row}
            onDone={onChanged}
            button={(label, onClick) => (
              <Button variant="outlined" aria-haspopup="menu" onClick={onClick}>
                {say(label)}
              </Button>
            )}
          />
          {!isErased(row) && (
            <Button variant="outlined" onClick={() => navigate(pathTo(caseResource, 'edit', row))}>
              {say(['编辑', 'Edit'])}
            </Button>
          )}
          {isExamined(row) && <ReviewButton row={row} onReviewed={onChanged} />}
        </>
      }
    >
      <ErasedNotice row={row} />
      {row.rejectReason && (
        <Alert severity="error" sx={{ width: '100%', overflowWrap: 'anywhere' }}>
          {say([
            `已驳回，家长看不到这份报告。原因：${row.rejectReason}`,
            `Rejected, so parents cannot see this report. Reason: ${row.rejectReason}`,
          ])}
        </Alert>
      )}
    </RowHeading>
  );
}

/** Extensions' `AboveDetail` opens the main column, and `UnderDetail` follows the child's details. */
function Parts({ row }: { readonly row: Case }): ReactElement {
  const { AboveDetail, UnderDetail } = useExtension();
  return (
    <Box
      sx={{
        display: 'grid',
        gridTemplateColumns: { xs: 'minmax(0, 1fr)', md: 'minmax(0, 3fr) minmax(0, 2fr)' },
        alignItems: 'start',
        gap: 1.5,
      }}
    >
      <Stack spacing={1.5}>
        <Suspense>{AboveDetail && <AboveDetail values={row} />}</Suspense>
        {!isErased(row) && <AnswersPart row={row} />}
        <PhotosPart row={row} />
        <HistoryPart row={row} />
        <Paper sx={{ px: { xs: 1.5, sm: 2.5 }, py: 1.5 }}>
          <ChangeHistory resource={caseResource} row={row} />
        </Paper>
      </Stack>
      <Stack spacing={1.5}>
        {!isErased(row) && <ChildPart row={row} />}
        <Suspense>{UnderDetail && <UnderDetail values={row} />}</Suspense>
        <ExamPart row={row} />
      </Stack>
    </Box>
  );
}

/** The staff's view of one case. */
export default function CasePage(): ReactElement {
  return (
    <RowScreen
      resource={caseResource}
      title={['报告详情', 'Report']}
      list={caseResource.route}
      heading={(row, reload) => <Heading row={row} onChanged={reload} />}
    >
      {(row) => <Parts key={row.erasedAt} row={row} />}
    </RowScreen>
  );
}
