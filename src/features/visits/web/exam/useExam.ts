// A sheet's state: the roster, the drafts and the team, tied to the queue.
import { useMemo, useState } from 'react';
import { today } from '@/config';
import { doubts, isErased } from '@/dental/case';
import { kindsOf } from '@/dental/doubts';
import type { Problems } from '@/engine/core/problems';
import { useObserved } from '@/engine/web/browser/observable';
import { useKeep, useRestored } from '@/engine/web/keptWork';
import { useUnsavedWork } from '@/engine/web/useTab';
import type { Sheet } from '../../calls';
import type { Charting } from '../charting/commands';
import { firstTooth } from '../charting/cursor';
import { answeredRows, enqueue, waitingSaves } from '../queue';
import { settled, type Choices } from '../queue/merge';
import type { Changes, Edit, Save } from '../queue/saves';
import type { Dentition } from '../teeth/arches';
import { outcomeOfKey } from './caseCommands';
import {
  among,
  dropped,
  edited,
  editorAt,
  opened,
  saved,
  undone,
  withDraft,
  type EditorState,
} from './drafts';
import { useQueries, type Ask } from './queries';
import { currentRoster, isToDo, type OpenCase, type RosterEntry } from './roster';
import { confirming, editBetween, editFromDraft, examContext, prepare, type Team } from './saving';
import { useTeam } from './team';

interface SaveOptions {
  /** Settles a held save: what stands where it clashes with a colleague's. It also confirms the server's doubts. */
  readonly choices?: Choices;
  /** Called as the save is queued. `kept` is whether the browser stored it. */
  readonly onQueued?: (kept: Promise<boolean>) => void;
}

/** Undo restores what the case held, which needs no confirming again. */
const EVERY_DOUBT = doubts.map(({ value }) => value);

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
  readonly type: (entry: RosterEntry, changes: Changes) => void;
  /** Saves the current child, unless the draft has problems or the user takes back a doubt. */
  readonly save: (options?: SaveOptions) => void;
  readonly ask: Ask;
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
  const ask = useQueries(sheet.model);
  const restored = useRestored<EditorState>('exam');
  const [editor, setEditor] = useState(() =>
    restored
      ? among(
          restored,
          roster.flatMap(({ row }) => (isErased(row) ? [] : row.id)),
        )
      : editorAt(firstCaseId ?? (roster.find(isToDo) ?? roster[0])?.row.id),
  );
  useKeep('exam', editor);
  const [dentition, setDentition] = useState<Dentition>('mixed');
  const [triedId, setTriedId] = useState<number>();
  const [storageFailed, setStorageFailed] = useState(false);
  useUnsavedWork(Object.keys(editor.drafts).length > 0);

  const entry = roster.find(({ row }) => row.id === editor.caseId && !isErased(row));
  const draft = entry && editor.drafts[entry.row.id];
  const context = entry && examContext(sheet, entry.row, day, team.examDate);
  const current = entry && context && openCase(entry, editor, context);
  const prepared = entry && context && draft && prepare(entry.row, draft.changes, team, context);

  const keep: Exam['keep'] = async (edits, replaced) => {
    const real = edits.filter(({ changes }) => Object.keys(changes).length > 0);
    const kept = await enqueue(real, replaced).then(
      () => true,
      () => false,
    );
    setStorageFailed(!kept);
    return kept;
  };

  const queue = ({ row, stored, saves }: RosterEntry, choices?: Choices): Promise<boolean> => {
    const { id } = row;
    const hold = saves.find((one) => one.hold)?.hold;
    const values = prepared?.values ?? row;
    const confirmed = prepared?.values ? kindsOf(prepared.doubts) : [];
    const edit = draft && confirming(editFromDraft(row, values, draft), confirmed);
    const typed = edit ? [edit] : [];
    // A held save and all behind it become one edit of the case as the server has it now.
    const joined = hold && settled([...saves, ...typed], stored, choices);
    if (hold) {
      setEditor((now) => dropped(now, id));
    } else if (edit) {
      const reversal = editBetween({ ...row, ...values, version: edit.version }, row);
      setEditor((now) => saved(now, confirming(reversal, EVERY_DOUBT)));
    } else {
      return Promise.resolve(true);
    }
    return keep(joined ?? typed, joined && saves).then((kept) => {
      if (!kept) {
        setEditor((now) => opened(withDraft(dropped(now, id), id, now.drafts[id] ?? draft), id));
      }
      return kept;
    });
  };

  const save: Exam['save'] = ({ choices, onQueued } = {}) => {
    const isContested = entry?.saves.some(({ hold }) => hold?.kind === 'conflict') && !choices;
    const blocked = !entry || prepared?.problems || isContested;
    setTriedId(blocked ? editor.caseId : undefined);
    if (!blocked) {
      ask(prepared?.values ? prepared : { doubts: [], unplanned: [] }, () => {
        const kept = queue(entry, choices);
        onQueued?.(kept);
      });
    }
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
    ask,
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
      const edit = editor.steps.at(-1)?.reversal;
      setEditor(undone);
      if (edit) {
        void keep([edit]);
      }
    },
    discard(caseId, saves) {
      setEditor((now) => dropped(now, caseId));
      void keep([], saves);
    },
  };
}
