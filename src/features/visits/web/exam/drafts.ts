// The editor's state: each child's unsaved changes, and the steps that undo goes back through.
import type { SignedForm } from '@/dental/saves';
import { sameValue } from '@/engine/core/record';
import type { Case } from '../../calls';
import type { Changes, Edit } from '../queue/saves';

export interface Draft {
  /** The case when typing began, so that a save can tell what others have changed since. */
  readonly base: Case;
  readonly changes: Changes;
  /** For a first exam, the sheet's form when typing began. The sheet may have a newer one by now. */
  readonly taken?: SignedForm;
}

interface Step {
  readonly caseId: number;
  /** The child's draft and the cursor before the step. */
  readonly draft: Draft | undefined;
  readonly cursor: number | undefined;
  /** Names the text being typed, so that consecutive keystrokes in it are one step. */
  readonly run?: string;
  /** If the step was a save, the edit that takes it back. */
  readonly reversal?: Edit;
}

export interface EditorState {
  readonly caseId: number | undefined;
  /** Undefined for the first tooth that needs attention. */
  readonly cursor: number | undefined;
  readonly drafts: Readonly<Partial<Record<number, Draft>>>;
  readonly steps: readonly Step[];
}

export function editorAt(caseId: number | undefined): EditorState {
  return { caseId, cursor: undefined, drafts: {}, steps: [] };
}

export function opened(editor: EditorState, caseId: number): EditorState {
  return { ...editor, caseId, cursor: undefined };
}

export function withDraft(
  editor: EditorState,
  caseId: number,
  draft: Draft | undefined,
): EditorState {
  const { [caseId]: _earlier, ...others } = editor.drafts;
  return { ...editor, drafts: draft ? { ...others, [caseId]: draft } : others };
}

/** A field that is set back to its first value leaves the draft, and an empty draft is dropped. */
export function edited(
  editor: EditorState,
  row: Case,
  given: Changes,
  run?: string,
  form?: SignedForm,
): EditorState {
  const draft = editor.drafts[row.id];
  const untouched = Object.entries(row).filter(([name]) => !(name in (draft?.changes ?? {})));
  const base = draft
    ? { ...draft.base, ...Object.fromEntries(untouched), version: draft.base.version }
    : row;
  const kept = Object.entries({ ...draft?.changes, ...given }).filter(
    ([name, value]) => !sameValue(value, base[name]),
  );
  const changes = Object.fromEntries(kept);
  if (sameValue(changes, draft?.changes ?? {})) {
    return editor;
  }
  const last = editor.steps.at(-1);
  const continues = run !== undefined && last?.run === run && last.caseId === row.id;
  const step = { caseId: row.id, draft, cursor: editor.cursor, run };
  const taken = draft?.taken ?? (row.form ? undefined : form);
  return {
    ...withDraft(editor, row.id, kept.length > 0 ? { base, changes, taken } : undefined),
    steps: continues ? editor.steps : [...editor.steps, step],
  };
}

/** Undo reaches back through this save and the typing that led to it, and no further. */
export function saved(editor: EditorState, reversal: Edit): EditorState {
  const { caseId } = reversal;
  const typing = editor.steps.filter((step) => step.caseId === caseId);
  const since = typing.map((step) => step.reversal !== undefined).lastIndexOf(true) + 1;
  const step = { caseId, draft: editor.drafts[caseId], cursor: editor.cursor, reversal };
  return { ...withDraft(editor, caseId, undefined), steps: [...typing.slice(since), step] };
}

/** Forgets a child's draft and its steps. */
export function dropped(editor: EditorState, caseId: number): EditorState {
  const steps = editor.steps.filter((step) => step.caseId !== caseId);
  return { ...withDraft(editor, caseId, undefined), steps };
}

/** Forgets what was typed for any but these children. After a restore, an id may be another child's. */
export function among(editor: EditorState, rows: readonly Case[]): EditorState {
  const drafts = Object.entries(editor.drafts).map(([id, draft]) => ({
    caseId: Number(id),
    draft,
  }));
  return [...drafts, ...editor.steps]
    .filter(({ caseId, draft }) => {
      const row = rows.find(({ id }) => id === caseId);
      return !row || (draft?.base.createdAt ?? row.createdAt) !== row.createdAt;
    })
    .reduce((now, { caseId }) => dropped(now, caseId), editor);
}

/** Follows walk-ins to the cases that they have become. */
export function renumbered(editor: EditorState, aliases: ReadonlyMap<number, number>): EditorState {
  const real = (caseId: number): number => aliases.get(caseId) ?? caseId;
  const drafted = Object.keys(editor.drafts).map(Number);
  const named = [editor.caseId ?? 0, ...drafted, ...editor.steps.map(({ caseId }) => caseId)];
  if (!named.some((caseId) => aliases.has(caseId))) {
    return editor;
  }
  const drafts: Partial<Record<number, Draft>> = {};
  for (const caseId of drafted) {
    const [draft, own] = [editor.drafts[caseId] as Draft, drafts[real(caseId)]];
    drafts[real(caseId)] = { ...draft, changes: { ...own?.changes, ...draft.changes } };
  }
  const steps = editor.steps.map((step) => {
    const caseId = real(step.caseId);
    return Object.assign({}, step, {
      caseId,
      reversal: step.reversal && { ...step.reversal, caseId },
    });
  });
  return { ...editor, caseId: editor.caseId && real(editor.caseId), drafts, steps };
}

/** Goes back one step, to that step's child. An undone save is a draft again. */
export function undone(editor: EditorState): EditorState {
  const step = editor.steps.at(-1);
  if (!step) {
    return editor;
  }
  const { caseId, cursor, draft } = step;
  return { ...withDraft(editor, caseId, draft), caseId, cursor, steps: editor.steps.slice(0, -1) };
}
