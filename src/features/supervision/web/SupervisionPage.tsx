import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Paper from '@mui/material/Paper';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useSession } from '../../../authProvider/session';
import { today } from '../../../config/calendar';
import type { Label } from '../../../config/label';
import { call } from '../../../dataProvider/client';
import { Awaited } from '../../../engine/web/Awaited';
import { useSay } from '../../../engine/web/i18n/say';
import { cellOf } from '../../../engine/web/kinds';
import { FieldValue } from '../../../engine/web/kinds/FieldValue';
import { RowScreen } from '../../../engine/web/RowScreen';
import { supervision } from '../../../resources/supervision';
import { withId } from '../../visits/calls';
import { SUPERVISION_CALLS, type Supervision, type SupervisionResult } from '../calls';
import { Comparison } from './Comparison';
import { AgreementPart, RetentionPart } from './Figures';
import { listPathFor } from './links';
import { StepButtons } from './StepButtons';
import { Trail } from './Trail';

interface Props {
  readonly row: Supervision;
}

const FACTS = ['hospitalId', 'supervisorId', 'sampleSize', 'dueDate'] as const;

const WAITING: Label = [
  '等待督导专家复核。复核是盲法的：提交之前，督导专家看不到原始结果，医院看不到抽中了谁。',
  'The supervisor has yet to re-examine. Until that is submitted, the supervisor cannot see the original findings, nor the hospital who was drawn.',
];

/** What the next step hangs on: the wait, or the latest words of an open order. */
function Standing({ row: { status, trail, dueDate } }: Props): ReactNode {
  const say = useSay();
  const latest = trail?.steps.filter(({ action }) => action !== 'reassign').at(-1)?.text;
  const late = dueDate !== null && dueDate < today();
  const ordered: Label = late ? ['整改已逾期：', 'Overdue: '] : ['整改要求：', 'To correct: '];
  if (status === 'waiting') {
    return <Alert severity="info">{say(WAITING)}</Alert>;
  }
  return (
    (status === 'ordered' || status === 'answered') && (
      <Alert severity={status === 'ordered' ? 'error' : 'warning'} sx={{ whiteSpace: 'pre-wrap' }}>
        <b>{say(status === 'ordered' ? ordered : ['医院回复：', "The hospital's answer: "])}</b>
        {latest}
      </Alert>
    )
  );
}

function Heading({ row, onChanged }: Props & { readonly onChanged: () => void }): ReactElement {
  const say = useSay();
  const valueOf = (name: keyof typeof supervision.fields): ReactNode => (
    <FieldValue inDetail cell={cellOf(row, name, supervision.fields[name])} />
  );
  const wrapping = { display: 'flex', flexWrap: 'wrap', alignItems: 'center' };
  return (
    <Stack spacing={1.5} sx={{ px: { xs: 1.5, sm: 2.5 }, py: 2, overflowWrap: 'anywhere' }}>
      <Box sx={{ ...wrapping, gap: 1 }}>
        <Typography variant="h2">{row.name}</Typography>
        <Box sx={{ mr: 'auto' }}>{valueOf('status')}</Box>
        <StepButtons row={row} onChanged={onChanged} />
      </Box>
      <Box sx={{ ...wrapping, columnGap: 4, rowGap: 0.5, typography: 'body2' }}>
        {FACTS.filter((name) => row[name] !== null).map((name) => (
          <div key={name}>
            <Box component="span" sx={{ mr: 1, color: 'text.secondary' }}>
              {say(supervision.fields[name].label)}
            </Box>
            {valueOf(name)}
          </div>
        ))}
      </Box>
      <Standing row={row} />
    </Stack>
  );
}

function Result({ row: { id } }: Props): ReactElement {
  const query = useQuery({
    queryKey: [SUPERVISION_CALLS.result, id],
    queryFn: ({ signal }) =>
      call<SupervisionResult>('GET', withId(SUPERVISION_CALLS.result, id), { signal, quiet: true }),
  });
  const result = query.data;
  return result ? (
    <>
      <Box
        sx={{
          display: 'grid',
          gridTemplateColumns: 'repeat(auto-fit, minmax(min(100%, 440px), 1fr))',
          gap: 1.5,
        }}
      >
        <AgreementPart result={result} />
        {result.operators.length > 0 && <RetentionPart result={result} />}
      </Box>
      <Comparison all={result.children} />
    </>
  ) : (
    <Paper>
      <Awaited query={query} />
    </Paper>
  );
}

/** One supervision: where it stands, its result, and its correction order. */
export default function SupervisionPage(): ReactElement {
  return (
    <RowScreen
      resource={supervision}
      title={['督导详情', 'Supervision details']}
      list={listPathFor(useSession().viewer)}
      heading={(row, reload) => <Heading row={row} onChanged={reload} />}
    >
      {(row) => (
        <>
          {row.status !== 'waiting' && <Result row={row} />}
          <Trail row={row} />
        </>
      )}
    </RowScreen>
  );
}
