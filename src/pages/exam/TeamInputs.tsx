import type { ReactNode } from 'react';
import { fluorideMethods } from '../../config/enumerations';
import { useSay } from '../../i18n/say';
import type { Option } from '../../protocol/answer';
import { examFields } from '../../resources/caseFields';
import { optionsOf, SelectInput, TextInput, type InputProps } from './inputs';
import type { Team } from './saving';

interface Props {
  readonly team: Team;
  readonly doctors: readonly Option[];
  readonly treatment: boolean;
  readonly fluoride: boolean;
  readonly onChange: (changes: Partial<Team>) => void;
}

/** Who examines and treats, and when: for the whole sheet, or as one case has it. */
export function TeamInputs({ team, doctors, treatment, fluoride, onChange }: Props): ReactNode {
  const say = useSay();
  const bound = <Value,>(name: keyof Team): InputProps<Value> => ({
    label: examFields[name].label,
    value: team[name] as Value | null,
    onChange: (value) => onChange({ [name]: value }),
  });
  return (
    <div className="exam-inputs">
      <SelectInput {...bound<number>('examinerId')} options={doctors} />
      <TextInput {...bound<string>('examDate')} type="date" />
      {treatment && <SelectInput {...bound<number>('operatorId')} options={doctors} />}
      {treatment && <TextInput {...bound<string>('treatmentDate')} type="date" />}
      {fluoride && (
        <SelectInput
          {...bound<number>('fluorideMethod')}
          options={optionsOf(fluorideMethods, say)}
        />
      )}
    </div>
  );
}
