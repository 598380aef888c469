import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import type { Label, Tone } from '@/config';
import { explainError } from '@/engine/core/wire';
import { useSay } from '@/engine/web/i18n/say';
import { ChoiceChip } from '@/engine/web/widgets/marks';

const OUTCOMES = {
  succeeded: { label: ['成功', 'Succeeded'], tone: 'success' },
  running: { label: ['进行中', 'Running'], tone: 'info' },
  incomplete: { label: ['不完整', 'Incomplete'], tone: 'warning' },
  interrupted: { label: ['已中断', 'Interrupted'], tone: 'warning' },
  failed: { label: ['失败', 'Failed'], tone: 'error' },
  uncopied: { label: ['等待复制', 'Waiting to be copied'], tone: 'info' },
  waiting: { label: ['尚未运行', 'Not run yet'], tone: 'neutral' },
  overdue: { label: ['逾期未运行', 'Overdue'], tone: 'error' },
  working: { label: ['正常', 'Working'], tone: 'success' },
  unusable: { label: ['不可用', 'Unavailable'], tone: 'error' },
} as const satisfies Record<string, { label: Label; tone: Tone }>;

interface OutcomeProps {
  readonly outcome: keyof typeof OUTCOMES;
  readonly reason?: Label;
  /** As the server reported it. */
  readonly error?: string | null;
}

export function Outcome({ outcome, reason, error }: OutcomeProps): ReactElement {
  const say = useSay();
  const cause = error ? explainError(error) : reason;
  return (
    <>
      <ChoiceChip choice={OUTCOMES[outcome]} />
      {cause && (
        <Typography
          component="div"
          variant="caption"
          color="textSecondary"
          sx={{
            mt: 0.5,
            minWidth: '12em',
            whiteSpace: 'normal',
            overflowWrap: 'anywhere',
            summary: { cursor: 'pointer' },
          }}
        >
          {say(cause)}
          {error && (
            <details>
              <summary>{say(['给运维人员的详情', 'Details for the operator'])}</summary>
              <code>{error}</code>
            </details>
          )}
        </Typography>
      )}
    </>
  );
}
