// The children of a sheet as they stand now, and the part of them that the list shows.
import pinyin from 'pinyin-match';
import { groupedBy, searchForm } from '@/config';
import { isErased, Status, Verify } from '@/dental/case';
import { reopensReview, standingOf } from '@/dental/exam';
import { formAfter } from '@/dental/saves';
import { withSittings } from '@/dental/sittings';
import type { Case, Sheet } from '../../calls';
import type { CaseState } from '../charting/commands';
import { merged } from '../queue/merge';
import { inheritedFrom, isDisplaced, type Save } from '../queue/saves';
import { blankCase } from '../queue/walkIns';
import { answering } from './saving';

export interface RosterEntry {
  /** The case as the server has it. */
  readonly stored: Case;
  /** The case with its waiting saves applied. */
  readonly row: Case;
  readonly saves: readonly Save[];
}

/** The case as the server will have it once the saves have gone out. */
function withSaves(sheet: Sheet, stored: Case, saves: readonly Save[]): Case {
  // The oldest version stays, or a further save could pass over what the waiting ones hide.
  const version = Math.min(stored.version, ...saves.map((save) => save.version));
  const applied = (before: Case, save: Save): Case => {
    const { sittings, confirmed: _confirmed, ...changes } = save.changes;
    return save.version < stored.version
      ? merged([save], before).values
      : withSittings({ ...before, ...changes }, before, sittings);
  };
  const entered = { ...saves.reduce(applied, stored), version };
  const form = formAfter(stored, entered, inheritedFrom(saves).taken?.form) ?? sheet.form;
  const values = answering(form, entered);
  const verify = reopensReview(values, stored) ? Verify.pending : stored.verify;
  return { ...values, ...(standingOf(values, form) as Pick<Case, 'status' | 'form'>), verify };
}

/** By a child's last save. Only the child who was just saved is worked out again. */
const worked = new WeakMap<Save, { sheet: Sheet; entry: RosterEntry }>();
/** Of children with no saves. An entry that stays the same object is not drawn again. */
const untouched = new WeakMap<Case, RosterEntry>();
const standIns = new WeakMap<Save, Case>();

function entryOf(sheet: Sheet, stored: Case, saves: readonly Save[]): RosterEntry {
  const last = saves.at(-1);
  if (!last) {
    const entry = untouched.get(stored) ?? { stored, row: stored, saves };
    untouched.set(stored, entry);
    return entry;
  }
  const { sheet: from, entry: known } = worked.get(last) ?? {};
  const isSame =
    from === sheet &&
    known?.stored === stored &&
    known.saves.length === saves.length &&
    known.saves.every((save, at) => save === saves[at]);
  const edits = saves.filter(({ enrol }) => !enrol);
  const entry = isSame ? known : { stored, row: withSaves(sheet, stored, edits), saves };
  worked.set(last, { sheet, entry });
  return entry;
}

/** What the queue knows that the sheet may not. */
interface Queued {
  readonly answered: ReadonlyMap<number, Case>;
  readonly waiting: readonly Save[];
  readonly aliases: ReadonlyMap<number, number>;
}

export function currentRoster(sheet: Sheet, { answered, waiting, aliases }: Queued): RosterEntry[] {
  const rows = new Map(sheet.cases.map((row) => [row.id, row]));
  for (const row of answered.values()) {
    if (row.modelId === sheet.model.id && row.version > (rows.get(row.id)?.version ?? 0)) {
      rows.set(row.id, row);
    }
  }
  for (const save of waiting) {
    if (save.enrol && save.modelId === sheet.model.id && !aliases.has(save.caseId)) {
      standIns.set(save, standIns.get(save) ?? blankCase(save));
      rows.set(save.caseId, standIns.get(save) as Case);
    }
  }
  const byCase = groupedBy(waiting, ({ caseId }) => aliases.get(caseId) ?? caseId);
  return Array.from(rows.values(), (stored) => {
    const own = byCase.get(stored.id)?.filter((save) => !isDisplaced(save, stored.createdAt));
    return entryOf(sheet, stored, own ?? []);
  });
}

/** The child who is open in the editor. `values` includes what is typed and not yet saved. */
export type OpenCase = CaseState & RosterEntry;

export function classKey({ grade, className }: Case): string {
  return `${grade} ${className}`;
}

export function isToDo({ row }: RosterEntry): boolean {
  return row.status === Status.notExamined && !row.absence && !isErased(row);
}

export interface Filter {
  /** As `classKey` gives it; empty for every class. */
  readonly group: string;
  readonly awaiting: boolean;
  readonly search: string;
}

/** A search looks through every class, by name, pinyin or initials. */
export function filterRoster(
  roster: readonly RosterEntry[],
  { group, awaiting, search }: Filter,
): RosterEntry[] {
  // A Chinese input method puts apostrophes or spaces between the syllables still being typed.
  const text = searchForm(search).replace(/['\s]/g, '');
  return roster.filter(({ row }) =>
    text
      ? pinyin.match(searchForm(row.name).replaceAll(' ', ''), text) !== false
      : (!group || classKey(row) === group) &&
        (!awaiting || row.status === Status.awaitingTreatment),
  );
}

/** The nearest child of `shown` after (1) or before (-1) `caseId`, which may itself be filtered out. */
export function adjacentEntry(
  roster: readonly RosterEntry[],
  shown: readonly RosterEntry[],
  caseId: number | undefined,
  direction: 1 | -1,
): RosterEntry | undefined {
  const inOrder = direction === 1 ? roster : [...roster].reverse();
  const visible = new Set(shown);
  const index = inOrder.findIndex(({ row }) => row.id === caseId);
  return inOrder.slice(index + 1).find((entry) => visible.has(entry));
}
