// Held work, with its reason and the ways out: on the sheet, and away from it.
import { Alert } from '@mui/material';
import type { ReactNode } from 'react';
import { LinkBase } from 'react-admin';
import { groupedBy, type Label } from '@/config';
import { useObserved } from '@/engine/web/browser/observable';
import { useSay } from '@/engine/web/i18n/say';
import type { Case, Sheet } from '../../calls';
import { KeyButton } from '../charting/KeyButton';
import { examSheetPath } from '../models/links';
import { enqueue, retry, waitingSaves, waitingWork } from '../queue';
import { isDisplaced, isSave, laneOf, type Save, type Work } from '../queue/saves';
import { lacksCase } from '../queue/walkIns';
import { Conflict } from './Conflict';
import { Homeless, RETRY, whose } from './Homeless';
import { HeldSave } from './saveAlerts';

const CORRECT: Label = ['打开并改正', 'Open and correct'];

/** For the child or subject that `work` is about. It shows nothing unless some of their work is held. */
export function WayOut({ work }: { readonly work: Work }): ReactNode {
  const say = useSay();
  const lane = useObserved(waitingWork).filter((one) => laneOf(one) === laneOf(work));
  const held = lane.find(({ hold }) => hold);
  if (!held) {
    return null;
  }
  if (!isSave(held)) {
    return (
      <HeldSave
        saves={[]}
        doctors={[]}
        reason={<b>{held.hold?.message}</b>}
        onDiscard={() => void enqueue([], lane)}
      >
        <LinkBase to={held.link}>{say(CORRECT)}</LinkBase>
        <KeyButton label={RETRY} onClick={() => void retry(held)} />
      </HeldSave>
    );
  }
  const saves = lane as [Save, ...Save[]];
  return lacksCase(saves) ? (
    <Homeless saves={saves} />
  ) : (
    <>
      <Conflict saves={saves} />
      <LinkBase to={`${examSheetPath(held.modelId)}?case=${held.caseId}`}>{say(CORRECT)}</LinkBase>
    </>
  );
}

interface OrphanedSavesProps {
  readonly modelId: number;
  readonly doctors?: Sheet['doctors'];
  /** The children whom the editor can open. */
  readonly listed?: readonly Case[];
}

/** The held saves of children who have left the roster. */
export function OrphanedSaves(props: OrphanedSavesProps): ReactNode {
  const { modelId, doctors, listed = [] } = props;
  const cases = new Map(listed.map(({ id, createdAt }) => [id, createdAt]));
  const unlisted = useObserved(waitingSaves).filter(
    (save) =>
      save.modelId === modelId &&
      (!cases.has(save.caseId) || isDisplaced(save, cases.get(save.caseId))),
  );
  const orphans = [...groupedBy(unlisted, laneOf).values()].filter(([first]) => first.hold);
  return (
    orphans.length > 0 && (
      <div className="exam-orphans">
        {orphans.map((saves) => (
          <Homeless key={saves[0].id} saves={saves} doctors={doctors} />
        ))}
      </div>
    )
  );
}

interface RefusedNoticeProps {
  /** Of listed children other than the one in the chair. */
  readonly held: readonly Save[];
  readonly onOpen: (caseId: number) => void;
}

/** The sheet has moved on by the time a save is refused, so this says whose it was. */
export function RefusedNotice({ held, onOpen }: RefusedNoticeProps): ReactNode {
  const say = useSay();
  const latest = held.at(-1);
  if (!latest) {
    return null;
  }
  const [zh, en] = whose(latest);
  const more = held.length - 1;
  return (
    <Alert
      severity="error"
      className="exam-offline"
      action={<KeyButton label={['去处理', 'Settle it']} onClick={() => onOpen(latest.caseId)} />}
    >
      {say([`${zh} 未能保存：`, `${en} was not saved: `]) + latest.hold?.message}
      {more > 0 && say([`（另有 ${more} 人）`, ` (and ${more} more)`])}
    </Alert>
  );
}
