// The frame of the exam sheet's dialogs, and the one for a whole class's consent.
import { Button, Dialog, DialogActions, DialogContent, DialogTitle } from '@mui/material';
import { useState, type ReactNode } from 'react';
import { today, verbatim, type Label } from '@/config';
import { consents } from '@/dental/case';
import { isDate } from '@/engine/core/formats';
import { NOT_A_DATE, REQUIRED, type Problems } from '@/engine/core/problems';
import { useSay } from '@/engine/web/i18n/say';
import { examFields } from '@/resources/case';
import type { Case } from '../../calls';
import { ChoiceInput, ProblemList, TextInput } from '../charting/inputs';
import type { Edit } from '../queue/saves';
import { QueueNotice } from './saveAlerts';
import { editBetween } from './saving';
import type { Exam } from './useExam';

interface SheetDialogProps {
  readonly title: Label;
  readonly action: Label;
  readonly disabled: boolean;
  readonly onSubmit: () => void;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** A form over the sheet. A stray tap beside it does not close it. */
export function SheetDialog(props: SheetDialogProps): ReactNode {
  const { title, action, disabled, onSubmit, onClose, children } = props;
  const say = useSay();
  return (
    <Dialog
      open
      fullWidth
      disableRestoreFocus
      onClose={(_, why) => why === 'escapeKeyDown' && onClose()}
    >
      <DialogTitle>{say(title)}</DialogTitle>
      <DialogContent className="exam-fields exam-dialog">{children}</DialogContent>
      <DialogActions>
        <Button onClick={onClose}>{say(['取消', 'Cancel'])}</Button>
        <Button variant="contained" disabled={disabled} onClick={onSubmit}>
          {say(action)}
        </Button>
      </DialogActions>
    </Dialog>
  );
}

/** The answers that differ from the class's, by case id. */
type Exceptions = Readonly<Partial<Record<number, Case['consent']>>>;

/** Only a child with no answer yet is taken to have consent: a refusal or withdrawal stands. */
function consentToRecord(row: Case, exceptions: Exceptions): Case['consent'] {
  return exceptions[row.id] ?? (row.consent === 'unknown' ? 'given' : row.consent);
}

function consentEdits(rows: readonly Case[], exceptions: Exceptions, day: string | null): Edit[] {
  return rows.flatMap((row) => {
    const consent = consentToRecord(row, exceptions);
    const consentDate = consent === 'unknown' ? null : day;
    return consent === row.consent ? [] : editBetween(row, { consent, consentDate });
  });
}

function checkConsentDate(day: string | null): Problems {
  if (!day || !isDate(day)) {
    return { consentDate: day ? NOT_A_DATE : REQUIRED };
  }
  return day > today() ? { consentDate: ['不能晚于今天', 'Cannot be after today'] } : {};
}

interface ConsentDialogProps {
  readonly exam: Exam;
  readonly rows: readonly Case[];
  readonly onClose: () => void;
}

export function ConsentDialog({ exam, rows, onClose }: ConsentDialogProps): ReactNode {
  const say = useSay();
  const [day, setDay] = useState(exam.team.examDate);
  const [exceptions, setExceptions] = useState<Exceptions>({});
  const edits = consentEdits(rows, exceptions, day);
  const problems = checkConsentDate(day);
  return (
    <SheetDialog
      title={['全班知情同意', "The class's consent"]}
      action={[`登记 ${edits.length} 人`, `Record ${edits.length}`]}
      disabled={edits.length === 0 || 'consentDate' in problems}
      onSubmit={() => void exam.keep(edits).then((kept) => kept && onClose())}
      onClose={onClose}
    >
      <div>
        {say([
          '尚未登记的儿童将记为“同意”，请点出例外。已登记的不同意和撤回保持不变。',
          'Children with no answer yet will be recorded as consenting: mark the exceptions. Refusals and withdrawals stay as they are.',
        ])}
      </div>
      <TextInput label={examFields.consentDate.label} type="date" value={day} onChange={setDay} />
      <ProblemList problems={problems} />
      {exam.storageFailed && <QueueNotice storageFailed />}
      <div className="exam-consents">
        {rows.map((row) => (
          <ChoiceInput
            key={row.id}
            label={verbatim(row.name)}
            choices={consents}
            value={consentToRecord(row, exceptions)}
            onChange={(consent) => consent && setExceptions({ ...exceptions, [row.id]: consent })}
          />
        ))}
      </div>
    </SheetDialog>
  );
}
