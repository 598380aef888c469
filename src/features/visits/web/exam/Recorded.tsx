// Who examined and treated the child, and when, as the case has it. Each part can be corrected.
import { useState, type ReactNode } from 'react';
import { joinWithCommas, verbatim, type Label } from '@/config';
import { fromStamp, SITTING_FIELDS } from '@/dental/case';
import { overlap, toStamp } from '@/dental/sittings';
import { sittingsIn, type Sitting } from '@/dental/teeth';
import { operatorName, SECOND_SURFACE } from '@/dental/treatments';
import type { Option } from '@/engine/core/wire';
import { useSay, type Say } from '@/engine/web/i18n/say';
import type { Case, Sheet } from '../../calls';
import { KeyButton } from '../charting/KeyButton';
import type { OpenCase } from './roster';
import type { Team } from './saving';
import { APPLYING, EXAMINING, TeamInputs } from './team';
import type { Exam } from './useExam';

export const SITTINGS: Label = ['操作记录', 'Sittings'];

export function sittingInWords(sitting: Sitting, doctors: readonly Option[], say: Say): string {
  const { teeth, operatorId, treatedOn, material, batch } = sitting;
  const [zh, en] = joinWithCommas(teeth.map((number) => verbatim(String(number))));
  return [
    treatedOn,
    doctors.find(({ id }) => id === operatorId)?.name,
    teeth.length > 0 && say([`${zh} 牙`, `teeth ${en}`]),
    sitting.surface && say(SECOND_SURFACE),
    material,
    batch && say([`批号 ${batch}`, `batch ${batch}`]),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** The model's doctors, plus any doctor named on the case who has since left the model. */
export function selectableDoctors({ doctors }: Sheet, stored: Case): Option[] {
  const named = (['examinerId', 'operatorId'] as const).flatMap((field) => {
    const id = stored[field];
    return id ? [{ id, name: String(stored.names[field]) }] : [];
  });
  const stamped = stored.sittingOperatorIds.map((id) => ({
    id,
    name: operatorName(stored, id) ?? '',
  }));
  const all = [...named, ...stamped, ...doctors];
  return [...new Map(all.map((doctor) => [doctor.id, doctor])).values()];
}

interface SittingLineProps {
  readonly words: string;
  /** It was another hospital's work, before a transfer. */
  readonly locked: boolean;
  /** The draft holds a correction of it. */
  readonly changed: boolean;
  /** The inputs that correct it. */
  readonly children: ReactNode;
}

function SittingLine({ words, locked, changed, children }: SittingLineProps): ReactNode {
  const say = useSay();
  const [opened, setOpened] = useState(false);
  return (
    <div className="exam-sitting" role="group" aria-label={words}>
      <span>{words}</span>
      {locked ? (
        <small>{say(['转入前', 'Before the transfer'])}</small>
      ) : (
        <KeyButton
          label={['更正', 'Correct']}
          aria-expanded={opened || changed}
          disabled={changed}
          onClick={() => setOpened(!opened)}
        />
      )}
      {(opened || changed) && children}
    </div>
  );
}

interface Props {
  readonly exam: Exam;
  readonly current: OpenCase;
}

export function Recorded({ exam, current }: Props): ReactNode {
  const say = useSay();
  const { row, values, stored } = current;
  const doctors = selectableDoctors(exam.sheet, stored);
  const drafted = exam.editor.drafts[row.id]?.changes ?? {};
  const isForeign = (id: number | null | undefined): boolean =>
    exam.sheet.foreignModelIds.includes(id ?? 0);
  const type = (changes: Partial<Team>): void => exam.type(current, changes);

  const line = (sitting: Sitting): ReactNode => {
    const overlaps = (other: Sitting): boolean => overlap(other, sitting);
    const correction = drafted.sittings?.find(overlaps);
    const team = fromStamp(correction ?? sitting);
    const correct = (changes: Partial<Team>): void => {
      const others = drafted.sittings?.filter((one) => !overlaps(one)) ?? [];
      const corrected = {
        ...toStamp({ ...team, ...changes }),
        teeth: sitting.teeth,
        surface: sitting.surface,
      };
      exam.type(current, { sittings: [...others, corrected] });
    };
    return (
      <SittingLine
        key={[sitting.surface, ...sitting.teeth].join()}
        words={sittingInWords(sitting, doctors, say)}
        locked={isForeign(sitting.modelId)}
        changed={correction !== undefined}
      >
        <TeamInputs names={SITTING_FIELDS} team={team} doctors={doctors} onChange={correct} />
      </SittingLine>
    );
  };
  const sittings = sittingsIn(row.teeth);
  return (
    <>
      <TeamInputs names={EXAMINING} team={values} doctors={doctors} onChange={type} />
      {(sittings.length > 0 || row.fluorideApplied) && (
        <fieldset className="exam-field">
          <legend>{say(SITTINGS)}</legend>
          {sittings.map(line)}
          {row.fluorideApplied && (
            <SittingLine
              words={sittingInWords({ ...toStamp(row), teeth: [] }, doctors, say)}
              locked={isForeign(row.countedInId)}
              changed={APPLYING.some((name) => name in drafted)}
            >
              <TeamInputs names={APPLYING} team={values} doctors={doctors} onChange={type} />
            </SittingLine>
          )}
        </fieldset>
      )}
    </>
  );
}
