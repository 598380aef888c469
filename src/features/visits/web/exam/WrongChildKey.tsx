import type { ReactElement } from 'react';
import { MisplacedExamMenu } from '../cases/misplacedExam';
import { KeyButton } from '../charting/KeyButton';
import type { OpenCaseProps } from './Details';

/** Afterwards the steps to undo are dropped, since they lead back to an exam that is gone. */
export function WrongChildKey({ exam, current }: OpenCaseProps): ReactElement {
  return (
    <MisplacedExamMenu
      row={current.row}
      hasDraft={(id) => id in exam.editor.drafts}
      onDone={(ids) => ids.forEach((id) => exam.discard(id, []))}
      button={(label, onClick) => (
        <KeyButton label={label} aria-haspopup="menu" onClick={onClick} />
      )}
    />
  );
}
