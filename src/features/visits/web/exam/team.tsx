// The team: who examines and treats, and on which day.
import { useState, type ReactNode } from 'react';
import { useSession } from '@/authProvider/session';
import { fluorideMethods, today } from '@/config';
import { Programme } from '@/dental/form';
import type { Option } from '@/engine/core/wire';
import { readStored, writeStored } from '@/engine/web/browser/storage';
import { useSay } from '@/engine/web/i18n/say';
import { examFields } from '@/resources/case';
import type { Sheet } from '../../calls';
import { SelectInput, TextInput, toOptions, type InputProps } from '../charting/inputs';
import type { Team } from './saving';
import type { Exam } from './useExam';

const VARNISH = 1;

interface Remembered extends Team {
  readonly setOn: string;
}

/** The team of this model, as it was last set. Dates hold for the day on which they were set. */
export function useTeam({ model, doctors }: Sheet): [Team, (changes: Partial<Team>) => void] {
  const { user } = useSession();
  const key = `user:team-${model.id}` as const;
  const [kept, setKept] = useState(() => readStored(key) as Remembered | undefined);
  const day = today();
  const modelDoctorId = (id: number | null | undefined): number | null =>
    doctors.find((doctor) => doctor.id === (id ?? user.id))?.id ?? null;
  const dates = kept?.setOn === day ? kept : { examDate: day, treatmentDate: day };
  const team: Team = {
    examinerId: modelDoctorId(kept?.examinerId),
    operatorId: modelDoctorId(kept?.operatorId),
    examDate: dates.examDate,
    treatmentDate: dates.treatmentDate,
    fluorideMethod: kept?.fluorideMethod ?? VARNISH,
  };
  const change = (changes: Partial<Team>): void => {
    const next = { ...team, ...changes, setOn: day };
    setKept(next);
    writeStored(key, next);
  };
  return [team, change];
}

interface TeamInputsProps {
  readonly team: Team;
  readonly doctors: readonly Option[];
  readonly treatment: boolean;
  readonly fluoride: boolean;
  readonly onChange: (changes: Partial<Team>) => void;
}

/** Edits a team: the sheet's, or the one stored on a case. */
export function TeamInputs(props: TeamInputsProps): ReactNode {
  const { team, doctors, treatment, fluoride, onChange } = props;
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
        <SelectInput {...bound('fluorideMethod')} options={toOptions(fluorideMethods, say)} />
      )}
    </div>
  );
}

export function SheetTeamInputs({ exam }: { readonly exam: Exam }): ReactNode {
  const { doctors, form } = exam.sheet;
  return (
    <TeamInputs
      team={exam.team}
      doctors={doctors}
      treatment
      fluoride={form.programme === Programme.fluoride}
      onChange={exam.setTeam}
    />
  );
}
