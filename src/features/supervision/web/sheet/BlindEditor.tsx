import type { ReactNode } from 'react';
import { findChoice, type Tone } from '../../../../config/enumerations';
import type { Label } from '../../../../config/label';
import { absences } from '../../../../dental/case';
import { Programme } from '../../../../dental/form';
import { SURFACES } from '../../../../dental/teeth';
import { useSay } from '../../../../engine/web/i18n/say';
import { examFields } from '../../../../resources/case';
import { ChildHeading } from '../../../visits/web/charting/ChildHeading';
import { CHOICE_KEYS, marking } from '../../../visits/web/charting/commands';
import { ChoiceInput } from '../../../visits/web/charting/inputs';
import { KeyButton } from '../../../visits/web/charting/KeyButton';
import { MarkedChart, type DentitionProps } from '../../../visits/web/charting/MarkedChart';
import { ProblemList } from '../../../visits/web/charting/ProblemList';
import { StandingMark } from '../../../visits/web/charting/StandingMark';
import { SurfaceInputs } from '../../../visits/web/charting/SurfaceInputs';
import { blindCommands, isBySurface, seenOn, type Seat } from './blindCommands';
import type { Pupil, Reexamining } from './useReexamination';

export function standingOf({ values, unsaved }: Pupil): [Label, Tone] {
  if (unsaved) {
    return [['未保存', 'Unsaved'], 'info'];
  }
  return values.teeth
    ? [['已复核', 'Done'], 'success']
    : [findChoice(absences, values.absence)?.label ?? ['未复核', 'To examine'], 'neutral'];
}

const HOW: Label = [
  '按现在所见记录。原始结果在提交之后才会显示。',
  'Record what you see now. The original findings are shown once you submit.',
];

const SEALANT: Label = [
  '不会提示哪些牙封闭过：见到封闭剂就记完好或部分脱落，没见到就只记牙的状况。封闭过而没见到封闭剂的牙，提交后按全部脱落计。既有龋又有封闭剂的牙，在同一颗牙上先后按两个键。',
  'You are not told which teeth were sealed. Mark any sealant as intact or partly lost, and otherwise give just the finding; a sealed tooth with none then counts as lost. For caries with sealant, give the tooth both marks.',
];

interface Props extends DentitionProps {
  readonly work: Reexamining;
  readonly seat: Seat & Pupil;
  /** The sheet's own buttons, which end with its save. */
  readonly buttons: ReactNode;
}

/** One child's re-examination. */
export function BlindEditor({ work, seat, buttons, ...dentition }: Props): ReactNode {
  const say = useSay();
  const { row, values, cursor } = seat;

  return (
    <section className="exam-editor" aria-label={say(['当前儿童', 'Current child'])}>
      <ChildHeading child={row} age={[`${row.birthDate} 出生`, `born ${row.birthDate}`]}>
        <StandingMark standing={standingOf(seat)} />
      </ChildHeading>
      <div className="exam-body">
        <div className="exam-main">
          <MarkedChart
            charting={work}
            chair={seat}
            commands={blindCommands(row.form)}
            {...dentition}
          />
        </div>
        <div className="exam-fields exam-details">
          {!values.teeth && (
            <ChoiceInput
              label={examFields.absence.label}
              shortcut={CHOICE_KEYS.absence}
              choices={absences}
              value={values.absence}
              onChange={(absence) => work.apply({ changes: { absence } })}
            />
          )}
          {isBySurface(cursor, row.form) && (
            <SurfaceInputs
              chair={seat}
              names={SURFACES}
              onChange={(found, name) => work.apply(marking(seenOn(name, found), false)(seat))}
            />
          )}
          <h3>{say(['盲法复核', 'A blind re-examination'])}</h3>
          <small>{say(HOW)}</small>
          {row.form.programme === Programme.sealant && <small>{say(SEALANT)}</small>}
        </div>
      </div>
      <div className="exam-footer">
        <ProblemList problems={work.problem ? { teeth: work.problem } : {}} />
        <div className="exam-toggles">
          <KeyButton
            shortcut="Z"
            label={['撤销', 'Undo']}
            disabled={!work.mayUndo}
            onClick={work.undo}
          />
          {buttons}
        </div>
      </div>
    </section>
  );
}
