// What the supervisor has typed, what the server has of it, and the way back.
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { Label } from '../../../../config/label';
import { call } from '../../../../dataProvider/client';
import { parseReexamination } from '../../../../dental/reexamination';
import { sameValue } from '../../../../engine/core/record';
import { useUnsavedWork } from '../../../../engine/web/useTab';
import { withId } from '../../../visits/calls';
import type { Charting } from '../../../visits/web/charting/commands';
import { firstTooth } from '../../../visits/web/charting/cursor';
import {
  SUPERVISION_CALLS,
  type Reexamination,
  type SampledChild,
  type SampleSheet,
} from '../../calls';
import { outcomeOfKey, tidied, type Seat } from './blindCommands';

export interface Pupil {
  readonly row: SampledChild;
  readonly values: Reexamination;
  /** The server has something else. */
  readonly unsaved: boolean;
}

type ByChild = Readonly<Partial<Record<number, Reexamination>>>;

interface Desk {
  readonly caseId: number | undefined;
  readonly cursor?: number;
  readonly typed: ByChild;
  /** The desk before the last mark. */
  readonly before?: Desk;
}

export interface Reexamining extends Charting<Seat & Pupil> {
  readonly roll: readonly Pupil[];
  readonly mayUndo: boolean;
  readonly saving: boolean;
  /** Why the current child could not be saved. */
  readonly problem: Label | undefined;
  readonly open: (caseId: number) => void;
  /** Starts to send the current child's record, and tells whether it was fit to send. */
  readonly save: () => boolean;
}

export function isToDo({ values, unsaved }: Pupil): boolean {
  return unsaved || (!values.teeth && !values.absence);
}

function problemOf({ row, values }: Pupil): Label | undefined {
  return values.teeth ? parseReexamination(values.teeth, row.form).problem : undefined;
}

export function useReexamination({ supervision, children }: SampleSheet): Reexamining {
  const [saved, setSaved] = useState<ByChild>({});
  const [desk, setDesk] = useState<Desk>(() => ({
    caseId: (children.find(({ teeth, absence }) => !teeth && !absence) ?? children[0])?.id,
    typed: {},
  }));
  const [triedId, setTriedId] = useState<number>();
  const path = withId(SUPERVISION_CALLS.child, supervision.id);
  // A failed save has shown its message, and leaves the child marked as unsaved.
  const { mutate, isPending } = useMutation({
    // One at a time, so that a child's later record cannot be overtaken by an earlier one.
    scope: { id: path },
    mutationFn: ({ row, values }: Pupil) =>
      call('PUT', path.replace(':caseId', String(row.id)), { body: values }),
    onSuccess: (_, { row, values }) => setSaved((now) => ({ ...now, [row.id]: values })),
  });

  const roll = children.map((row): Pupil => {
    const stored = saved[row.id] ?? { teeth: row.teeth, absence: row.absence };
    const values = desk.typed[row.id] ?? stored;
    return { row, values, unsaved: !sameValue(values, stored) };
  });
  useUnsavedWork(roll.some(({ unsaved }) => unsaved));
  const pupil = roll.find(({ row }) => row.id === desk.caseId);
  const current = pupil && {
    ...pupil,
    context: { form: pupil.row.form },
    cursor: desk.cursor ?? firstTooth(pupil.values.teeth ?? {}, { form: pupil.row.form }),
  };

  return {
    roll,
    current,
    outcomeOfKey,
    mayUndo: desk.before !== undefined,
    saving: isPending,
    problem: pupil && triedId === pupil.row.id ? problemOf(pupil) : undefined,
    open: (caseId) => setDesk((now) => ({ ...now, caseId, cursor: undefined })),
    point: (cursor) => setDesk((now) => ({ ...now, cursor })),
    undo: () => setDesk((now) => now.before ?? now),
    apply(outcome) {
      if (current && outcome) {
        const { row, values, cursor } = current;
        const typed = (record: Reexamination): ByChild => ({ ...desk.typed, [row.id]: record });
        setDesk({
          caseId: row.id,
          cursor: outcome.cursor ?? cursor,
          typed: typed(tidied({ ...values, ...outcome.changes })),
          before: { ...desk, typed: typed(values) },
        });
      }
    },
    save() {
      const fit = pupil !== undefined && !problemOf(pupil);
      setTriedId(fit ? undefined : desk.caseId);
      if (fit && desk.typed[pupil.row.id]) {
        mutate(pupil);
      }
      return fit;
    },
  };
}
