import Alert from '@mui/material/Alert';
import type { ReactNode } from 'react';
import { findChoice } from '../../../../config/enumerations';
import { ageOn, consents, isOutOfAge, Verify } from '../../../../dental/case';
import { isDate } from '../../../../engine/core/formats';
import { useSay } from '../../../../engine/web/i18n/say';
import { ChildHeading } from '../charting/ChildHeading';
import type { Chair } from '../charting/commands';
import { KeyButton } from '../charting/KeyButton';
import type { DentitionProps } from '../charting/MarkedChart';
import { ProblemList } from '../charting/ProblemList';
import { ChartPanel } from './ChartPanel';
import { Details } from './Details';
import { HeldSave } from './HeldSave';
import type { Pupil } from './roll';
import { Standing } from './Standing';
import type { Exam } from './useExam';

interface ChildProps {
  readonly exam: Exam;
  readonly chair: Chair & Pupil;
}

function Heading({ exam: { sheet, team, desk }, chair }: ChildProps): ReactNode {
  const say = useSay();
  const { row, values } = chair;
  const { minAge, maxAge } = sheet.modelType;
  const day =
    [row.examDate, team.examDate].find((one) => one && isDate(one)) ?? sheet.model.startDate;
  const age = ageOn(day, row.birthDate ?? day);
  const range = `${minAge ?? 0}–${maxAge ?? ''}`;
  const consent = findChoice(consents, values.consent);

  return (
    <ChildHeading child={{ ...row, schoolType: sheet.schoolType }} age={[`${age}岁`, `age ${age}`]}>
      <Standing pupil={chair} unsaved={row.id in desk.drafts} />
      {consent && consent.value !== 'given' && (
        <span className="exam-standing" data-tone="error">
          {say([`知情同意：${consent.label[0]}`, `Consent: ${consent.label[1].toLowerCase()}`])}
        </span>
      )}
      {isOutOfAge(age, sheet.modelType) && (
        <span className="exam-standing" data-tone="warning">
          {say([`年龄不在 ${range} 岁范围内`, `Outside the ages of ${range}`])}
        </span>
      )}
    </ChildHeading>
  );
}

interface Props extends ChildProps, DentitionProps {
  /** The page's own buttons, which end with its save. */
  readonly buttons: ReactNode;
  /** Shown above the chart. */
  readonly children?: ReactNode;
}

/** One child's exam. */
export function Editor({
  exam,
  chair,
  dentition,
  onDentition,
  buttons,
  children,
}: Props): ReactNode {
  const say = useSay();
  const { row, stored, saves } = chair;
  const undoesSave = exam.desk.steps.at(-1)?.saved;
  return (
    <section className="exam-editor" aria-label={say(['当前儿童', 'Current child'])}>
      <Heading exam={exam} chair={chair} />
      <div className="exam-body">
        <div className="exam-main">
          {saves.some(({ hold }) => hold) && (
            <HeldSave
              saves={saves}
              stored={stored}
              doctors={exam.sheet.doctors}
              onSave={() => void exam.save(true)}
              onDiscard={() => exam.discard(row.id, saves)}
            />
          )}
          {row.verify === Verify.rejected && (
            <Alert severity="warning">
              {say([`审核驳回：${row.rejectReason}`, `Rejected at review: ${row.rejectReason}`])}
            </Alert>
          )}
          {children}
          <ChartPanel exam={exam} chair={chair} dentition={dentition} onDentition={onDentition} />
        </div>
        <Details exam={exam} chair={chair} />
      </div>
      <div className="exam-footer">
        <ProblemList problems={exam.problems} />
        <div className="exam-toggles">
          <KeyButton
            shortcut="Z"
            label={undoesSave ? ['撤销上次保存', 'Undo last save'] : ['撤销', 'Undo']}
            disabled={exam.desk.steps.length === 0}
            onClick={exam.undo}
          />
          {buttons}
        </div>
      </div>
    </section>
  );
}
