import { useId, type ReactNode } from 'react';
import { useSession } from '@/authProvider/session';
import { absences, consents, contraindications } from '@/dental/case';
import type { PathogenNode } from '@/dental/dictionaries';
import { Programme } from '@/dental/form';
import { declineReasons } from '@/dental/teeth';
import { filesIn, LOCAL_ADDRESS } from '@/engine/core/fileFields';
import type { UploadedFile } from '@/engine/core/wire';
import { useSay } from '@/engine/web/i18n/say';
import FileInput from '@/engine/web/widgets/upload/FileInput';
import { examFields } from '@/resources/case';
import type { Case } from '../../calls';
import { CHOICE_KEYS } from '../charting/commands';
import { ChoiceInput, TextInput, Toggles } from '../charting/inputs';
import { QuestionInputs } from '../charting/QuestionInputs';
import { declined, mayBeAbsent, untreatedReason } from './caseCommands';
import { Recorded } from './Recorded';
import type { OpenCase } from './roster';
import type { Exam } from './useExam';

/** The current child's photos. A child whose photos are still uploading keeps a hidden input. */
function Photos({ exam }: { readonly exam: Exam }): ReactNode {
  const say = useSay();
  const id = useId();
  const { caseId, drafts } = exam.editor;
  const isUploading = (one: number): boolean =>
    filesIn(drafts[one]?.changes.photos).some(({ key }) => key.startsWith(LOCAL_ADDRESS));
  return exam.roster
    .filter(({ row }) => row.id === caseId || isUploading(row.id))
    .map((entry) => {
      const { row } = entry;
      return (
        <div key={row.id} className="exam-field" hidden={row.id !== caseId}>
          <label htmlFor={id + row.id}>
            {say(['照片（需要联网才能上传）', 'Photos (these need the network)'])}
          </label>
          <FileInput
            control={{ id: id + row.id }}
            field={examFields.photos}
            files={filesIn<UploadedFile>(drafts[row.id]?.changes.photos ?? row.photos)}
            onChange={(photos) => exam.type(entry, { photos })}
          />
        </div>
      );
    });
}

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
