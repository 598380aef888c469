// The state of the supervisor's sheet: what is typed, what is saved, and the undo history.
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { Label } from '@/config';
import { call } from '@/dataProvider/client';
import { parseReexamination } from '@/dental/reexamination';
import { sameValue } from '@/engine/core/record';
import type { ApiError } from '@/engine/web/api/ApiError';
import { confirm } from '@/engine/web/feedback';
import { say } from '@/engine/web/i18n/say';
import { useKeep, useKeptState, useRestored } from '@/engine/web/keptWork';
import { useUnsavedWork } from '@/engine/web/useTab';
import { withId } from '@/features/visits/calls';
import { firstTooth, type Charting, type Dentition } from '@/features/visits/web';
import {
  SUPERVISION_CALLS,
  type Reexamination,
  type SampledChild,
  type SampleSheet,
} from '../../calls';
import { normalise, outcomeOfKey, type BlindMouth } from './blindCommands';

export interface SheetEntry {
  readonly row: SampledChild;
  readonly values: Reexamination;
  /** The values differ from what the server has. */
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
  readonly saving: boolean;
  /** Why the current child could not be saved. */
  readonly problem: Label | undefined;
  readonly open: (caseId: number) => void;
  /** Starts to send the current child's record, and returns whether it was valid. */
  readonly save: () => boolean;
}

export function isToDo({ values, unsaved }: SheetEntry): boolean {
  return unsaved || (!values.teeth && !values.absence);
}

function chartProblem({ row, values }: SheetEntry): Label | undefined {
  return values.teeth ? parseReexamination(values.teeth, row.form).problem : undefined;
}

function mayReplace({ name }: SampledChild): Promise<boolean> {
  return confirm({
    message: say([
      `这份草稿之后，“${name}”的复核记录已在别处保存过。要用草稿覆盖吗？`,
      `A record of “${name}” was saved elsewhere after this draft. Replace it with the draft?`,
    ]),
    ok: say(['用草稿覆盖', 'Replace it']),
    cancel: say(['保留已保存的记录', 'Keep the saved record']),
    danger: true,
  });
}

export function useReexamination({ supervision, children }: SampleSheet): SheetState {
  const [saved, setSaved] = useState<ByChild>({});
  const restored = useRestored<KeptSheet>('re-examination');
  const [over, setOver] = useState(restored?.over ?? {});
  const [draft, setDraft] = useState<Draft>(
    () =>
      restored ?? {
        caseId: (children.find(({ teeth, absence }) => !teeth && !absence) ?? children[0])?.id,
        typed: {},
      },
  );
  const [dentition, setDentition] = useState<Dentition>('mixed');
  // The server may hold what it did not confirm, so undoing back to the old marks needs a save too.
  const [unconfirmed, setUnconfirmed] = useKeptState<readonly number[]>('unconfirmed', []);
  const [triedId, setTriedId] = useState<number>();
  const path = withId(SUPERVISION_CALLS.child, supervision.id);
  // A failed save has shown its message, and leaves the child marked as unsaved.
  const { mutate, isPending } = useMutation({
    // One at a time, so that a child's later record cannot be overtaken by an earlier one.
    scope: { id: path },
    mutationFn: ({ row, values }: SheetEntry) =>
      call('PUT', path.replace(':caseId', String(row.id)), { body: values }),
    onSuccess(_, { row, values }) {
      setSaved((now) => ({ ...now, [row.id]: values }));
      setUnconfirmed((ids) => ids.filter((id) => id !== row.id));
    },
    onError: (error: ApiError, { row }) =>
      setUnconfirmed((ids) => (error.isRefusal ? ids : [...ids, row.id])),
  });

  const storedOf = ({ id, teeth, absence }: SampledChild): Reexamination =>
    saved[id] ?? { teeth, absence };
  const roll = children.map((row): SheetEntry => {
    const stored = storedOf(row);
    const values = draft.typed[row.id] ?? stored;
    return { row, values, unsaved: !sameValue(values, stored) || unconfirmed.includes(row.id) };
  });
  const unsent = roll.filter(({ unsaved }) => unsaved);
  useUnsavedWork(unsent.length > 0);
  useKeep('re-examination', {
    caseId: draft.caseId,
    cursor: draft.cursor,
    typed: Object.fromEntries(unsent.map(({ row, values }) => [row.id, values])),
    over: Object.fromEntries(unsent.map(({ row }) => [row.id, over[row.id] ?? storedOf(row)])),
  } satisfies KeptSheet);
  const send = async (sent: SheetEntry): Promise<void> => {
    const { row, unsaved } = sent;
    const stored = storedOf(row);
    const overtaken =
      unsaved && !unconfirmed.includes(row.id) && !sameValue(over[row.id] ?? stored, stored);
    if (overtaken && !(await mayReplace(row))) {
      setDraft((now) => ({ ...now, typed: { ...now.typed, [row.id]: undefined }, before: now }));
      return;
    }
    setOver((now) => ({ ...now, [row.id]: undefined }));
    mutate(sent);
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
    saving: isPending,
    problem: entry && triedId === entry.row.id ? chartProblem(entry) : undefined,
    open: (caseId) => setDraft((now) => ({ ...now, caseId, cursor: undefined })),
    point: (cursor) => setDraft((now) => ({ ...now, cursor })),
    undo: () => setDraft((now) => now.before ?? now),
    apply(outcome) {
      if (current && outcome) {
        const { row, values, cursor } = current;
        const typed = (record: Reexamination): ByChild => ({ ...draft.typed, [row.id]: record });
        setDraft({
          caseId: row.id,
          cursor: outcome.cursor ?? cursor,
          typed: typed(normalise({ ...values, ...outcome.changes })),
          before: { ...draft, typed: typed(values) },
        });
      }
    },
    save() {
      const valid = entry !== undefined && !chartProblem(entry);
      setTriedId(valid ? undefined : draft.caseId);
      if (valid && draft.typed[entry.row.id]) {
        void send(entry);
      }
      return valid;
    },
  };
}
