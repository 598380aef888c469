// A save is one queued change of a case. Saves wait in IndexedDB, and outlive the session.
import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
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
import { caseResource, type CaseValues } from '@/resources/case';
import type { Case } from '../../calls';

/** `sittings` are corrections of some teeth's stamps, which a chart that is sent cannot carry. */
export type Changes = Partial<CaseValues> & { readonly sittings?: readonly Sitting[] };

/** Holds the case's id and only the changed fields, so that little personal data is stored. */
export interface Edit {
  readonly modelId: number;
  readonly caseId: number;
  /** The version that the edit began from. */
  readonly version: number;
  readonly changes: Changes;
  /** What the changed fields held when it began. */
  readonly before: Values;
}

interface Hold {
  readonly kind: 'conflict' | 'refusal';
  /** In the server's words. */
  readonly message: string;
  /** What the server wants confirmed, if that is all that stands in the way. */
  readonly doubts?: Case['confirmed'];
}

export interface Save extends Edit {
  /** Identifies one exact request body, so a save moved to a new version gets a new id. */
  readonly requestId: string;
  /** Set when the server did not accept the save, which then waits for the user's decision. */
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

interface Schema extends DBSchema {
  saves: {
    key: number;
    value: Save & { readonly owner: string };
    indexes: { owner: string; requestId: string };
  };
}

export interface SaveStore {
  /** Oldest first. */
  readonly list: () => Promise<Save[]>;
  /** All of them or none. */
  readonly add: (saves: readonly Save[]) => Promise<void>;
  /** Puts `next` in the save's place, or deletes it. Does nothing if another window got there first. */
  readonly replace: (save: Save, next?: Save) => Promise<void>;
}

function open(): Promise<IDBPDatabase<Schema>> {
  return openDB<Schema>('waiting-saves', 1, {
    upgrade(database) {
      const saves = database.createObjectStore('saves', { autoIncrement: true });
      saves.createIndex('owner', 'owner');
      saves.createIndex('requestId', 'requestId');
    },
  });
}

/** Opens a connection for each use, because the browser may close a kept one at any time. */
async function using<Result>(
  work: (database: IDBPDatabase<Schema>) => Promise<Result>,
): Promise<Result> {
  const database = await open();
  return work(database).finally(() => database.close());
}

/** The saves of one user of one deployment. */
export function openSaveStore(owner: string): SaveStore {
  return {
    list: () => using((database) => database.getAllFromIndex('saves', 'owner', owner)),
    add: (saves) =>
      using(async (database) => {
        // Strict durability flushes to disk, since a tablet's battery may give out at any moment.
        const { store, done } = database.transaction('saves', 'readwrite', {
          durability: 'strict',
        });
        await Promise.all([done, ...saves.map(async (save) => store.add({ ...save, owner }))]);
      }),
    replace: ({ requestId }, next) =>
      using(async (database) => {
        const { store, done } = database.transaction('saves', 'readwrite');
        const change = async (): Promise<void> => {
          const cursor = await store.index('requestId').openCursor(requestId);
          await (next ? cursor?.update({ ...next, owner }) : cursor?.delete());
        };
        await Promise.all([done, change()]);
      }),
  };
}
