import type { ReactNode } from 'react';
import { useObserved } from '../../../../engine/web/browser/observable';
import type { Sheet } from '../../calls';
import { enqueue, waitingSaves } from '../queue';
import { HeldSave } from './HeldSave';

interface Props {
  readonly modelId: number;
  /** Absent when the model itself is gone, or no longer the user's. */
  readonly sheet?: Sheet;
}

/** Held saves of children who have left the sheet, which no child's own notice can show. */
export function StraySaves({ modelId, sheet }: Props): ReactNode {
  const saves = useObserved(waitingSaves).filter((save) => save.modelId === modelId);
  return saves
    .filter(({ hold, caseId }) => hold && !sheet?.cases.some(({ id }) => id === caseId))
    .map(({ caseId }) => {
      const own = saves.filter((save) => save.caseId === caseId);
      return (
        <HeldSave
          key={caseId}
          saves={own}
          doctors={sheet?.doctors ?? []}
          onDiscard={() => void enqueue([], own)}
        />
      );
    });
}
