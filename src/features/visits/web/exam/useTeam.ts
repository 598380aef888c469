import { useState } from 'react';
import { useSession } from '../../../../authProvider/session';
import { today } from '../../../../config/calendar';
import { readStored, writeStored } from '../../../../engine/web/browser/storage';
import type { Sheet } from '../../calls';
import type { Team } from './saving';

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
  const doctorOf = (id: number | null | undefined): number | null =>
    doctors.find((doctor) => doctor.id === (id ?? user.id))?.id ?? null;
  const dates = kept?.setOn === day ? kept : { examDate: day, treatmentDate: day };
  const team: Team = {
    examinerId: doctorOf(kept?.examinerId),
    operatorId: doctorOf(kept?.operatorId),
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
