// Ties the sheet's pure parts to the queue and to React.
import { useMemo, useState } from 'react';
import { today } from '../../../../config/calendar';
import { isErased } from '../../../../dental/case';
import type { Problems } from '../../../../engine/core/problems';
import { useObserved } from '../../../../engine/web/browser/observable';
import { useUnsavedWork } from '../../../../engine/web/useTab';
import type { CaseValues } from '../../../../resources/case';
import type { Sheet } from '../../calls';
import type { Chair, Charting } from '../charting/commands';
import { firstTooth } from '../charting/cursor';
import { answeredRows, enqueue, waitingSaves } from '../queue';
import type { Edit, Save } from '../queue/save';
import { outcomeOfKey } from './caseCommands';
import {
  deskAt,
  dropped,
  edited,
  opened,
  reverseOf,
  saved,
  undone,
  withDraft,
  type Desk,
} from './drafts';
import { isToDo, rollOf, type Pupil } from './roll';
import { contextOf, editOf, prepare, type Team } from './saving';
import { useTeam } from './useTeam';

export interface Exam extends Charting<Chair & Pupil> {
  readonly sheet: Sheet;
  readonly roll: readonly Pupil[];
  readonly desk: Desk;
  readonly team: Team;
  /** Why the current child could not be saved. */
  readonly problems: Problems;
  /** The browser would not keep the last save. */
  readonly storageFailed: boolean;
  readonly setTeam: (changes: Partial<Team>) => void;
  readonly open: (caseId: number) => void;
  /** For a text or an upload, whose many changes are one step to undo. */
  readonly type: (pupil: Pupil, changes: Partial<CaseValues>) => void;
  /** Undefined if there are problems; else tells whether the browser has kept the save. */
  readonly save: (overTheirs?: boolean) => Promise<boolean> | undefined;
  readonly keep: (edits: readonly Edit[], replaced?: readonly Save[]) => Promise<boolean>;
  readonly discard: (caseId: number, saves: readonly Save[]) => void;
}

export function useExam(sheet: Sheet, firstCaseId: number | undefined): Exam {
  const answered = useObserved(answeredRows);
  const waiting = useObserved(waitingSaves);
  const day = today();
  const roll = useMemo(
    () => rollOf(sheet, answered, waiting, day),
    [sheet, answered, waiting, day],
  );
  const [team, setTeam] = useTeam(sheet);
  const [desk, setDesk] = useState(() =>
    deskAt(firstCaseId ?? (roll.find(isToDo) ?? roll[0])?.row.id),
  );
  const [triedId, setTriedId] = useState<number>();
  const [storageFailed, setStorageFailed] = useState(false);
  useUnsavedWork(Object.keys(desk.drafts).length > 0);

  const pupil = roll.find(({ row }) => row.id === desk.caseId && !isErased(row));
  const draft = pupil && desk.drafts[pupil.row.id];
  const context = pupil && contextOf(sheet, pupil.row, day);
  const values = pupil && { ...pupil.row, ...draft?.changes };
  const current = pupil &&
    context &&
    values && {
      ...pupil,
      values,
      context,
      cursor: desk.cursor ?? firstTooth(values.teeth ?? {}, context),
    };
  const prepared = pupil && context && draft && prepare(pupil.row, draft, team, context);

  const keep: Exam['keep'] = async (edits, replaced) => {
    const real = edits.filter(({ changes }) => Object.keys(changes).length > 0);
    const kept = await enqueue(real, replaced).then(
      () => true,
      () => false,
    );
    setStorageFailed(!kept);
    return kept;
  };

  const save: Exam['save'] = (overTheirs = false) => {
    const hold = pupil?.saves.find((one) => one.hold)?.hold;
    const blocked = !pupil || prepared?.problems || (hold?.kind === 'conflict' && !overTheirs);
    setTriedId(blocked ? desk.caseId : undefined);
    if (blocked) {
      return undefined;
    }
    const { id } = pupil.row;
    const edit = prepared?.edit;
    if (!hold && !edit) {
      return Promise.resolve(true);
    }
    // A held save and all behind it become one edit of the case as the server has it now.
    const queued = edit && !hold ? edit : editOf(pupil.stored, { ...pupil.row, ...edit?.changes });
    setDesk((now) => (hold ? dropped(now, id) : saved(now, queued)));
    return keep([queued], hold && pupil.saves).then((kept) => {
      if (!kept) {
        setDesk((now) => opened(withDraft(dropped(now, id), id, now.drafts[id] ?? draft), id));
      }
      return kept;
    });
  };

  return {
    sheet,
    roll,
    desk,
    team,
    current,
    problems: (triedId === desk.caseId && prepared?.problems) || {},
    storageFailed,
    setTeam,
    keep,
    save,
    outcomeOfKey,
    open: (caseId) => setDesk((now) => opened(now, caseId)),
    point: (cursor) => setDesk((now) => ({ ...now, cursor })),
    apply(outcome) {
      if (current && outcome) {
        const cursor = outcome.cursor ?? current.cursor;
        setDesk((now) => ({ ...edited(now, current.row, outcome.changes), cursor }));
      }
    },
    type: ({ row }, changes) =>
      setDesk((now) => edited(now, row, changes, Object.keys(changes).join())),
    undo() {
      const edit = desk.steps.at(-1)?.saved;
      setDesk(undone);
      if (edit) {
        void keep([reverseOf(edit)]);
      }
    },
    discard(caseId, saves) {
      setDesk((now) => dropped(now, caseId));
      void keep([], saves);
    },
  };
}
