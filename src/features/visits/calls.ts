// The calls of the sealant and fluoride programmes that no manifest generates.
import type { Label, SchoolType } from '@/config';
import type { DocumentType } from '@/dental/child';
import type { Counts } from '@/dental/counts';
import type { ModelTypeOption } from '@/dental/dictionaries';
import type { EarlierExam } from '@/dental/earlier';
import type { ExamForm } from '@/dental/form';
import type { Detail } from '@/dental/matching';
import type { Teeth } from '@/dental/teeth';
import type { RowOf } from '@/engine/core/resource';
import type { Option, RowProblem, SheetPlace } from '@/engine/core/wire';
import type { caseResource, childFields } from '@/resources/case';
import type { model } from '@/resources/model';

export const VISIT_CALLS = {
  /** GET `?ids=`: `ModelProgress[]`. The model lists here read it, and statistics answers it. */
  modelProgress: '/api/fad/model/progress',
  /** POST a model's fields with `schoolIds` for `schoolId`: a model for each school, or for none. */
  modelsForSchools: '/api/fad/model/batch',
  /** POST `RevisitRequest`: the new model. */
  revisit: '/api/fad/model/:id/revisit',
  /** GET, with `?print=true` when it is for printing: `Sheet`. */
  sheet: '/api/fad/model/:id/sheet',
  /** GET `?ids=`, the models that a device keeps: `KeptStates`. */
  kept: '/api/fad/model/kept',
  /** POST a walk-in child's fields, and `match`, a `Settlement`: the case, which may be one moved here or here already. */
  enrol: '/api/fad/model/:id/enrol',
  /** POST as to `enrol`, for a child whose case is elsewhere: `TransferAsked`. Transfers answers it. */
  askTransfer: '/api/fad/model/:id/transfer',
  /** GET: `{ name, base64 }` of a workbook for this model's school. */
  rosterTemplate: '/api/fad/model/:id/template',
  /** POST `RosterForm`, not encrypted: `RosterResult`. */
  rosterUpload: '/api/fad/model/upload/',
  /** GET: `RosterImport[]`, latest first. */
  rosterImports: '/api/fad/model/:id/imports',
  /** POST: `UndoResult`. */
  undoImport: '/api/fad/model/:id/imports/:importId/undo',
  /** POST `Review`: the number of cases reviewed, which is all of them or none. */
  review: '/api/fad/diagnose/review',
  /** PUT as to the case itself, with `sittings`, a `Sitting[]` of the teeth whose stamps to correct. */
  sittings: '/api/fad/diagnose/:id/sittings',
  /** POST `SaveBatch`: a `SaveOutcome` for each save, in order. */
  saves: '/api/fad/diagnose/saves',
  /** GET: the child's `PastExam[]`, latest first, this one among them. */
  history: '/api/fad/diagnose/:id/history',
} as const;

export function withId(call: string, id: number): string {
  return call.replace(':id', String(id));
}

export type Case = RowOf<typeof caseResource>;
export type Model = RowOf<typeof model>;

export type ChildDetails = Pick<Case, keyof typeof childFields>;

export const SHOWN_OF_CANDIDATE = [
  'name',
  'gender',
  'birthDate',
  'guardianPhone',
  'schoolType',
  'grade',
  'className',
] as const;

/** A known child whom a row may be. */
export interface Candidate {
  readonly childId: number;
  readonly differing: readonly Detail[];
  /** From their likeliest case, with the phone masked. Null if that is outside the user's scope. */
  readonly known:
    (Pick<Case, (typeof SHOWN_OF_CANDIDATE)[number]> & { readonly model: string }) | null;
}

/** What the user may decide about a child who was not enrolled. A refusal has it in `data.question`. */
export type Question =
  /** `sharesNumber`: a candidate has the row's number under another name. */
  | {
      readonly kind: 'perhaps';
      readonly candidates: readonly Candidate[];
      readonly sharesNumber: boolean;
    }
  | { readonly kind: 'erased' }
  /** The child's case of this round is elsewhere, and only a transfer brings it here. */
  | { readonly kind: 'transfer' };

/** The answer: a candidate's `childId`, none of them, or to enrol an erased child again. */
export type Settlement = number | 'new' | 'again';

export interface TransferAsked {
  /** The transfer's. */
  readonly id: number;
  /** Whether the case has moved at once, with nobody left to agree. */
  readonly done: boolean;
}

export const PROGRESS_COUNTS = [
  'enrolled',
  'examined',
  'awaitingTreatment',
  'toReview',
  'rejected',
  'sealedTeeth',
  'fluorideChildren',
] as const;

/** A rejected case is `enrolled` and `rejected`, and in no other count. */
export interface ModelProgress extends Pick<Counts, (typeof PROGRESS_COUNTS)[number]> {
  readonly id: number;
}

/** In `data.question` of a save that is refused until its `confirmed` holds these. */
export interface Unconfirmed {
  readonly kind: 'confirm';
  readonly doubts: Case['confirmed'];
}

export interface RevisitRequest {
  readonly startDate: string;
  readonly endDate: string;
  /** The first visit's, if left out. */
  readonly doctorIds?: readonly number[];
  /** For sealant: the share of the sealed children to draw at random, from 1 to 100 (the default). */
  readonly samplePercent?: number;
}

/** One exam of a child, with nothing in it that identifies them. */
export interface PastExam {
  /** Null if the case itself is outside the user's scope. */
  readonly id: number | null;
  readonly modelTypeName: string;
  readonly programme: number;
  readonly year: number;
  readonly yearType: number;
  readonly examDate: string;
  readonly treatmentDate: string | null;
  readonly teeth: Teeth;
  readonly fluorideApplied: boolean;
  readonly verify: number;
}

/** All that examining or printing a model takes, in one answer, so that work can go on offline. */
export interface Sheet {
  readonly model: Model;
  readonly modelType: ModelTypeOption & {
    readonly minAge: number | null;
    readonly maxAge: number | null;
    readonly letter: string | null;
    readonly aftercare: string | null;
  };
  /** What a new exam asks, and the server's signature on it. An examined case has its own `form`. */
  readonly form: ExamForm;
  readonly formPass: string;
  /** Null in appointment mode. */
  readonly schoolType: SchoolType | null;
  readonly hospitalTelephone: string | null;
  /** The model's doctors, who may be named as examiner or operator. */
  readonly doctors: readonly Option[];
  /** By grade, class and roster order, with ID numbers and phones masked. */
  readonly cases: readonly Case[];
  /** By case id: the child's last exam. In a revisit that is the first visit, if the child had one. */
  readonly lastVisits: Readonly<Partial<Record<number, PastExam>>>;
  /** By case id: all the child's earlier exams that were not rejected. */
  readonly earlierExams: Readonly<Partial<Record<number, readonly EarlierExam[]>>>;
  /** Models that treated a child before a transfer, and whose work is not the user's to change. */
  readonly foreignModelIds: readonly number[];
}

/** What a column of a roster can be read as. */
export const ROSTER_COLUMNS = {
  name: ['姓名', 'Name'],
  gender: ['性别', 'Gender'],
  birthDate: ['出生日期', 'Birth date'],
  idCard: ['身份证号', 'ID number'],
  documentType: ['证件类型', 'Document type'],
  documentNumber: ['其他证件号码', 'Document number'],
  passport: ['护照号', 'Passport number'],
  hongKongMacaoPermit: ['港澳通行证号', 'Hong Kong and Macao permit number'],
  taiwanPermit: ['台胞证号', 'Taiwan permit number'],
  studentNumber: ['学籍号', 'Student number'],
  grade: ['年级', 'Grade'],
  className: ['班级', 'Class'],
  guardianPhone: ['家长电话', "Guardian's phone"],
  consent: ['知情同意', 'Consent'],
  remarks: ['备注', 'Remarks'],
} as const satisfies Record<string, Label>;

export type RosterColumn = keyof typeof ROSTER_COLUMNS;

/** The user's word on headers, by their `text`. It overrules the synonyms. */
export type RosterMapping = Readonly<Record<string, RosterColumn | 'ignored'>>;

export interface RosterOptions {
  readonly schoolType: SchoolType;
  /** The year in which the school year starts. */
  readonly year: number;
  readonly mapping?: RosterMapping;
}

export interface RosterChild extends SheetPlace {
  readonly name: string;
  /** 0 male, 1 female. */
  readonly gender: 0 | 1;
  readonly birthDate: string;
  readonly idCard: string | null;
  readonly grade: number;
  /** Without the word for class: "3", or "向日葵". */
  readonly className: string;
  /** A mobile or a landline number. */
  readonly guardianPhone: string | null;
  readonly documentType?: DocumentType;
  readonly documentNumber?: string;
  readonly consent?: 'given' | 'refused';
}

/** A row that is not among the children, and why. */
export interface RosterProblem<Message = Label> extends RowProblem<Message> {
  /** When a damaged ID number is the only fault: the child as it can be imported without it. */
  readonly withoutIdCard?: RosterChild;
  /** When the row is sound, and waits for the user's decision. */
  readonly question?: Question;
  /** The child whom the question is about. */
  readonly child?: RosterChild;
}

export interface RosterHeader {
  readonly text: string;
  /** Null for a header that is unknown, and so not read. */
  readonly column: RosterColumn | 'ignored' | null;
  /** A value from below it, by which to recognise the column. */
  readonly example: string;
}

export interface RosterReading {
  readonly children: RosterChild[];
  readonly problems: RosterProblem[];
  /** What looks like children, and is neither among them nor among the problems. */
  readonly warnings: RowProblem<Label>[];
  /** Of all sheets, each text once. */
  readonly headers: RosterHeader[];
}

/** The parts of the multipart form besides `file` and `preview`, each as JSON. */
export interface RosterForm {
  readonly modelId: number;
  readonly mapping: RosterMapping;
  /** The children to import without their damaged ID number. */
  readonly withoutIdCard: readonly SheetPlace[];
  /** The answers to the rows' questions. */
  readonly matches: readonly (SheetPlace & { readonly match: Settlement })[];
}

/** `moved`: the child had an unexamined case in another of the hospital's models, which comes here. */
export type Outcome = 'added' | 'present' | 'moved';

export interface RosterResult {
  /** Whose grades the file was read as. */
  readonly schoolType: SchoolType;
  readonly headers: readonly RosterHeader[];
  readonly children: readonly (RosterChild & {
    readonly outcome: Outcome;
    readonly outOfAge: boolean;
    /** By field, what the case has now where the row will replace it. Numbers and phones are masked. */
    readonly replaces: Readonly<Record<string, unknown>>;
  })[];
  readonly problems: readonly RosterProblem<string>[];
  readonly warnings: readonly RowProblem[];
  /** Null in a preview, and when the file changed nothing. */
  readonly importId: number | null;
}

export interface RosterImport {
  readonly id: number;
  readonly fileName: string;
  readonly added: number;
  readonly moved: number;
  /** Children who were here, and whose details changed. */
  readonly changed: number;
  readonly createdAt: string;
  readonly createdBy: string;
  readonly undone: boolean;
}

export interface UndoResult {
  readonly removed: number;
  readonly movedBack: number;
  /** Children who have been examined since, or whose earlier model is gone. They stay. */
  readonly kept: number;
}

export interface Review {
  /** The versions that the reviewer saw. */
  readonly cases: readonly { readonly id: number; readonly version: number }[];
  readonly verify: 1 | 2;
  /** Needed to reject. */
  readonly reason?: string;
}
