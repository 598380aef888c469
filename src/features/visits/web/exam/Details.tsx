import { createElement, use, type ReactNode } from 'react';
import { useSession } from '@/authProvider/session';
import { absences, consents, contraindications } from '@/dental/case';
import type { PathogenNode } from '@/dental/dictionaries';
import { Programme } from '@/dental/form';
import { declineReasons } from '@/dental/teeth';
import { useSay } from '@/engine/web/i18n/say';
import { examFields } from '@/resources/case';
import type { Case } from '../../calls';
import { CHOICE_KEYS } from '../charting/commands';
import { ChoiceInput, TextInput, Toggles } from '../charting/inputs';
import { QuestionInputs } from '../charting/QuestionInputs';
import { declined, mayBeAbsent, untreatedReason } from './caseCommands';
import { ConsentSlot } from './consentSlot';
import { Photos } from './Photos';
import { Recorded } from './Recorded';
import type { OpenCase } from './roster';
import type { Exam } from './useExam';

export function pathogenLeaves(nodes: readonly PathogenNode[]): PathogenNode[] {
  return nodes.flatMap((node) =>
    node.children.length > 0 ? pathogenLeaves(node.children) : [node],
  );
}

export interface OpenCaseProps {
  readonly exam: Exam;
  readonly current: OpenCase;
}

/** All that an exam records besides the teeth. */
export function Details({ exam, current }: OpenCaseProps): ReactNode {
  const say = useSay();
  const pathogens = pathogenLeaves(useSession().dictionaries.pathogens);
  const { values, row, context } = current;
  const reason = untreatedReason(current);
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
      {createElement(use(ConsentSlot), { exam, current })}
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
          onChange={(chosen) => set({ contraindications: chosen })}
        />
      )}
      {reason !== undefined && (
        <ChoiceInput
          label={['未操作原因', 'Why not treated']}
          shortcut={CHOICE_KEYS.reason}
          choices={declineReasons}
          value={reason}
          onChange={(chosen) => exam.apply(declined(current, chosen))}
        />
      )}
      {context.form.questions.length > 0 && (
        <QuestionInputs
          key={row.id}
          questions={context.form.questions}
          answers={values.answers}
          onChange={(answers) => exam.type(current, { answers })}
        />
      )}
      {pathogens.length > 0 && (
        <Toggles
          label={say(examFields.pathogenIds.label)}
          options={pathogens.map(({ id, name }) => ({ value: id, text: name }))}
          chosen={values.pathogenIds}
          onChange={(pathogenIds) => set({ pathogenIds })}
        />
      )}
      <TextInput
        label={examFields.note.label}
        value={values.note}
        onChange={(note) => exam.type(current, { note })}
      />
      <Photos exam={exam} />
      {(row.examDate || row.consentDate) && <h3>{say(['本个案的记录', 'As this case has it'])}</h3>}
      {row.consentDate && (
        <TextInput
          label={examFields.consentDate.label}
          type="date"
          value={values.consentDate}
          onChange={(consentDate) => exam.type(current, { consentDate })}
        />
      )}
      {row.examDate && <Recorded key={`recorded ${row.id}`} exam={exam} current={current} />}
    </div>
  );
}
