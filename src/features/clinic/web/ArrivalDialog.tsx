import {
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  Typography,
} from '@mui/material';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-admin';
import { call } from '@/dataProvider/client';
import { filledPath } from '@/engine/core/paths';
import type { Row, RowOf, Values } from '@/engine/core/resource';
import type { ApiError } from '@/engine/web/api/ApiError';
import { ActionDialog } from '@/engine/web/form/ActionDialog';
import { useSay } from '@/engine/web/i18n/say';
import type { Settlement } from '@/features/visits/calls';
import { askedIn, ChildQuestion, questionTitle, type Asked } from '@/features/visits/web';
import { appoint } from '@/resources/appoint';

interface Waiting extends Asked {
  readonly child: Values;
  /** The candidate already chosen, whom a transfer would bring. */
  readonly answer?: Settlement;
  /** Goes on with these further values, or without any returns to the form. */
  readonly resume: (more?: Values) => void;
}

/** Checks a child in, asks who they are if that is unsure, and opens their exam. */
export default function ArrivalDialog({
  row,
  onClose,
}: {
  row: Row;
  onClose: () => void;
}): ReactNode {
  const say = useSay();
  const navigate = useNavigate();
  const [waiting, setWaiting] = useState<Waiting>();
  const action = appoint.actions.arrive;
  const settle = async (refusal: ApiError, values: Values): Promise<Values | undefined> => {
    const asked = askedIn(refusal);
    if (!asked) {
      return undefined;
    }
    // A list masks the phone, which a transfer needs.
    const booking = await call<RowOf<typeof appoint>>('GET', `${appoint.api}/${row.id}`);
    const child = { ...values, name: booking.name, guardianPhone: booking.guardianPhone };
    const earlier = asked.question.kind === 'transfer' ? values.match : undefined;
    const answer = (Number(earlier) || earlier || undefined) as Settlement | undefined;
    return new Promise<Values | undefined>((resume) =>
      setWaiting({ ...asked, child, answer, resume }),
    ).finally(() => setWaiting(undefined));
  };
  const onAnswer = (answer: Row): void => {
    const path = action?.opens && filledPath(action.opens, answer);
    if (path) {
      navigate(path);
    }
  };
  return (
    <>
      {action && (
        <ActionDialog
          resource={appoint}
          name="arrive"
          {...{ action, row, settle, onAnswer, onClose }}
        />
      )}
      {waiting && (
        <Dialog open fullWidth onClose={() => waiting.resume()}>
          <DialogTitle>{say(['请确认', 'Please confirm'])}</DialogTitle>
          <DialogContent>
            <Typography sx={{ mb: 2 }}>{say(questionTitle(waiting.question))}</Typography>
            <ChildQuestion
              {...waiting}
              modelId={Number(row.modelId)}
              schoolType={null}
              onAnswer={(match) => waiting.resume({ match: match?.toString() })}
            />
          </DialogContent>
          <DialogActions>
            <Button onClick={() => waiting.resume()}>{say(['返回', 'Back'])}</Button>
          </DialogActions>
        </Dialog>
      )}
    </>
  );
}
