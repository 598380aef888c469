import { Box, Button, Dialog, DialogActions, DialogContent, DialogTitle } from '@mui/material';
import type { ReactElement } from 'react';
import type { Action } from '../../core/actions';
import type { Row } from '../../core/resource';
import { useSay } from '../i18n/say';
import { cellOf, FieldValue } from '../kinds';
import { CopyText } from '../widgets/CopyText';

interface OutcomeDialogProps {
  readonly action: Action;
  readonly answer: Row;
  readonly onClose: () => void;
}

const answerList = {
  m: 0,
  '& dt': { typography: 'body2', color: 'text.secondary', mb: 0.5 },
  '& dd': { m: 0, mb: 2, fontSize: 18, overflowWrap: 'anywhere' },
};

/** What an action `shows` of its answer. */
export default function OutcomeDialog({
  action,
  answer,
  onClose,
}: OutcomeDialogProps): ReactElement {
  const say = useSay();
  const [zh, en] = action.label;
  return (
    <Dialog open fullWidth maxWidth="xs" onClose={onClose}>
      <DialogTitle>{say([`${zh}成功`, `${en}: done`])}</DialogTitle>
      <DialogContent>
        <Box component="dl" sx={answerList}>
          {Object.entries(action.shows ?? {}).map(([name, field]) => (
            <div key={name}>
              <dt>{say(field.label)}</dt>
              <dd>
                {field.kind === 'text' && field.format === 'code' ? (
                  <CopyText text={String(answer[name])} />
                ) : (
                  <FieldValue cell={cellOf(answer, name, field)} />
                )}
              </dd>
            </div>
          ))}
        </Box>
      </DialogContent>
      <DialogActions>
        <Button variant="outlined" onClick={onClose}>
          {say(['关闭', 'Close'])}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
