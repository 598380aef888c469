// What has been typed and not saved, for any number of children, and the way back.
import { sameValue } from '../../../../engine/core/record';
import type { CaseValues } from '../../../../resources/case';
import type { Case } from '../../calls';
import type { Edit } from '../queue/save';

export interface Draft {
  /** The case when typing began, so that a save can tell what others have changed since. */
  readonly base: Case;
  readonly changes: Partial<CaseValues>;
}

interface Step {
  readonly caseId: number;
  /** The child's draft and the cursor before the step. */
  readonly draft: Draft | undefined;
  readonly cursor: number | undefined;
  /** A run of changes to one text is one step. */
  readonly run?: string;
  /** What the step saved. */
  readonly saved?: Edit;
}

export interface Desk {
  readonly caseId: number | undefined;
  /** Undefined for the first tooth that needs attention. */
  readonly cursor: number | undefined;
  readonly drafts: Readonly<Partial<Record<number, Draft>>>;
  readonly steps: readonly Step[];
}

export function deskAt(caseId: number | undefined): Desk {
  return { caseId, cursor: undefined, drafts: {}, steps: [] };
}

export function opened(desk: Desk, caseId: number): Desk {
  return { ...desk, caseId, cursor: undefined };
}

export function withDraft(desk: Desk, caseId: number, draft: Draft | undefined): Desk {
  const { [caseId]: _earlier, ...others } = desk.drafts;
  return { ...desk, drafts: draft ? { ...others, [caseId]: draft } : others };
}

/** A field that is back at its first value is no change, and a draft without changes is none. */
export function edited(desk: Desk, row: Case, given: Partial<CaseValues>, run?: string): Desk {
  const draft = desk.drafts[row.id];
  const untouched = Object.entries(row).filter(([name]) => !(name in (draft?.changes ?? {})));
  const base = draft
    ? { ...draft.base, ...Object.fromEntries(untouched), version: draft.base.version }
    : row;
  const kept = Object.entries({ ...draft?.changes, ...given }).filter(
    ([name, value]) => !sameValue(value, base[name]),
  );
  const changes = Object.fromEntries(kept);
  if (sameValue(changes, draft?.changes ?? {})) {
    return desk;
  }
  const last = desk.steps.at(-1);
  const continues = run !== undefined && last?.run === run && last.caseId === row.id;
  const step = { caseId: row.id, draft, cursor: desk.cursor, run };
  return {
    ...withDraft(desk, row.id, kept.length > 0 ? { base, changes } : undefined),
    steps: continues ? desk.steps : [...desk.steps, step],
  };
}

/** Undo reaches back through this save and the typing that led to it, and no further. */
export function saved(desk: Desk, edit: Edit): Desk {
  const { caseId } = edit;
  const typing = desk.steps.filter((step) => step.caseId === caseId);
  const since = typing.map((step) => step.saved !== undefined).lastIndexOf(true) + 1;
  const step = { caseId, draft: desk.drafts[caseId], cursor: desk.cursor, saved: edit };
  return { ...withDraft(desk, caseId, undefined), steps: [...typing.slice(since), step] };
}

/** Forgets a child's draft and its steps. */
export function dropped(desk: Desk, caseId: number): Desk {
  const steps = desk.steps.filter((step) => step.caseId !== caseId);
  return { ...withDraft(desk, caseId, undefined), steps };
}

/** Goes back one step, to that step's child. An undone save is a draft again. */
export function undone(desk: Desk): Desk {
  const step = desk.steps.at(-1);
  if (!step) {
    return desk;
  }
  const { caseId, cursor, draft } = step;
  return { ...withDraft(desk, caseId, draft), caseId, cursor, steps: desk.steps.slice(0, -1) };
}

export function reverseOf(edit: Edit): Edit {
  return { ...edit, changes: edit.before, before: edit.changes };
}
