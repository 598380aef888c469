import { Alert, Box, Button, LinearProgress, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Toolbar } from 'react-admin';
import { joinedBy, type Label } from '@/config';
import { useSay } from '../i18n/say';
import { useUnsavedWork } from '../useTab';
import type { Run } from './useBulkRun';

export function tally([zh, en]: Label, { rows, taken, refused, going, error }: Run): Label {
  const [done, left] = [taken - refused.length, going ? 0 : rows.length - taken];
  const parts: (Label | false)[] = [
    [`已${zh} ${done} 条`, `${en}: ${done} done`],
    refused.length > 0 && [`${refused.length} 条未能${zh}`, `${refused.length} refused`],
    // A batch whose answer was lost may have been carried out.
    left > 0 &&
      (error && !error.isRefusal
        ? [`其余 ${left} 条结果未确认`, `${left} unconfirmed`]
        : [`${left} 条尚未${zh}`, `${left} left`]),
  ];
  return joinedBy(
    ['，', ', '],
    parts.filter((part) => part !== false),
  );
}

interface RunViewProps {
  readonly label: Label;
  readonly run: Run;
  readonly onStop: () => void;
  readonly onResume: () => void;
  readonly onClose: () => void;
}

/** A bulk action's progress, and then its outcome. */
export function RunView({ label, run, onStop, onResume, onClose }: RunViewProps): ReactElement {
  const say = useSay();
  const { rows, taken, refused, going, error } = run;
  useUnsavedWork(going);
  return (
    <>
      <Box sx={{ display: 'grid', gap: 2, p: 3, overflowWrap: 'anywhere' }}>
        <Typography role="status">{say(tally(label, run))}</Typography>
        <Box sx={{ display: 'flex', alignItems: 'center', gap: 2, typography: 'body2' }}>
          <LinearProgress
            variant="determinate"
            value={(taken / rows.length) * 100}
            aria-label={say(['进度', 'Progress'])}
            sx={{ flex: 1, height: 6, borderRadius: 3 }}
          />
          {taken} / {rows.length}
        </Box>
        {error && <Alert severity="error">{error.message}</Alert>}
        {refused.length > 0 && (
          <Alert severity="warning">
            <Box component="ul" sx={{ m: 0, pl: 2 }}>
              {refused.map(({ id, name, reason }) => (
                <li key={id}>
                  {name && !reason.includes(name) && name + say(['：', ': '])}
                  {reason}
                </li>
              ))}
            </Box>
          </Alert>
        )}
      </Box>
      <Toolbar>
        <Button variant="outlined" onClick={going ? onStop : onClose}>
          {say(going ? ['停止', 'Stop'] : ['关闭', 'Close'])}
        </Button>
        {!going && taken < rows.length && (
          <Button variant="contained" onClick={onResume}>
            {say(error ? ['重试', 'Try again'] : ['继续', 'Go on'])}
          </Button>
        )}
      </Toolbar>
    </>
  );
}
