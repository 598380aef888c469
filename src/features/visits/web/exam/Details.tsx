import type { ReactNode } from 'react';
import { useSession } from '../../../../authProvider/session';
import { absences, consents, contraindications } from '../../../../dental/case';
import type { PathogenNode } from '../../../../dental/dictionaries';
import { Programme } from '../../../../dental/form';
import { declineReasons } from '../../../../dental/teeth';
import type { Option } from '../../../../engine/core/wire/answer';
import { useSay } from '../../../../engine/web/i18n/say';
import { examFields } from '../../../../resources/case';
import type { Case } from '../../calls';
import { CHOICE_KEYS, type Chair } from '../charting/commands';
import { ChoiceInput, TextInput } from '../charting/inputs';
import { QuestionInputs } from '../charting/QuestionInputs';
import { toggled, Toggles } from '../charting/Toggles';
import { declined, mayBeAbsent, reasonOf } from './caseCommands';
import { Photos } from './Photos';
import type { Pupil } from './roll';
import { TeamInputs } from './TeamInputs';
import type { Exam } from './useExam';

export function leavesOf(nodes: readonly PathogenNode[]): PathogenNode[] {
  return nodes.flatMap((node) => (node.children.length > 0 ? leavesOf(node.children) : [node]));
}

/** The model's doctors, and whoever the case names who has left the model since. */
function doctorsOf(doctors: readonly Option[], stored: Case): Option[] {
  const named = (['examinerId', 'operatorId'] as const).flatMap((field) => {
    const id = stored[field];
    return id ? [{ id, name: String(stored.names[field]) }] : [];
  });
  return [...new Map([...named, ...doctors].map((doctor) => [doctor.id, doctor])).values()];
}

interface Props {
  readonly exam: Exam;
  readonly chair: Chair & Pupil;
}

/** All that an exam records besides the teeth. */
export function Details({ exam, chair }: Props): ReactNode {
  const say = useSay();
  const pathogens = leavesOf(useSession().dictionaries.pathogens);
  const { values, row, context } = chair;
  const reason = reasonOf(chair);
  const set = (changes: Partial<Case>): void => exam.apply({ changes });
  return (
    <div className="exam-fields exam-details">
      <ChoiceInput
        label={examFields.consent.label}
        shortcut={values.consent === 'unknown' ? CHOICE_KEYS.consent : undefined}
        choices={consents}
        value={values.consent}
        onChange={(consent) =>
          consent && set({ consent, consentDate: consent === row.consent ? row.consentDate : null })
        }
      />
      {mayBeAbsent(values) && (
        <ChoiceInput
          label={examFields.absence.label}
          shortcut={CHOICE_KEYS.absence}
          choices={absences}
          value={values.absence}
          onChange={(absence) => set({ absence })}
        />
      )}
      {context.form.programme === Programme.fluoride && (
        <Toggles
          label={say(examFields.contraindications.label)}
          options={contraindications.map(({ value, label }) => ({ value, text: say(label) }))}
          chosen={values.contraindications}
          onToggle={(one, on) =>
            set({ contraindications: toggled(values.contraindications, one, on) })
          }
        />
      )}
      {reason !== undefined && (
        <ChoiceInput
          label={['未操作原因', 'Why not treated']}
          shortcut={CHOICE_KEYS.reason}
          choices={declineReasons}
          value={reason}
          onChange={(chosen) => exam.apply(declined(chair, chosen))}
        />
      )}
      {context.form.questions.length > 0 && (
        <QuestionInputs
          key={row.id}
          questions={context.form.questions}
          answers={values.answers}
          onChange={(answers) => exam.type(chair, { answers })}
        />
      )}
      {pathogens.length > 0 && (
        <Toggles
          label={say(examFields.pathogenIds.label)}
          options={pathogens.map(({ id, name }) => ({ value: id, text: name }))}
          chosen={values.pathogenIds}
          onToggle={(id, on) => set({ pathogenIds: toggled(values.pathogenIds, id, on) })}
        />
      )}
      <TextInput
        label={examFields.note.label}
        value={values.note}
        onChange={(note) => exam.type(chair, { note })}
      />
      <Photos exam={exam} />
      {(row.examDate || row.consentDate) && <h3>{say(['本个案的记录', 'As this case has it'])}</h3>}
      {row.consentDate && (
        <TextInput
          label={examFields.consentDate.label}
          type="date"
          value={values.consentDate}
          onChange={(consentDate) => exam.type(chair, { consentDate })}
        />
      )}
      {row.examDate && (
        <TeamInputs
          team={values}
          doctors={doctorsOf(exam.sheet.doctors, chair.stored)}
          treatment={row.treatmentDate !== null}
          fluoride={row.fluorideApplied}
          onChange={(changes) => exam.type(chair, changes)}
        />
      )}
    </div>
  );
}
