import { Box, Step, StepLabel, Stepper } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { authorLabel, findChoice, formatTime, type Label } from '@/config';
import type { Resource, Row } from '../../core/resource';
import type { WorkflowStep } from '../../core/wire';
import { movesAhead } from '../../core/workflow';
import { useApi } from '../api/providers';
import { useSay } from '../i18n/say';
import { ChoiceChip } from '../widgets/marks';
import { LoadFailure, LoadingLines } from '../widgets/Placeholder';

interface Props {
  readonly resource: Resource;
  readonly row: Row;
}

const steps = {
  m: 0,
  p: 0,
  '& .MuiStepLabel-root': { alignItems: 'flex-start', py: 0.5 },
  '& .MuiStepConnector-line': { minHeight: 12 },
  '& b': { mr: 1, fontWeight: 600 },
  '& small': { ml: 1, color: 'text.secondary' },
  '& p': { m: 0, mt: 0.5, fontWeight: 400, whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' },
};

const UNSHOWN: Label = ['（不显示内容）', '(not shown)'];

/** The steps that a row has taken, with who took each and what they answered, then those ahead. */
export function WorkflowSteps({ resource, row }: Props): ReactElement {
  const { api: base, fields, workflow = { field: '', moves: {} } } = resource;
  const say = useSay();
  const api = useApi();
  const path = `${base}/${row.id}/steps`;
  const { data, error, refetch } = useQuery({
    queryKey: [path, row],
    queryFn: ({ signal }) => api.call<WorkflowStep[]>('GET', path, { signal, quiet: true }),
    gcTime: 0,
  });
  if (!data) {
    return error ? <LoadFailure error={error} onRetry={() => void refetch()} /> : <LoadingLines />;
  }
  const field = fields[workflow.field];
  const chip = (state: unknown): ReactElement => (
    <ChoiceChip choice={field?.kind === 'choice' ? findChoice(field.choices, state) : undefined} />
  );
  const ahead = movesAhead(workflow, row[workflow.field]);
  return (
    <Stepper
      orientation="vertical"
      activeStep={data.length}
      aria-label={say(['流程', 'Steps'])}
      sx={steps}
    >
      {data.map(({ id, at, actor, story, state }) => (
        <Step key={id}>
          <StepLabel>
            <b>{say(story.deed.label)}</b>
            {chip(state)}
            <small>
              {say(authorLabel(actor))} · {formatTime(at)}
            </small>
            {story.changes.map(({ label, to }, index) => (
              <p key={index}>
                <Box component="span" sx={{ mr: 1, color: 'text.secondary' }}>
                  {say(label)}
                </Box>
                {say(to ?? UNSHOWN)}
              </p>
            ))}
          </StepLabel>
        </Step>
      ))}
      {ahead.map(({ label }, index) => (
        <Step key={label[1]}>
          <StepLabel>
            <b>{say(label)}</b>
            <small>{say(index === 0 ? ['下一步', 'Next'] : ['之后', 'Later'])}</small>
          </StepLabel>
        </Step>
      ))}
    </Stepper>
  );
}
