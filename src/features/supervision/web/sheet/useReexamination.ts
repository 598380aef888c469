// The state of the supervisor's sheet: what is typed, what is saved, and the undo history.
import { useState } from 'react';
import type { Label } from '@/config';
import { parseReexamination } from '@/dental/reexamination';
import { sameValue } from '@/engine/core/record';
import { useKeep, useRestored } from '@/engine/web/keptWork';
import { useUnsavedWork } from '@/engine/web/useTab';
import { firstTooth, type Charting, type Dentition } from '@/features/visits/web';
import type { Reexamination, SampleSheet } from '../../calls';
import { normalise, outcomeOfKey, type BlindMouth } from './blindCommands';
import { queueRecord, recordOf, useRecords, type ChildRecord } from './useRecords';

export interface SheetEntry extends ChildRecord {
  readonly values: Reexamination;
  /** The values differ from what was last saved. */
  readonly unsaved: boolean;
}

type ByChild = Readonly<Partial<Record<number, Reexamination>>>;

interface Draft {
  readonly caseId: number | undefined;
  readonly cursor?: number;
  readonly typed: ByChild;
  /** The state before the last mark, for undo. */
  readonly before?: Draft;
}

interface KeptSheet extends Draft {
  /** The records that the marks were typed over. */
  readonly over: ByChild;
}

export interface SheetState extends Charting<BlindMouth & SheetEntry> {
  readonly roll: readonly SheetEntry[];
  readonly mayUndo: boolean;
  /** The browser would not keep the last save. */
  readonly storageFailed: boolean;
  /** Why the current child could not be saved. */
  readonly problem: Label | undefined;
  readonly open: (caseId: number) => void;
  /** Queues the current child's record, and returns whether it was valid. `settled` replaces a held one. */
  readonly save: (settled?: Reexamination) => boolean;
}

export function isToDo({ values, unsaved }: SheetEntry): boolean {
  return unsaved || (!values.teeth && !values.absence);
}

function chartProblem({ row, values }: Pick<SheetEntry, 'row' | 'values'>): Label | undefined {
  return values.teeth ? parseReexamination(values.teeth, row.form).problem : undefined;
}

export function useReexamination(sheet: SampleSheet, refetch: () => unknown): SheetState {
  const records = useRecords(sheet, refetch);
  const restored = useRestored<KeptSheet>('re-examination');
  const [over, setOver] = useState(restored?.over ?? {});
  const [draft, setDraft] = useState<Draft>(
    () =>
      restored ?? {
        caseId: (records.find(({ saved }) => !saved.teeth && !saved.absence) ?? records[0])?.row.id,
        typed: {},
      },
  );
  const [dentition, setDentition] = useState<Dentition>('mixed');
  const [triedId, setTriedId] = useState<number>();
  const [storageFailed, setStorageFailed] = useState(false);

  const roll = records.map((record): SheetEntry => {
    const values = draft.typed[record.row.id] ?? record.saved;
    return { ...record, values, unsaved: !sameValue(values, record.saved) };
  });
  const unsent = roll.filter(({ unsaved }) => unsaved);
  useUnsavedWork(unsent.length > 0);
  useKeep('re-examination', {
    caseId: draft.caseId,
    cursor: draft.cursor,
    typed: Object.fromEntries(unsent.map(({ row, values }) => [row.id, values])),
    over: Object.fromEntries(unsent.map(({ row, saved }) => [row.id, over[row.id] ?? saved])),
  } satisfies KeptSheet);
  const queue = ({ row, calls, saved, values }: SheetEntry, settled?: Reexamination): void => {
    const { id } = row;
    const held = calls.find(({ hold }) => hold);
    const began = held ? recordOf(held.call.body.over ?? {}) : (over[id] ?? saved);
    const set = (typed?: Reexamination, base?: Reexamination): void => {
      setDraft((now) => ({ ...now, typed: { ...now.typed, [id]: typed } }));
      setOver((now) => ({ ...now, [id]: base }));
    };
    const body = settled ? { ...settled, over: recordOf(row) } : { ...values, over: began };
    set();
    setStorageFailed(false);
    queueRecord(sheet, row, body, held ? calls : []).catch(() => {
      set(values, began);
      setStorageFailed(true);
    });
  };
  const entry = roll.find(({ row }) => row.id === draft.caseId);
  const current = entry && {
    ...entry,
    context: { form: entry.row.form },
    cursor: draft.cursor ?? firstTooth(entry.values.teeth ?? {}, { form: entry.row.form }),
  };

  return {
    roll,
    current,
    dentition,
    setDentition,
    outcomeOfKey,
    mayUndo: draft.before !== undefined,
    storageFailed,
    problem: entry && triedId === entry.row.id ? chartProblem(entry) : undefined,
    open: (caseId) => setDraft((now) => ({ ...now, caseId, cursor: undefined })),
    point: (cursor) => setDraft((now) => ({ ...now, cursor })),
    undo: () => setDraft((now) => now.before ?? now),
    apply(outcome) {
      if (current && outcome) {
        const { row, saved, values, cursor, unsaved } = current;
        setOver({ ...over, [row.id]: (unsaved && over[row.id]) || saved });
        const typed = (record: Reexamination): ByChild => ({ ...draft.typed, [row.id]: record });
        setDraft({
          caseId: row.id,
          cursor: outcome.cursor ?? cursor,
          typed: typed(normalise({ ...values, ...outcome.changes })),
          before: { ...draft, typed: typed(values) },
        });
      }
    },
    save(settled) {
      const valid =
        entry !== undefined && !chartProblem({ ...entry, ...(settled && { values: settled }) });
      setTriedId(valid ? undefined : draft.caseId);
      if (valid && (settled || entry.unsaved)) {
        queue(entry, settled);
      }
      return valid;
    },
  };
}
