import { useNavigate } from 'ra-core';
import type { ReactNode } from 'react';
import { filledPath } from '../../../engine/core/paths';
import type { Row } from '../../../engine/core/resource';
import { ActionDialog } from '../../../engine/web/form/ActionDialog';
import { appoint } from '../../../resources/appoint';

interface ArrivalDialogProps {
  readonly row: Row;
  readonly onClose: () => void;
}

/** Checks a child in, and opens the exam if the booking is for one. */
export default function ArrivalDialog({ row, onClose }: ArrivalDialogProps): ReactNode {
  const navigate = useNavigate();
  const action = appoint.actions.arrive;
  const openExam = (answer: Row): void => {
    const path = action?.opens && filledPath(action.opens, answer);
    if (path) {
      navigate(path);
    }
  };
  return (
    action && (
      <ActionDialog
        resource={appoint}
        name="arrive"
        {...{ action, row, onClose }}
        onAnswer={openExam}
      />
    )
  );
}
