// A sheet's state: the roster, the drafts and the team, tied to the queue.
import { useCallback, useMemo, useState } from 'react';
import { today } from '@/config';
import { doubts, isErased } from '@/dental/case';
import { kindsOf } from '@/dental/doubts';
import { formAfter } from '@/dental/saves';
import type { Problems } from '@/engine/core/problems';
import { useObserved } from '@/engine/web/browser/observable';
import { useKeep, useRestored } from '@/engine/web/keptWork';
import { useUnsavedWork } from '@/engine/web/useTab';
import type { Case, Sheet } from '../../calls';
import type { Charting } from '../charting/commands';
import { firstTooth } from '../charting/cursor';
import { answeredRows, enqueue, enrolledAs, waitingSaves } from '../queue';
import { settled, type Choices } from '../queue/merge';
import { aboutOf, hasChanges, type Changes, type Edit, type Save } from '../queue/saves';
import { groundsOf, lacksCase } from '../queue/walkIns';
import type { Dentition } from '../teeth/arches';
import { outcomeOfKey } from './caseCommands';
import {
  among,
  dropped,
  edited,
  editorAt,
  opened,
  renumbered,
  saved,
  undone,
  withDraft,
  type Draft,
  type EditorState,
} from './drafts';
import { useQueries, type Ask } from './queries';
import { currentRoster, isToDo, type OpenCase, type RosterEntry } from './roster';
import {
  answering,
  confirming,
  editBetween,
  editFromDraft,
  examContext,
  prepare,
  type Team,
} from './saving';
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

/** A draft stays with the form that it began under. */
function underForm(row: Case, draft: Draft | undefined): Case {
  const form = draft && formAfter(row, { ...row, ...draft.changes }, draft.taken?.form);
  return form ? { ...row, form } : row;
}

export function useExam(sheet: Sheet, firstCaseId: number | undefined): Exam {
  const answered = useObserved(answeredRows);
  const waiting = useObserved(waitingSaves);
  const aliases = useObserved(enrolledAs);
  const day = today();
  const roster = useMemo(
    () => currentRoster(sheet, { answered, waiting, aliases }),
    [sheet, answered, waiting, aliases],
  );
  const [team, setTeam] = useTeam(sheet);
  const ask = useQueries(sheet.model);
  const restored = useRestored<EditorState>('exam');
  const [typing, setTyping] = useState(() =>
    restored
      ? among(
          renumbered(restored, aliases),
          roster.flatMap(({ row }) => (isErased(row) ? [] : row)),
        )
      : editorAt(firstCaseId ?? (roster.find(isToDo) ?? roster[0])?.row.id),
  );
  const editor = useMemo(() => renumbered(typing, aliases), [typing, aliases]);
  const setEditor = useCallback(
    (change: (now: EditorState) => EditorState): void =>
      setTyping((now) => change(renumbered(now, enrolledAs.get()))),
    [],
  );
  // It stays the same function, so that a key draws only the teeth that it changes.
  const point = useCallback<Exam['point']>(
    (cursor) => setEditor((now) => ({ ...now, cursor })),
    [setEditor],
  );
  useKeep('exam', editor);
  const [dentition, setDentition] = useState<Dentition>('mixed');
  const [triedId, setTriedId] = useState<number>();
  const [storageFailed, setStorageFailed] = useState(false);
  useUnsavedWork(Object.keys(editor.drafts).length > 0);

  const entry = roster.find(({ row }) => row.id === editor.caseId && !isErased(row));
  const draft = entry && editor.drafts[entry.row.id];
  const signed = { form: sheet.form, pass: sheet.formPass };
  const context = entry && examContext(sheet, underForm(entry.row, draft), day, team.examDate);
  const current = entry && context && openCase(entry, editor, context);
  const prepared = entry && context && draft && prepare(entry.row, draft.changes, team, context);

  const keep: Exam['keep'] = async (edits, replaced) => {
    const real = edits.filter(hasChanges).map((edit) => {
      const row = roster.find((one) => one.row.id === edit.caseId)?.row;
      const about = row && aboutOf({ ...row, ...edit.changes }, sheet);
      return Object.assign({ about, grounds: row && groundsOf(row) }, edit);
    });
    const kept = await enqueue(real, replaced).then(
      () => true,
      () => false,
    );
    setStorageFailed(!kept);
    return kept;
  };

  const queue = ({ row, stored, saves }: RosterEntry, choices?: Choices): Promise<boolean> => {
    const { id } = row;
    const hold = saves.some((one) => one.hold) && !lacksCase(saves);
    const values = prepared?.values ?? row;
    const confirmed = prepared?.values ? kindsOf(prepared.doubts) : [];
    const edit = draft && confirming(editFromDraft(row, values, draft), confirmed);
    const typed = edit ? [edit] : [];
    // A held save and all behind it become one edit of the case as the server has it now.
    const form = context?.form ?? sheet.form;
    const earlier = saves.map((one) => ({ ...one, changes: answering(form, one.changes) }));
    const joined = hold ? settled([...earlier, ...typed], stored, choices) : undefined;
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
    point,
    apply(outcome) {
      if (current && outcome) {
        const cursor = outcome.cursor ?? current.cursor;
        setEditor((now) => ({
          ...edited(now, current.row, outcome.changes, undefined, signed),
          cursor,
        }));
      }
    },
    type: ({ row }, changes) =>
      setEditor((now) => edited(now, row, changes, Object.keys(changes).join(), signed)),
    undo() {
      const edit = editor.steps.at(-1)?.reversal;
      setEditor(undone);
      if (edit) {
        // If the browser cannot keep it, the save stands, and can be undone again.
        void keep([edit]).then((kept) => kept || setEditor((now) => saved(now, edit)));
      }
    },
    discard(caseId, saves) {
      setEditor((now) => dropped(now, caseId));
      void keep([], saves);
    },
  };
}
