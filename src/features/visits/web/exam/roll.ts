// The children of a sheet as they stand now, and the part of them that the list shows.
import pinyin from 'pinyin-match';
import { groupedBy } from '../../../../config/collections';
import { isErased, Status, Verify } from '../../../../dental/case';
import { checkCase } from '../../../../dental/exam';
import type { Case, Sheet } from '../../calls';
import type { Save } from '../queue/save';
import { contextOf } from './saving';

export interface Pupil {
  /** As the server has it. */
  readonly stored: Case;
  /** With the waiting saves applied. */
  readonly row: Case;
  readonly saves: readonly Save[];
}

function withSaves(sheet: Sheet, stored: Case, saves: readonly Save[], today: string): Case {
  const row = saves.reduce((all, { changes }) => ({ ...all, ...changes }), stored);
  const { status } = checkCase(row, contextOf(sheet, stored, today)).values;
  return { ...row, status, verify: Verify.pending };
}

export function rollOf(
  sheet: Sheet,
  answered: ReadonlyMap<number, Case>,
  waiting: readonly Save[],
  today: string,
): Pupil[] {
  const rows = new Map(sheet.cases.map((row) => [row.id, row]));
  for (const row of answered.values()) {
    if (row.modelId === sheet.model.id && row.version > (rows.get(row.id)?.version ?? 0)) {
      rows.set(row.id, row);
    }
  }
  const byCase = groupedBy(waiting, ({ caseId }) => caseId);
  return Array.from(rows.values(), (stored) => {
    const saves = byCase.get(stored.id);
    return {
      stored,
      row: saves ? withSaves(sheet, stored, saves, today) : stored,
      saves: saves ?? [],
    };
  });
}

export function classOf({ grade, className }: Case): string {
  return `${grade} ${className}`;
}

export function isToDo({ row }: Pupil): boolean {
  return row.status === Status.notExamined && !row.absence && !isErased(row);
}

export interface Filter {
  /** As `classOf` gives it; empty for every class. */
  readonly group: string;
  readonly awaiting: boolean;
  readonly search: string;
}

/** A search looks through every class, by name, pinyin or initials. */
export function filtered(roll: readonly Pupil[], { group, awaiting, search }: Filter): Pupil[] {
  // An input method divides the pinyin that it has not yet converted.
  const text = search.replace(/['\s]/g, '');
  return roll.filter(({ row }) =>
    text
      ? pinyin.match(row.name.replaceAll(' ', ''), text) !== false
      : (!group || classOf(row) === group) &&
        (!awaiting || row.status === Status.awaitingTreatment),
  );
}

/** The nearest child of `shown` after (1) or before (-1) this one, who need not be shown. */
export function neighbourOf(
  roll: readonly Pupil[],
  shown: readonly Pupil[],
  caseId: number | undefined,
  direction: 1 | -1,
): Pupil | undefined {
  const inOrder = direction === 1 ? roll : [...roll].reverse();
  const visible = new Set(shown);
  const index = inOrder.findIndex(({ row }) => row.id === caseId);
  return inOrder.slice(index + 1).find((pupil) => visible.has(pupil));
}
