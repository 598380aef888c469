import type { ReactNode } from 'react';
import { describeTooth, surfaceName, toothName } from '../../dental/describe';
import { retentions, sealedSurfacesOf } from '../../dental/teeth';
import { useSay } from '../../i18n/say';
import type { Dentition } from '../../widgets/teeth/arches';
import { ToothChart } from '../../widgets/teeth/ToothChart';
import { retained } from './charting';
import { FINDINGS, marking, treatmentCommands, type Chair, type Command } from './commands';
import { ChoiceInput } from './inputs';
import { KeyButton } from './KeyButton';
import type { Exam } from './useExam';

interface Props {
  readonly exam: Exam;
  readonly chair: Chair & { readonly row: { readonly id: number } };
  readonly dentition: Dentition;
}

/** The chart, and under it the marks for the chosen tooth. */
export function ChartPanel({ exam, chair, dentition }: Props): ReactNode {
  const say = useSay();
  const { values, cursor, context } = chair;
  const tooth = values.teeth?.[cursor];
  const last = exam.sheet.lastVisits[chair.row.id];
  const surfaces = sealedSurfacesOf(context.first?.[cursor]);
  const button = ({ key, label, run }: Command): ReactNode => (
    <KeyButton
      key={key}
      shortcut={key}
      label={label}
      disabled={!run(chair)}
      aria-pressed={key === 'F' ? values.fluorideApplied : undefined}
      onClick={() => exam.apply(run(chair))}
    />
  );
  return (
    <div className="exam-chart">
      <ToothChart
        teeth={values.teeth}
        last={last?.teeth}
        dentition={dentition}
        selected={cursor}
        onSelect={exam.point}
      />
      <div className="exam-tooth">
        <span aria-live="polite">
          <b>
            {cursor} {say(toothName(cursor))}
          </b>{' '}
          {say(describeTooth(cursor, tooth))}
        </span>
        {last && (
          <small>
            {say([
              `括号内为上次检查（${last.examDate}）`,
              `In brackets: the exam of ${last.examDate}`,
            ])}
          </small>
        )}
      </div>
      <div className="exam-toggles exam-treatments">{treatmentCommands(context).map(button)}</div>
      <div className="exam-toggles">{FINDINGS.map(button)}</div>
      {surfaces.length > 1 && (
        <div className="exam-inputs">
          {surfaces.map((name) => (
            <ChoiceInput
              key={name}
              label={surfaceName(cursor, name)}
              choices={retentions}
              value={tooth?.surfaces?.[name]?.retention ?? null}
              onChange={(found) =>
                found && exam.apply(marking(retained(found, name), false)(chair))
              }
            />
          ))}
        </div>
      )}
    </div>
  );
}
