import type { ReactNode } from 'react';
import { sealedSurfaces } from '../../../../dental/teeth';
import { marking, type Chair } from '../charting/commands';
import { MarkedChart, type DentitionProps } from '../charting/MarkedChart';
import { retained } from '../charting/marks';
import { SurfaceInputs } from '../charting/SurfaceInputs';
import { treatmentCommands } from './caseCommands';
import type { Pupil } from './roll';
import type { Exam } from './useExam';

interface Props extends DentitionProps {
  readonly exam: Exam;
  readonly chair: Chair & Pupil;
}

/** A case's chart, with the keys of its programme and round. */
export function ChartPanel({ exam, chair, ...dentition }: Props): ReactNode {
  const { values, cursor, context } = chair;
  const surfaces = sealedSurfaces(context.first?.[cursor]);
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
