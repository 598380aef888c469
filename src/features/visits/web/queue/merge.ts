// Puts a waiting save on top of a case that has changed since the save began.
import { fromStamp, isSittingField } from '@/dental/case';
import { withSittings } from '@/dental/sittings';
import {
  isTreated,
  newlyTreated,
  newStamp,
  sittingsIn,
  withoutStamps,
  type Sitting,
  type Stamp,
  type Teeth,
} from '@/dental/teeth';
import { only, sameValue } from '@/engine/core/record';
import type { Values } from '@/engine/core/resource';
import { masked } from '@/engine/core/sensitive';
import { newRequestId } from '@/engine/web/api/ApiError';
import { caseResource } from '@/resources/case';
import type { Case } from '../../calls';
import type { Edit, Save } from './saves';

/** The sittings of these teeth, as a save that corrects them says it. */
export function toCorrections(teeth: Teeth | null, numbers: readonly number[]): Sitting[] {
  return sittingsIn(teeth, numbers).map(({ modelId: _modelId, ...sitting }) => sitting);
}

/** The stamp that `row` has for the first thing that an edit treats. Undefined if it treats nothing. */
function treatedBy({ changes, before }: Edit, row: Case): Stamp | undefined {
  const earlier = before.teeth as Teeth | undefined;
  const [number] = newlyTreated(changes.teeth ?? null, earlier);
  if (number === undefined) {
    return undefined;
  }
  const isDone = newlyTreated(row.teeth, earlier).includes(number);
  return isDone ? newStamp(row.teeth?.[number], earlier?.[number]) : {};
}

/** The case in the terms of an edit, so that what the server adds is not taken for another's change. */
function asEdited(edit: Edit, row: Case): Values {
  const { changes } = edit;
  const tooth = treatedBy(edit, row);
  const corrected = changes.sittings?.flatMap(({ teeth }) => teeth) ?? [];
  const isCorrected =
    corrected.every((number) => isTreated(row.teeth?.[number])) &&
    sameValue(withSittings(row, row, changes.sittings).teeth, row.teeth);
  return {
    ...row,
    // In a save that treats, the operator and the rest describe its own teeth, not the latest sitting.
    ...(tooth && (tooth.treatedOn ? fromStamp(tooth) : only(changes, isSittingField))),
    teeth: withoutStamps(row.teeth),
    sittings: isCorrected ? changes.sittings : toCorrections(row.teeth, corrected),
    confirmed: changes.confirmed,
  };
}

export function isApplied(edit: Edit, row: Case): boolean {
  const now = asEdited(edit, row);
  return Object.entries(edit.changes).every(([name, value]) => sameValue(now[name], value));
}

/** The save on top of `row`, unless someone else has given one of its fields another value. */
export function rebased(save: Save, row: Case): Save | undefined {
  const now = asEdited(save, row);
  const theirs = masked(caseResource, now);
  // Its teeth are treated already, so sending its sitting again would correct the latest one.
  const isDone = treatedBy(save, row)?.treatedOn !== undefined;
  const isSpent = (name: string): boolean => isDone && isSittingField(name);
  const clashes = Object.entries(save.changes).some(
    ([name, value]) =>
      (isSpent(name) || !sameValue(theirs[name], save.before[name])) &&
      !sameValue(now[name], value),
  );
  const changes = only(save.changes, (name) => !isSpent(name));
  return clashes
    ? undefined
    : { ...save, changes, version: row.version, requestId: newRequestId() };
}
