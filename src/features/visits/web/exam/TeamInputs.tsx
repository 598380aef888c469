import type { ReactNode } from 'react';
import { fluorideMethods } from '../../../../config/enumerations';
import type { Option } from '../../../../engine/core/wire/answer';
import { useSay } from '../../../../engine/web/i18n/say';
import { examFields } from '../../../../resources/case';
import { optionsOf, SelectInput, TextInput, type InputProps } from '../charting/inputs';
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
  const bound = <Name extends keyof Team>(name: Name): InputProps<NonNullable<Team[Name]>> => ({
    label: examFields[name].label,
    value: team[name] ?? null,
    onChange: (value) => onChange({ [name]: value }),
  });
  return (
    <div className="exam-inputs">
      <SelectInput {...bound('examinerId')} options={doctors} />
      <TextInput {...bound('examDate')} type="date" />
      {treatment && <SelectInput {...bound('operatorId')} options={doctors} />}
      {treatment && <TextInput {...bound('treatmentDate')} type="date" />}
      {fluoride && (
        <SelectInput {...bound('fluorideMethod')} options={optionsOf(fluorideMethods, say)} />
      )}
    </div>
  );
}
