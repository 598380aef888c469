// Each sampled child's record as it now stands: the server's, with what waits on the device over it.
import { useEffect, useState } from 'react';
import { pick } from '@/config';
import { useObserved } from '@/engine/web/browser/observable';
import { withId } from '@/features/visits/calls';
import {
  enqueueCall,
  keyOf,
  onCallAnswered,
  waitingWork,
  type QueuedCall,
  type Work,
} from '@/features/visits/web';
import {
  SUPERVISION_CALLS,
  type Reexamination,
  type SampledChild,
  type SampleSheet,
  type SavedReexamination,
} from '../../calls';
import { keptSamples } from '../keptSamples';
import { sheetPath } from '../workflow';

export interface ChildRecord {
  /** As the server has them. */
  readonly row: SampledChild;
  /** Their saves that wait, oldest first. */
  readonly calls: readonly QueuedCall[];
  readonly saved: Reexamination;
}

export function recordOf({ teeth = null, absence = null }: Partial<Reexamination>): Reexamination {
  return { teeth, absence };
}

function callsAbout(supervisionId: number, all: readonly Work[]): QueuedCall[] {
  return all.filter(
    (work): work is QueuedCall =>
      'call' in work && work.keptIn === keyOf(keptSamples, supervisionId),
  );
}

function pathOf({ supervision }: SampleSheet, { id }: SampledChild): string {
  return withId(SUPERVISION_CALLS.child, supervision.id).replace(':caseId', String(id));
}

export function isWaiting({ supervision }: SampleSheet): boolean {
  return callsAbout(supervision.id, waitingWork.get()).length > 0;
}

/** Queues `values`, which were typed over `over`. Rejects if the browser cannot keep them. */
export function queueRecord(
  sheet: SampleSheet,
  row: SampledChild,
  body: SavedReexamination,
  replaced: readonly QueuedCall[],
): Promise<void> {
  const { id, displayName, schoolId, names } = sheet.supervision;
  const path = pathOf(sheet, row);
  return enqueueCall(
    {
      subject: path,
      call: { method: 'PUT', path, body: { ...body } },
      keptIn: keyOf(keptSamples, id),
      label: ['督导复核', 'Re-examination'],
      link: `${sheetPath(id)}?case=${row.id}`,
      about: {
        child: pick(row, 'name', 'gender', 'birthDate', 'grade', 'className'),
        modelName: displayName,
        schoolName: schoolId ? String(names.schoolId) : null,
        schoolType: row.schoolType,
      },
    },
    replaced,
  );
}

export function useRecords(sheet: SampleSheet, refetch: () => unknown): ChildRecord[] {
  const { id } = sheet.supervision;
  const calls = callsAbout(id, useObserved(waitingWork));
  // Answers hold until the sheet is read again, which then has them too.
  const [answers, setAnswers] = useState({ sheet, rows: [] as readonly SampledChild[] });
  if (answers.sheet !== sheet) {
    setAnswers({ sheet, rows: [] });
  }
  useEffect(() => {
    const heard = new Set<string>();
    let known = callsAbout(id, waitingWork.get());
    const stops = [
      onCallAnswered((queued, row) => {
        if (callsAbout(id, [queued]).length > 0) {
          heard.add(queued.id);
          setAnswers((now) => ({ ...now, rows: [row as SampledChild, ...now.rows] }));
        }
      }),
      waitingWork.subscribe(() => {
        const before = known;
        known = callsAbout(id, waitingWork.get());
        // Refused, or sent by another window: either way the server knows more than this page.
        const isBehind = before.some(
          (one) =>
            !one.hold && !heard.has(one.id) && !known.some((now) => now.id === one.id && !now.hold),
        );
        if (isBehind) {
          refetch();
        }
      }),
    ];
    return () => stops.forEach((stop) => stop());
  }, [id, refetch]);

  return sheet.children.map((listed) => {
    const row = answers.rows.find((one) => one.id === listed.id) ?? listed;
    const own = calls.filter(({ subject }) => subject === pathOf(sheet, row));
    return { row, calls: own, saved: recordOf(own.at(-1)?.call.body ?? row) };
  });
}
