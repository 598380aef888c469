// The team: who examines and treats, on which day, and with what.
import { Alert } from '@mui/material';
import { useState, type ReactNode } from 'react';
import { useSession } from '@/authProvider/session';
import { fluorideMethods, today } from '@/config';
import { Programme } from '@/dental/form';
import { SITTING_FIELDS } from '@/dental/case';
import type { Option } from '@/engine/core/wire';
import { readStored, writeStored } from '@/engine/web/browser/storage';
import { useSay } from '@/engine/web/i18n/say';
import { useKeptState } from '@/engine/web/keptWork';
import { NoneYet } from '@/engine/web/widgets/NoneYet';
import { examFields } from '@/resources/case';
import { doctor } from '@/resources/doctor';
import type { Sheet } from '../../calls';
import { SelectInput, TextInput, toOptions, type InputProps } from '../charting/inputs';
import { KeyButton } from '../charting/KeyButton';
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
  const [kept, setKept] = useKeptState('team', () => readStored(key) as Remembered | undefined);
  const day = today();
  const modelDoctorId = (id: number | null | undefined): number | null =>
    doctors.find((one) => one.id === (id ?? user.id))?.id ?? null;
  const dates = kept?.setOn === day ? kept : { examDate: day, treatmentDate: day };
  const team: Team = {
    examinerId: modelDoctorId(kept?.examinerId),
    operatorId: modelDoctorId(kept?.operatorId),
    examDate: dates.examDate,
    treatmentDate: dates.treatmentDate,
    material: kept?.material ?? null,
    batch: kept?.batch ?? null,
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
  /** The inputs to show, in order. */
  readonly names: readonly (keyof Team)[];
  readonly team: Partial<Team>;
  readonly doctors: readonly Option[];
  readonly onChange: (changes: Partial<Team>) => void;
}

export const EXAMINING = ['examinerId', 'examDate'] as const;
export const APPLYING = [...SITTING_FIELDS, 'fluorideMethod'] as const;

/** Edits a team: the sheet's, or part of the one stored on a case. */
export function TeamInputs({ names, team, doctors, onChange }: TeamInputsProps): ReactNode {
  const say = useSay();
  const bound = <Value,>(name: keyof Team): InputProps<Value> => ({
    label: examFields[name].label,
    value: (team[name] ?? null) as Value | null,
    onChange: (value) => onChange({ [name]: value }),
  });
  const input = (name: keyof Team): ReactNode => {
    const { kind } = examFields[name];
    if (kind === 'date' || kind === 'text') {
      const type = kind === 'date' ? kind : undefined;
      return <TextInput key={name} {...bound<string>(name)} type={type} />;
    }
    const options = kind === 'reference' ? doctors : toOptions(fluorideMethods, say);
    return <SelectInput key={name} {...bound<number>(name)} options={options} />;
  };
  const lacksDoctors =
    doctors.length === 0 && names.some((name) => examFields[name].kind === 'reference');
  return (
    <>
      <div className="exam-inputs">{names.map(input)}</div>
      {lacksDoctors && (
        <Alert severity="warning">
          <NoneYet target={doctor.name} />
        </Alert>
      )}
    </>
  );
}

/** Where the screen is too low for its inputs, the team is summed up on a button that shows them. */
export function SheetTeamInputs({ exam }: { readonly exam: Exam }): ReactNode {
  const { doctors, form } = exam.sheet;
  const { examinerId, operatorId, examDate, treatmentDate, material, batch } = exam.team;
  const [opened, setOpened] = useState(!examinerId || !operatorId);
  const names = [examinerId, operatorId].map((id) => doctors.find((one) => one.id === id)?.name);
  const summary = [...new Set([...names, examDate, treatmentDate, material, batch])]
    .filter(Boolean)
    .join(' · ');
  return (
    <>
      <KeyButton
        className="exam-toggle exam-team-summary"
        label={[`医生与材料：${summary}`, `Team: ${summary}`]}
        aria-expanded={opened}
        onClick={() => setOpened(!opened)}
      />
      <TeamInputs
        names={[
          ...EXAMINING,
          ...(form.programme === Programme.fluoride ? APPLYING : SITTING_FIELDS),
        ]}
        team={exam.team}
        doctors={doctors}
        onChange={exam.setTeam}
      />
    </>
  );
}
