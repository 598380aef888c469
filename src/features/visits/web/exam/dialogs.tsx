// The frame of the exam sheet's dialogs, and the one for a whole class's consent.
import { Button, Dialog, DialogActions, DialogContent, DialogTitle } from '@mui/material';
import type { ReactNode } from 'react';
import { joinedBy, today, verbatim, type Label } from '@/config';
import { consents } from '@/dental/case';
import { kindsOf, type Doubt } from '@/dental/doubts';
import { REQUIRED, type Problems } from '@/engine/core/problems';
import { useSay } from '@/engine/web/i18n/say';
import { useKeptState } from '@/engine/web/keptWork';
import { examFields } from '@/resources/case';
import type { Case } from '../../calls';
import { ChoiceInput, ProblemList, TextInput } from '../charting/inputs';
import { KeyButton } from '../charting/KeyButton';
import type { Edit } from '../queue/saves';
import { QueueNotice } from './saveAlerts';
import { confirming, editBetween, examContext, prepare, type Queries } from './saving';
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

/** The answers that were marked in the dialog, by case id. */
type Marked = Readonly<Partial<Record<number, Case['consent']>>>;

interface Recording extends Queries {
  readonly edits: readonly Edit[];
  readonly problems: Problems;
}

/** Holds each answer to the rules that the server will, so that none of them comes back held. */
function recording(exam: Exam, rows: readonly Case[], marked: Marked, day: string): Recording {
  const all = { edits: [] as Edit[], doubts: [] as Doubt[], unplanned: [] as string[] };
  for (const row of rows) {
    const consent = marked[row.id] ?? row.consent;
    if (consent !== row.consent) {
      const changes = { consent, consentDate: consent === 'unknown' ? null : day };
      const context = examContext(exam.sheet, row, today());
      const prepared = prepare(row, changes, exam.team, context);
      const named = (text: Label): Label => joinedBy(['：', ': '], [verbatim(row.name), text]);
      if (prepared.problems) {
        const { consentDate } = prepared.problems;
        const ofChild = Object.entries(prepared.problems).map(
          ([name, text]) => [name, named(text)] as const,
        );
        return { ...all, problems: consentDate ? { consentDate } : Object.fromEntries(ofChild) };
      }
      all.edits.push(confirming(editBetween(row, changes), kindsOf(prepared.doubts)));
      all.doubts.push(...prepared.doubts.map((one) => ({ ...one, message: named(one.message) })));
      all.unplanned.push(...prepared.unplanned);
    }
  }
  return { ...all, problems: {} };
}

interface ConsentDialogProps {
  readonly exam: Exam;
  readonly rows: readonly Case[];
  readonly onClose: () => void;
}

export function ConsentDialog({ exam, rows, onClose }: ConsentDialogProps): ReactNode {
  const say = useSay();
  const [day, setDay] = useKeptState('consent day', exam.team.examDate);
  const [marked, setMarked] = useKeptState<Marked>('consents', {});
  const answerOf = (row: Case): Case['consent'] => marked[row.id] ?? row.consent;
  const count = rows.filter((row) => answerOf(row) !== row.consent).length;
  const unanswered = rows.filter((row) => row.consent === 'unknown' && answerOf(row) === 'unknown');
  const { edits, problems, ...queries } = day
    ? recording(exam, rows, marked, day)
    : { edits: [], doubts: [], unplanned: [], problems: { consentDate: REQUIRED } };
  const agreeRest = (): void =>
    setMarked({ ...marked, ...Object.fromEntries(unanswered.map(({ id }) => [id, 'given'])) });
  return (
    <SheetDialog
      title={['全班知情同意', "The class's consent"]}
      action={[`登记 ${count} 人`, `Record ${count}`]}
      disabled={count === 0 || Object.keys(problems).length > 0}
      onSubmit={() =>
        exam.ask(queries, () => void exam.keep(edits).then((kept) => kept && onClose()))
      }
      onClose={onClose}
    >
      <div>
        {say([
          '下面是已登记的情况。请按收回的同意书逐个点选；没有交回的保持“未收回”。',
          'This is what is on record. Mark each slip that has come back, and leave the rest unknown.',
        ])}
      </div>
      <TextInput label={examFields.consentDate.label} type="date" value={day} onChange={setDay} />
      <ProblemList problems={problems} />
      {exam.storageFailed && <QueueNotice storageFailed />}
      <div className="exam-toggles">
        <KeyButton
          label={[
            `其余 ${unanswered.length} 人均已交回并同意`,
            `The other ${unanswered.length} have all consented`,
          ]}
          disabled={unanswered.length === 0}
          onClick={agreeRest}
        />
      </div>
      <div className="exam-consents">
        {rows.map((row) => (
          <ChoiceInput
            key={row.id}
            label={verbatim(row.name)}
            choices={consents}
            value={answerOf(row)}
            onChange={(consent) => consent && setMarked({ ...marked, [row.id]: consent })}
          />
        ))}
      </div>
    </SheetDialog>
  );
}
