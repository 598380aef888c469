import { Alert, Box, Button, Stack, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useNavigate } from 'react-admin';
import { useSession } from '@/authProvider/session';
import { today, type Label } from '@/config';
import { can } from '@/engine/core/permissions';
import { RowScreen } from '@/engine/web/detail/RowScreen';
import { WorkflowSteps } from '@/engine/web/detail/WorkflowSteps';
import { ActionDialog } from '@/engine/web/form/ActionDialog';
import { useSay } from '@/engine/web/i18n/say';
import { useKeptState } from '@/engine/web/keptWork';
import { cellOf, FieldValue } from '@/engine/web/kinds';
import { AwaitedCard, Part } from '@/engine/web/widgets/Part';
import { supervision } from '@/resources/supervision';
import type { Supervision } from '../calls';
import { Comparison } from './Comparison';
import { useResult } from './queries';
import { AgreementPart, RetentionPart } from './ResultCards';
import { ReassignDialog } from './SamplingDialogs';
import { isMine, isOffered, listPathFor, samplePrintPath, sheetPath } from './workflow';

interface Props {
  readonly row: Supervision;
}

const SECONDARY_STEPS = ['sendBack', 'reassign'];

interface ChangeProps extends Props {
  readonly onChanged: () => void;
}

/** The steps that this user can take now. The re-examination is submitted from its own sheet. */
function StepButtons({ row, onChanged }: ChangeProps): ReactElement {
  const say = useSay();
  const navigate = useNavigate();
  const { viewer } = useSession();
  const [name, setName] = useKeptState('step', '');
  const action = supervision.actions[name];
  const steps = Object.entries(supervision.actions).filter(
    ([each]) => each !== 'submit' && isOffered(each, row),
  );
  const close = (): void => {
    setName('');
    onChanged();
  };
  return (
    <>
      {isOffered('submit', row) && (
        <Button variant="contained" onClick={() => navigate(sheetPath(row.id))}>
          {say(['录入复核', 'Re-examine'])}
        </Button>
      )}
      {steps.map(([each, { label }]) => (
        <Button
          key={each}
          variant={SECONDARY_STEPS.includes(each) ? 'outlined' : 'contained'}
          onClick={() => setName(each)}
        >
          {say(label)}
        </Button>
      ))}
      {row.status === 'waiting' && (isMine(row) || can(viewer, 'create', supervision)) && (
        <Button variant="outlined" onClick={() => navigate(samplePrintPath(row))}>
          {say(['打印督导表', 'Print the sheet'])}
        </Button>
      )}
      {action &&
        (name === 'reassign' ? (
          <ReassignDialog row={row} action={action} onClose={close} />
        ) : (
          <ActionDialog resource={supervision} {...{ name, action, row }} onClose={close} />
        ))}
    </>
  );
}

const FACTS = ['hospitalId', 'supervisorId', 'samplePercent', 'sampleSize', 'dueDate'] as const;

const WAITING: Label = [
  '等待督导专家复核。复核是盲法的：提交之前，督导专家看不到原始结果，医院看不到抽中了谁。',
  'The supervisor has yet to re-examine. Until that is submitted, the supervisor cannot see the original findings, nor the hospital who was drawn.',
];

/** Says that the supervisor is awaited, or quotes the open correction order or its answer. */
function StatusAlert({ row: { status, trail, dueDate } }: Props): ReactNode {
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

function Heading({ row, onChanged }: ChangeProps): ReactElement {
  const say = useSay();
  const fieldValue = (name: keyof typeof supervision.fields): ReactNode => (
    <FieldValue inDetail cell={cellOf(row, name, supervision.fields[name])} />
  );
  const wrapping = { display: 'flex', flexWrap: 'wrap', alignItems: 'center' };
  return (
    <Stack spacing={1.5} sx={{ px: { xs: 1.5, sm: 2.5 }, py: 2, overflowWrap: 'anywhere' }}>
      <Box sx={{ ...wrapping, gap: 1 }}>
        <Typography variant="h2">{row.displayName}</Typography>
        <Box sx={{ mr: 'auto' }}>{fieldValue('status')}</Box>
        <StepButtons row={row} onChanged={onChanged} />
      </Box>
      <Box sx={{ ...wrapping, columnGap: 4, rowGap: 0.5, typography: 'body2' }}>
        {FACTS.filter((name) => row[name] !== null).map((name) => (
          <div key={name}>
            <Box component="span" sx={{ mr: 1, color: 'text.secondary' }}>
              {say(supervision.fields[name].label)}
            </Box>
            {fieldValue(name)}
          </div>
        ))}
      </Box>
      <StatusAlert row={row} />
    </Stack>
  );
}

function Result({ row: { id } }: Props): ReactElement {
  const query = useResult(id);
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
        <AgreementPart {...result} />
        {result.operators.length > 0 && <RetentionPart {...result} />}
      </Box>
      <Comparison all={result.children} />
    </>
  ) : (
    <AwaitedCard query={query} />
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
          <Part title={['督导经过', 'Steps']}>
            <WorkflowSteps resource={supervision} row={row} />
          </Part>
        </>
      )}
    </RowScreen>
  );
}
