// What waits on the device: saves of cases, walk-ins, and other features' calls.
import type { Label, SchoolType } from '@/config';
import type { Method } from '@/dataProvider/request';
import type { SignedForm } from '@/dental/saves';
import type { Sitting } from '@/dental/teeth';
import type { Values } from '@/engine/core/resource';
import { masked } from '@/engine/core/sensitive';
import { newRequestId } from '@/engine/web/api/ApiError';
import { caseResource, type CaseValues } from '@/resources/case';
import type { Case, Question, Settlement, Sheet } from '../../calls';

/** `sittings` are corrections of some teeth's stamps, which a chart that is sent cannot carry. */
export type Changes = Partial<CaseValues> & { readonly sittings?: readonly Sitting[] };

/** Enough to name a child, and to enrol them again. It has no ID number or phone. */
export interface About {
  readonly child: Pick<Case, 'name' | 'gender' | 'birthDate' | 'grade' | 'className'>;
  readonly modelName: string;
  /** Null in a clinic. */
  readonly schoolName: string | null;
  readonly schoolType: SchoolType | null;
  /** These tell the case and its model from those that get their ids after a restore. */
  readonly createdAt?: string;
  readonly modelCreatedAt?: string;
}

/** Holds only the changed fields, so that little personal data is stored. */
export interface Edit {
  readonly modelId: number;
  /** Negative for a walk-in whom the server has yet to enrol. */
  readonly caseId: number;
  /** The version that the edit began from, or 0 if it began from none. */
  readonly version: number;
  readonly changes: Changes;
  /** What the changed fields held when it began. */
  readonly before: Values;
  /** Release 0.1.0 did not keep it. */
  readonly about?: About;
  /** What the changes rest on, such as consent, and a case that is enrolled again would lack. */
  readonly grounds?: Changes;
  /** For a child's first exam, the form that it was taken with. */
  readonly taken?: SignedForm;
  /** Makes it a walk-in, whose `changes` are the child's details. */
  readonly enrol?: { readonly match?: Settlement };
}

export interface Hold {
  /** `gone`: the case is deleted, erased, or outside the user's scope. */
  readonly kind: 'conflict' | 'refusal' | 'gone';
  /** In the server's words. */
  readonly message: string;
  /** What the server wants confirmed, if that is all that stands in the way. */
  readonly doubts?: Case['confirmed'];
  /** What the matcher asks about a walk-in. */
  readonly question?: Question;
}

interface Queued {
  /** Names the user's act on every device, for good. */
  readonly id: string;
  /** Names this state of it, so that of two windows only one can change it. */
  readonly requestId: string;
  /** Set when the server did not accept it. It then waits for the user, with all behind it. */
  readonly hold?: Hold;
}

export interface Save extends Edit, Queued {
  /** The ids of the later saves that were merged into it. */
  readonly absorbed?: readonly string[];
}

/** A later feature's write. It is sent with a `requestId`, so it must be a `writeEndpoint`. */
export interface CallToQueue {
  /** Calls about one subject go in order, such as `recheck 12`. */
  readonly subject: string;
  readonly call: { readonly method: Method; readonly path: string; readonly body: Values };
  readonly about: About;
  readonly label: Label;
  /** The page on which it was made, and can be corrected. */
  readonly link: string;
  /** The key of the kept visit whose child it answers with. */
  readonly keptIn?: string;
}

export interface QueuedCall extends CallToQueue, Queued {}

export type Work = Save | QueuedCall;

export function isSave(work: Work): work is Save {
  return !('call' in work);
}

/** Work in one lane is about one child, and is sent in order. */
export function laneOf(work: Work): number | string {
  return isSave(work) ? work.caseId : work.subject;
}

/** Of all the user's acts that it stands for. */
export function idsIn(work: Work): string[] {
  return [work.id, ...((isSave(work) && work.absorbed) || [])];
}

/** Whether the save is for an earlier case than the one of this `createdAt`, which now has its id. */
export function isDisplaced({ about }: Edit, createdAt: string | undefined): boolean {
  return Boolean(about?.createdAt && createdAt && about.createdAt !== createdAt);
}

export function hasChanges({ changes }: Edit): boolean {
  return Object.keys(changes).length > 0;
}

export function placeOf({ model, schoolType }: Sheet): Omit<About, 'child'> {
  const schoolName = model.schoolId ? String(model.names.schoolId) : null;
  return { modelName: model.displayName, schoolName, schoolType, modelCreatedAt: model.createdAt };
}

/** A sheet's cases do not name their model and school, so theirs need the sheet. */
export function aboutOf(row: Case, sheet?: Sheet): About {
  const { name, gender, birthDate, grade, className, names, schoolId, schoolType } = row;
  const schoolName = schoolId ? String(names.schoolId) : null;
  return {
    child: { name, gender, birthDate, grade, className },
    createdAt: row.createdAt,
    ...(sheet ? placeOf(sheet) : { modelName: String(names.modelId), schoolName, schoolType }),
  };
}

/** What an edit that takes the place of these saves must go on carrying. */
export function inheritedFrom(saves: readonly Edit[]): Pick<Edit, 'about' | 'grounds' | 'taken'> {
  const [first] = saves;
  const taken = saves.flatMap((save) => save.taken ?? []).at(-1);
  return { about: first?.about, grounds: first?.grounds, taken };
}

export function toSave(edit: Edit): Save {
  const before = masked(caseResource, edit.before);
  const id = newRequestId();
  return {
    ...edit,
    before: Object.fromEntries(Object.keys(edit.changes).map((name) => [name, before[name]])),
    id,
    requestId: id,
  };
}

/** The work with these changes, as a new state of it. */
export function revised<One extends Work>(work: One, changes: Partial<One>): One {
  return { ...work, ...changes, requestId: newRequestId() };
}
