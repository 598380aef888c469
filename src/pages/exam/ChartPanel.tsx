import type { ReactNode } from 'react';
import { sealedSurfacesOf } from '../../dental/teeth';
import { retained } from './charting';
import { marking, treatmentCommands, type Chair } from './commands';
import { MarkedChart, type DentitionProps } from './MarkedChart';
import type { Pupil } from './roll';
import { SurfaceInputs } from './SurfaceInputs';
import type { Exam } from './useExam';

interface Props extends DentitionProps {
  readonly exam: Exam;
  readonly chair: Chair & Pupil;
}

/** A case's chart, with the keys of its programme and round. */
export function ChartPanel({ exam, chair, ...dentition }: Props): ReactNode {
  const { values, cursor, context } = chair;
  const surfaces = sealedSurfacesOf(context.first?.[cursor]);
  return (
    <MarkedChart
      charting={exam}
      chair={chair}
      commands={treatmentCommands(context)}
      pressed={{ F: values.fluorideApplied }}
      last={exam.sheet.lastVisits[chair.row.id]}
      {...dentition}
    >
      {surfaces.length > 1 && (
        <SurfaceInputs
          chair={chair}
          names={surfaces}
          onChange={(found, name) => exam.apply(marking(retained(found, name), false)(chair))}
        />
      )}
    </MarkedChart>
  );
}
