import { useState, type ReactNode } from 'react';
import { today } from '../../../../config/calendar';
import { verbatim } from '../../../../config/label';
import { consents } from '../../../../dental/case';
import { isDate } from '../../../../engine/core/formats';
import { NOT_A_DATE, REQUIRED, type Problems } from '../../../../engine/core/problems';
import { useSay } from '../../../../engine/web/i18n/say';
import { examFields } from '../../../../resources/case';
import type { Case } from '../../calls';
import { ChoiceInput, TextInput } from '../charting/inputs';
import { ProblemList } from '../charting/ProblemList';
import { consentEdits, consentOf, type Exceptions } from './classConsent';
import { QueueNotice } from './QueueNotice';
import { SheetDialog } from './SheetDialog';
import type { Exam } from './useExam';

function problemsOf(day: string | null): Problems {
  if (!day || !isDate(day)) {
    return { consentDate: day ? NOT_A_DATE : REQUIRED };
  }
  return day > today() ? { consentDate: ['不能晚于今天', 'Cannot be after today'] } : {};
}

interface Props {
  readonly exam: Exam;
  readonly rows: readonly Case[];
  readonly onClose: () => void;
}

export function ConsentDialog({ exam, rows, onClose }: Props): ReactNode {
  const say = useSay();
  const [day, setDay] = useState(exam.team.examDate);
  const [exceptions, setExceptions] = useState<Exceptions>({});
  const edits = consentEdits(rows, exceptions, day);
  const problems = problemsOf(day);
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
            value={consentOf(row, exceptions)}
            onChange={(consent) => consent && setExceptions({ ...exceptions, [row.id]: consent })}
          />
        ))}
      </div>
    </SheetDialog>
  );
}
