// Loads a sheet, and holds its state: the roster, the drafts and the team, tied to the queue.
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { today } from '@/config';
import { call } from '@/dataProvider/client';
import { isErased } from '@/dental/case';
import type { Problems } from '@/engine/core/problems';
import { useObserved } from '@/engine/web/browser/observable';
import { useUnsavedWork } from '@/engine/web/useTab';
import type { CaseValues } from '@/resources/case';
import { VISIT_CALLS, withId, type Sheet } from '../../calls';
import type { Charting } from '../charting/commands';
import { firstTooth } from '../charting/cursor';
import { answeredRows, enqueue, forgetRows, waitingSaves } from '../queue';
import type { Edit, Save } from '../queue/saves';
import type { Dentition } from '../teeth/arches';
import { outcomeOfKey } from './caseCommands';
import {
  dropped,
  edited,
  editorAt,
  opened,
  reversedEdit,
  saved,
  undone,
  withDraft,
  type EditorState,
} from './drafts';
import { currentRoster, isToDo, type OpenCase, type RosterEntry } from './roster';
import { editBetween, examContext, prepareEdit, type Team } from './saving';
import { useTeam } from './team';

async function loadSheet(modelId: number, signal: AbortSignal): Promise<Sheet> {
  const known = [...answeredRows.get().values()].filter((row) => row.modelId === modelId);
  const sheet = await call<Sheet>('GET', withId(VISIT_CALLS.sheet, modelId), {
    signal,
    quiet: true,
  });
  // A child who was known before this answer and is not in it has left the roster.
  const present = new Set(sheet.cases.map(({ id }) => id));
  forgetRows(known.map(({ id }) => id).filter((id) => !present.has(id)));
  return sheet;
}

/** A refetch that fails is silent, and leaves the sheet as it was. */
export function useSheet(modelId: number): UseQueryResult<Sheet> {
  return useQuery({
    queryKey: ['sheet', modelId],
    queryFn: ({ signal }) => loadSheet(modelId, signal),
  });
}

export interface Exam extends Charting<OpenCase> {
  readonly sheet: Sheet;
  readonly roster: readonly RosterEntry[];
  readonly editor: EditorState;
  readonly team: Team;
  /** Why the current child could not be saved. */
  readonly problems: Problems;
  /** The browser would not keep the last save. */
  readonly storageFailed: boolean;
  readonly setTeam: (changes: Partial<Team>) => void;
  readonly open: (caseId: number) => void;
  /** For a text or an upload, whose many changes are one step to undo. */
  readonly type: (entry: RosterEntry, changes: Partial<CaseValues>) => void;
  /** Returns undefined if the draft has problems. Resolves to whether the browser stored the save. */
  readonly save: (overTheirs?: boolean) => Promise<boolean> | undefined;
  /** Queues the edits, and resolves to whether the browser stored them. */
  readonly keep: (edits: readonly Edit[], replaced?: readonly Save[]) => Promise<boolean>;
  readonly discard: (caseId: number, saves: readonly Save[]) => void;
}

function openCase(entry: RosterEntry, editor: EditorState, context: OpenCase['context']): OpenCase {
  const values = { ...entry.row, ...editor.drafts[entry.row.id]?.changes };
  const cursor = editor.cursor ?? firstTooth(values.teeth ?? {}, context);
  return { ...entry, values, context, cursor };
}

export function useExam(sheet: Sheet, firstCaseId: number | undefined): Exam {
  const answered = useObserved(answeredRows);
  const waiting = useObserved(waitingSaves);
  const day = today();
  const roster = useMemo(
    () => currentRoster(sheet, answered, waiting, day),
    [sheet, answered, waiting, day],
  );
  const [team, setTeam] = useTeam(sheet);
  const [editor, setEditor] = useState(() =>
    editorAt(firstCaseId ?? (roster.find(isToDo) ?? roster[0])?.row.id),
  );
  const [dentition, setDentition] = useState<Dentition>('mixed');
  const [triedId, setTriedId] = useState<number>();
  const [storageFailed, setStorageFailed] = useState(false);
  useUnsavedWork(Object.keys(editor.drafts).length > 0);

  const entry = roster.find(({ row }) => row.id === editor.caseId && !isErased(row));
  const draft = entry && editor.drafts[entry.row.id];
  const context = entry && examContext(sheet, entry.row, day);
  const current = entry && context && openCase(entry, editor, context);
  const prepared = entry && context && draft && prepareEdit(entry.row, draft, team, context);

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
    const hold = entry?.saves.find((one) => one.hold)?.hold;
    const blocked = !entry || prepared?.problems || (hold?.kind === 'conflict' && !overTheirs);
    setTriedId(blocked ? editor.caseId : undefined);
    if (blocked) {
      return undefined;
    }
    const { id } = entry.row;
    const edit = prepared?.edit;
    if (!hold && !edit) {
      return Promise.resolve(true);
    }
    // A held save and all behind it become one edit of the case as the server has it now.
    const queued =
      edit && !hold ? edit : editBetween(entry.stored, { ...entry.row, ...edit?.changes });
    setEditor((now) => (hold ? dropped(now, id) : saved(now, queued)));
    return keep([queued], hold && entry.saves).then((kept) => {
      if (!kept) {
        setEditor((now) => opened(withDraft(dropped(now, id), id, now.drafts[id] ?? draft), id));
      }
      return kept;
    });
  };

  return {
    sheet,
    roster,
    editor,
    team,
    current,
    problems: (triedId === editor.caseId && prepared?.problems) || {},
    storageFailed,
    dentition,
    setDentition,
    setTeam,
    keep,
    save,
    outcomeOfKey,
    open: (caseId) => setEditor((now) => opened(now, caseId)),
    point: (cursor) => setEditor((now) => ({ ...now, cursor })),
    apply(outcome) {
      if (current && outcome) {
        const cursor = outcome.cursor ?? current.cursor;
        setEditor((now) => ({ ...edited(now, current.row, outcome.changes), cursor }));
      }
    },
    type: ({ row }, changes) =>
      setEditor((now) => edited(now, row, changes, Object.keys(changes).join())),
    undo() {
      const edit = editor.steps.at(-1)?.saved;
      setEditor(undone);
      if (edit) {
        void keep([reversedEdit(edit)]);
      }
    },
    discard(caseId, saves) {
      setEditor((now) => dropped(now, caseId));
      void keep([], saves);
    },
  };
}
