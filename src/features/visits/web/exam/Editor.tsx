import { Alert } from '@mui/material';
import type { ReactNode } from 'react';
import { findChoice } from '@/config';
import { ageOn, consents, isDeclined, isOutOfAge, Verify } from '@/dental/case';
import { teethAwaitingTreatment } from '@/dental/chart';
import { sealedSurfaces, type Teeth } from '@/dental/teeth';
import { isDate } from '@/engine/core/formats';
import { useSay } from '@/engine/web/i18n/say';
import { ChildHeading, StandingMark } from '../charting/childViews';
import { markAtCursor } from '../charting/commands';
import { ProblemList } from '../charting/inputs';
import { KeyButton } from '../charting/KeyButton';
import { MarkedChart, SurfaceInputs } from '../charting/MarkedChart';
import { retained, withReason } from '../charting/marks';
import type { Save } from '../queue/saves';
import { lacksCase } from '../queue/walkIns';
import { treatmentCommands } from './caseCommands';
import { Details, type OpenCaseProps } from './Details';
import { EarlierNotes } from './EarlierNotes';
import { Homeless } from './Homeless';
import { selectableDoctors } from './Recorded';
import { caseStanding } from './RosterPanel';
import { HeldSave } from './saveAlerts';
import { WrongChildKey } from './WrongChildKey';

/** A case's chart, with the keys of its programme and round. */
function ChartPanel({ exam, current }: OpenCaseProps): ReactNode {
  const { values, cursor, context } = current;
  const surfaces = sealedSurfaces(context.first?.[cursor]);
  const last = exam.sheet.lastVisits[current.row.id];
  // Nothing awaits a child whose guardian has said no. It is not stored so, as they may yet agree.
  const shown = (teeth: Teeth | null): Teeth | null =>
    teeth && isDeclined(values)
      ? withReason(teeth, teethAwaitingTreatment(teeth), 'noConsent')
      : teeth;
  return (
    <MarkedChart
      charting={exam}
      state={current}
      commands={treatmentCommands(current)}
      shown={shown}
      pressed={{ F: values.fluorideApplied }}
      last={last}
    >
      {surfaces.length > 1 && (
        <SurfaceInputs
          state={current}
          names={surfaces}
          onChange={(found, name) =>
            exam.apply(markAtCursor(retained(found, name), false)(current))
          }
        />
      )}
    </MarkedChart>
  );
}

function Heading({ exam: { sheet, team, editor }, current }: OpenCaseProps): ReactNode {
  const { row, values } = current;
  const { minAge, maxAge } = sheet.modelType;
  const day =
    [row.examDate, team.examDate].find((one) => one && isDate(one)) ?? sheet.model.startDate;
  const age = ageOn(day, row.birthDate ?? day);
  const range = `${minAge ?? 0}–${maxAge ?? ''}`;
  const consent = findChoice(consents, values.consent);

  return (
    <ChildHeading child={{ ...row, schoolType: sheet.schoolType }} age={[`${age}岁`, `age ${age}`]}>
      <StandingMark standing={caseStanding(current, row.id in editor.drafts)} />
      {consent && consent.value !== 'given' && (
        <StandingMark
          standing={[
            [`知情同意：${consent.label[0]}`, `Consent: ${consent.label[1].toLowerCase()}`],
            'error',
          ]}
        />
      )}
      {isOutOfAge(age, sheet.modelType) && (
        <StandingMark
          standing={[[`年龄不在 ${range} 岁范围内`, `Outside the ages of ${range}`], 'warning']}
        />
      )}
    </ChildHeading>
  );
}

interface Props extends OpenCaseProps {
  /** The page's own buttons, which end with its save. */
  readonly buttons: ReactNode;
  /** Shown above the chart. */
  readonly children?: ReactNode;
}

/** One child's exam. */
export function Editor({ exam, current, buttons, children }: Props): ReactNode {
  const say = useSay();
  const { row, stored, saves } = current;
  const undoesSave = exam.editor.steps.at(-1)?.reversal;
  return (
    <section className="exam-editor" aria-label={say(['当前儿童', 'Current child'])}>
      <Heading exam={exam} current={current} />
      <div className="exam-body">
        <div className="exam-main">
          {lacksCase(saves) && (
            <Homeless saves={saves as [Save, ...Save[]]} doctors={exam.sheet.doctors} />
          )}
          {saves.some(({ hold }) => hold) && !lacksCase(saves) && (
            <HeldSave
              saves={saves}
              stored={stored}
              doctors={selectableDoctors(exam.sheet, stored)}
              form={current.context.form}
              onSave={(choices) => exam.save({ choices })}
              onDiscard={() => exam.discard(row.id, saves)}
            />
          )}
          {row.verify === Verify.rejected && (
            <Alert severity="warning">
              {say([`审核驳回：${row.rejectReason}`, `Rejected at review: ${row.rejectReason}`])}
            </Alert>
          )}
          {children}
          <EarlierNotes exam={exam} current={current} />
          <ChartPanel exam={exam} current={current} />
        </div>
        <Details exam={exam} current={current} />
      </div>
      <div className="exam-footer">
        <ProblemList problems={exam.problems} />
        <div className="exam-toggles">
          <WrongChildKey exam={exam} current={current} />
          <KeyButton
            shortcut="Z"
            label={undoesSave ? ['撤销上次保存', 'Undo last save'] : ['撤销', 'Undo']}
            disabled={exam.editor.steps.length === 0}
            onClick={exam.undo}
          />
          {buttons}
        </div>
      </div>
    </section>
  );
}
