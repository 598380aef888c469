// One queued change of a case, and how it meets the changes of others.
import { masked } from '../../../../engine/core/personal';
import { sameValue } from '../../../../engine/core/record';
import type { Values } from '../../../../engine/core/resource';
import { newRequestId } from '../../../../engine/web/api/requestId';
import { caseResource } from '../../../../resources/case';
import type { Case } from '../../calls';

/** It names the child by id alone, and holds only the fields that changed. */
export interface Edit {
  readonly modelId: number;
  readonly caseId: number;
  /** The version that the edit began from. */
  readonly version: number;
  readonly changes: Values;
  /** What the changed fields held when it began. */
  readonly before: Values;
}

interface Hold {
  readonly kind: 'conflict' | 'refusal';
  /** In the server's words. */
  readonly message: string;
}

export interface Save extends Edit {
  /** Stands for one exact body: a new version takes a new id. */
  readonly requestId: string;
  /** Why it waits for the user's decision. */
  readonly hold?: Hold;
}

export function toSave(edit: Edit): Save {
  const before = masked(caseResource, edit.before);
  return {
    ...edit,
    before: Object.fromEntries(Object.keys(edit.changes).map((name) => [name, before[name]])),
    requestId: newRequestId(),
  };
}

export function isApplied({ changes }: Edit, row: Case): boolean {
  return Object.keys(changes).every((name) => sameValue(row[name], changes[name]));
}

/** The save on top of `row`, unless someone else has given one of its fields another value. */
export function rebased(save: Save, row: Case): Save | undefined {
  const theirs = masked(caseResource, row);
  const clashes = Object.keys(save.changes).some(
    (name) =>
      !sameValue(theirs[name], save.before[name]) && !sameValue(row[name], save.changes[name]),
  );
  return clashes ? undefined : { ...save, version: row.version, requestId: newRequestId() };
}
