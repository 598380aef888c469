import { useState, type ReactNode } from 'react';
import { useObserved } from '@/engine/web/browser/observable';
import { keptSheets } from '../kept/sheets';
import { useKept } from '../kept/useKept';
import { answeredRows, enqueue } from '../queue';
import { settled } from '../queue/merge';
import { hasChanges, isDisplaced, type Edit, type Save } from '../queue/saves';
import { Homeless } from './Homeless';
import { selectableDoctors } from './Recorded';
import { HeldSave, QueueNotice } from './saveAlerts';

/** One child's held saves against the server's case, to be settled away from the sheet. */
export function Conflict({ saves }: { readonly saves: readonly Save[] }): ReactNode {
  const { modelId = 0, caseId = 0 } = saves[0] ?? {};
  const { data: sheet, isLoading } = useKept(keptSheets, modelId);
  const answered = useObserved(answeredRows).get(caseId);
  const [storageFailed, setStorageFailed] = useState(false);
  const listed = sheet?.cases.find(({ id }) => id === caseId);
  const stored = (answered?.version ?? 0) >= (listed?.version ?? 0) ? answered : listed;
  const replace = (edits: readonly Edit[] | undefined): void => {
    const real = edits?.filter(hasChanges);
    void (real && enqueue(real, saves).catch(() => setStorageFailed(true)));
  };
  if (saves.some((save) => isDisplaced(save, stored?.createdAt))) {
    return <Homeless saves={saves as [Save, ...Save[]]} />;
  }
  return isLoading && !stored ? null : (
    <>
      <HeldSave
        saves={saves}
        stored={stored}
        doctors={sheet && stored ? selectableDoctors(sheet, stored) : []}
        form={stored?.form ?? sheet?.form}
        onSave={stored && ((choices) => replace(settled(saves, stored, choices)))}
        onDiscard={() => replace([])}
      />
      {storageFailed && <QueueNotice storageFailed />}
    </>
  );
}
