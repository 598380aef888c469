import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Paper from '@mui/material/Paper';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { useNavigate } from 'ra-core';
import { useState, type ReactElement } from 'react';
import { CanAccess } from 'react-admin';
import { childLabel, isErased, isExamined } from '../../../../dental/case';
import { roundLabel } from '../../../../dental/form';
import { isForParents, type Report } from '../../../../dental/report';
import { pathTo } from '../../../../engine/core/paths';
import { Awaited } from '../../../../engine/web/Awaited';
import { ChangeHistory } from '../../../../engine/web/changes/ChangeHistory';
import { useSay } from '../../../../engine/web/i18n/say';
import { RowScreen } from '../../../../engine/web/RowScreen';
import { Part } from '../../../../engine/web/widgets/Part';
import { caseResource } from '../../../../resources/case';
import { EraseButton, ErasedNotice } from '../../../erasure/web/erasureParts';
import { REPORT_CALLS } from '../../../families/calls';
import { LinkPart } from '../../../families/web/LinkPart';
import { printPath } from '../../../printing/web/papers';
import type { Case } from '../../calls';
import {
  AnswersPart,
  caseValue,
  ChildPart,
  ExamPart,
  HistoryPart,
  PhotosPart,
  useCaseCall,
} from './caseParts';
import { ReportView } from './ReportView';
import { ReviewDialog } from './review';

function Heading({
  row,
  onChanged,
}: {
  readonly row: Case;
  readonly onChanged: () => void;
}): ReactElement {
  const say = useSay();
  const navigate = useNavigate();
  const [reviewed, setReviewed] = useState<Case>();
  return (
    <Box
      sx={{
        display: 'flex',
        flexWrap: 'wrap',
        alignItems: 'center',
        gap: 1.5,
        px: { xs: 1.5, sm: 2.5 },
        py: 2,
      }}
    >
      <Typography variant="h2" sx={{ overflowWrap: 'anywhere' }}>
        {say(childLabel(row))}
      </Typography>
      <div>
        {caseValue(row, 'status')}
        {isExamined(row) && caseValue(row, 'verify')}
      </div>
      <Typography variant="body2" color="textSecondary" sx={{ mr: 'auto' }}>
        {say(roundLabel({ ...row, modelTypeName: String(row.names.modelTypeId) }))}
      </Typography>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1 }}>
        <EraseButton row={row} onErased={onChanged} />
        {isForParents(row) && (
          <Button
            variant="outlined"
            onClick={() => navigate(`${printPath('p3', row.modelId)}?case=${row.id}`)}
          >
            {say(['打印通知单', 'Print the notice'])}
          </Button>
        )}
        {!isErased(row) && (
          <Button variant="outlined" onClick={() => navigate(pathTo(caseResource, 'edit', row))}>
            {say(['编辑', 'Edit'])}
          </Button>
        )}
        {isExamined(row) && (
          <CanAccess resource={caseResource.name} action="review">
            <Button variant="contained" onClick={() => setReviewed(row)}>
              {say(['审核', 'Review'])}
            </Button>
          </CanAccess>
        )}
      </Box>
      <ErasedNotice row={row} />
      {row.rejectReason && (
        <Alert severity="error" sx={{ width: '100%', overflowWrap: 'anywhere' }}>
          {say([
            `已驳回，家长看不到这份报告。原因：${row.rejectReason}`,
            `Rejected, so parents cannot see this report. Reason: ${row.rejectReason}`,
          ])}
        </Alert>
      )}
      {reviewed && (
        <ReviewDialog
          cases={[reviewed]}
          onReviewed={onChanged}
          onClose={() => setReviewed(undefined)}
        />
      )}
    </Box>
  );
}

function ReportPart({ row }: { readonly row: Case }): ReactElement {
  const report = useCaseCall<Report>('GET', REPORT_CALLS.report, row);
  return (
    <Part title={isErased(row) ? ['报告', 'Report'] : ['给家长的报告', 'Report for parents']}>
      {report.data ? <ReportView report={report.data} /> : <Awaited query={report} />}
    </Part>
  );
}

function Parts({ row }: { readonly row: Case }): ReactElement {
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
        {isExamined(row) && <ReportPart row={row} />}
        {!isErased(row) && <AnswersPart row={row} />}
        <PhotosPart row={row} />
        <HistoryPart row={row} />
        <Paper sx={{ px: { xs: 1.5, sm: 2.5 }, py: 1.5 }}>
          <ChangeHistory resource={caseResource} row={row} />
        </Paper>
      </Stack>
      <Stack spacing={1.5}>
        {!isErased(row) && <ChildPart row={row} />}
        {isForParents(row) && <LinkPart row={row} />}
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
