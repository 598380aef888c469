// The calls by which a class's guardians consent, its teacher follows them up, and staff see both.
// The families' pages load this file, so it imports only types from the manifests.
import type { Label } from '@/config';
import type { Report } from '@/dental/report';
import { date, text } from '@/engine/core/fields';
import type { RowOf } from '@/engine/core/resource';
import type { Case } from '@/features/visits/calls';
import type { consentResponse } from '@/resources/consentResponse';

export const CONSENT_CALLS = {
  /**
   * POST a `ClassKey`: its `ClassTokens`, made if it has none. DELETE, with the `ClassKey` and
   * perhaps `which=parent|teacher` in the query, revokes them.
   */
  classLink: '/api/fad/model/:id/classLink',
  /** GET: a `ClassState` for each class. POST: the same, after making every token that is lacking. */
  classes: '/api/fad/model/:id/classes',
  /** GET: the `ModelConsents`, for the exam sheet. */
  consents: '/api/fad/model/:id/consents',
  /** GET: a `Slip` for each signed response that counts, in class order. */
  slips: '/api/fad/model/:id/slips',
  /** GET: the `Slip` of a response that was signed on a phone. */
  slip: '/api/fad/consent/:id/slip',
  /** With no login. GET: the `Invitation`. POST a `Claim` and an `Answer`: `Received`. */
  guardian: '/api/parent/class/:token',
  /** With no login. GET: the `Receipt`. POST a new `Answer`: the `Receipt`. */
  receipt: '/api/parent/consent/:token',
  /** With no login. POST a `Withdrawal`: the `Receipt`. */
  withdraw: '/api/parent/consent/:token/withdraw',
  /** With no login. GET: the `TeacherView`. */
  teacher: '/api/teacher/class/:token',
  /** With no login. PUT a `Tick`, or DELETE to undo it: the `TeacherView`. */
  tick: '/api/teacher/class/:token/slip/:id',
} as const;

export const CONSENT_PAGES = {
  guardian: '/xtskqyy/consent/:token',
  receipt: '/xtskqyy/receipt/:token',
  teacher: '/xtskqyy/teacher/:token',
} as const;

/** The one answer for a token that is unknown, revoked, expired or of another kind. */
export const DEAD_CODE: Label = [
  '链接无效或已失效，请联系学校或检查医院',
  'This link is wrong or no longer works. Ask the school or the examining hospital',
];

export type ConsentResponse = RowOf<typeof consentResponse>;

export type Decision = 'given' | 'refused';

export interface ClassKey {
  readonly grade: number | null;
  readonly className: string | null;
}

export interface ClassTokens {
  readonly parentToken: string;
  readonly teacherToken: string;
}

export interface ClassState extends ClassKey, Pick<Case, 'schoolType'> {
  readonly total: number;
  /** The children whose consent is not unknown, however it came. */
  readonly answered: number;
  readonly given: number;
  /** With the withdrawn and the disputed. */
  readonly refused: number;
  readonly disputed: number;
  /** Responses that wait to be linked. */
  readonly unmatched: number;
  /** The children whose result a guardian has opened. */
  readonly opened: number;
  readonly parentToken: string | null;
  readonly teacherToken: string | null;
}

export interface CaseConsent extends Pick<
  Case,
  'version' | 'consent' | 'consentDate' | 'contraindications'
> {
  readonly caseId: number;
  /** The latest response that counts, on which `settle` can be run. */
  readonly responseId: number | null;
  readonly source: 'phone' | 'paper' | 'staff' | null;
  readonly disputed: boolean;
  readonly erasureAsked: boolean;
}

export interface ModelConsents {
  /** Send it back as `since`. */
  readonly stamp: string;
  /** Null if nothing differs from the answer whose stamp was sent. */
  readonly cases: readonly CaseConsent[] | null;
  readonly unmatched: number;
}

/** All that a guardian reads before signing, as plain text in one language. */
export interface Letter {
  /** A digest of the rest. */
  readonly version: string;
  readonly paragraphs: readonly string[];
  /** The two questions, which are asked apart. */
  readonly treatment: string;
  readonly data: string;
  /** The contraindications that are asked about. */
  readonly questions: readonly { readonly value: string; readonly text: string }[];
}

/** A signature is drawn in this box. */
export const PAD = { width: 600, height: 300, strokes: 100, points: 3000 } as const;

/** Strokes, each as whole numbers within `PAD`: x, y, x, y and so on. */
export type Signature = readonly (readonly number[])[];

/** The `d` of an SVG path in `PAD`'s box. Draw it with no fill and round ends. */
export function signaturePath(signature: Signature): string {
  return signature.map((stroke) => `M${stroke.join(' ')}l0 0`).join('');
}

/** Whether there is more than a tap or a slip of the finger. */
function isSigned(signature: Signature): boolean {
  const steps = signature.flatMap((stroke) =>
    stroke.slice(2).map((value, at) => Math.abs(value - (stroke[at] ?? 0))),
  );
  return steps.reduce((sum, step) => sum + step, 0) >= PAD.height / 3;
}

export function signatureProblem(given: unknown): Label | undefined {
  const isPlace = (value: unknown, at: number): boolean =>
    Number.isInteger(value) &&
    Number(value) >= 0 &&
    Number(value) <= (at % 2 === 0 ? PAD.width : PAD.height);
  const isStroke = (one: unknown): boolean =>
    Array.isArray(one) && one.length > 0 && one.length % 2 === 0 && one.every(isPlace);
  const strokes = given ?? [];
  if (!Array.isArray(strokes) || !strokes.every(isStroke)) {
    return [
      `须为笔画的列表，每笔是 ${PAD.width}×${PAD.height} 之内的整数坐标`,
      `Must be a list of strokes, each of whole coordinates within ${PAD.width}×${PAD.height}`,
    ];
  }
  if (strokes.length > PAD.strokes || strokes.flat().length > PAD.points * 2) {
    return ['笔画太多，请清除后重签', 'Too long. Clear it and sign again'];
  }
  return isSigned(strokes as Signature) ? undefined : ['请用手指签名', 'Sign with your finger'];
}

export interface Invitation {
  /** The school, or the hospital in appointment mode. */
  readonly place: string;
  readonly className: string;
  readonly returnBy: string | null;
  readonly letter: Letter;
}

/** Whose guardian this is. One of the two proofs must be given, and both may be. */
export interface Claim {
  readonly name: string;
  readonly phoneDigits?: string | null;
  readonly birthDate?: string | null;
  readonly guardianName: string;
  readonly relation: 'mother' | 'father' | 'other';
}

export const CLAIM_TEXTS = {
  name: text(['孩子姓名', "Child's name"], { required: true, max: 50 }),
  phoneDigits: text(['家长电话后四位', "Last 4 digits of the guardian's phone"], {
    format: 'digits',
    min: 4,
    max: 4,
  }),
  birthDate: date(['孩子的出生日期', "Child's birth date"]),
  guardianName: text(['您的姓名', 'Your name'], { required: true, max: 50 }),
};

export const NO_PROOF: Label = [
  '请填写电话后四位，或孩子的出生日期',
  "Give the last 4 digits, or the child's birth date",
];

export interface Answer {
  readonly letterVersion: string;
  readonly treatment: Decision;
  readonly keepData: Decision;
  readonly contraindications: readonly string[];
  readonly signature: Signature;
  /** Tells a new answer from a repeat of one that said the same. */
  readonly requestId?: string;
}

export interface Received {
  /** Opens the `Receipt`. It works alike whether or not the response matched a child. */
  readonly token: string;
}

export interface Signed extends Omit<Answer, 'letterVersion' | 'requestId'> {
  /** As the guardian wrote it. */
  readonly name: string;
  readonly guardianName: string;
  readonly relation: Claim['relation'];
  readonly signedAt: string;
  readonly withdrawnAt: string | null;
  readonly erasureAsked: boolean;
  /** As it was read. */
  readonly letter: Letter;
}

/** It holds no other link's response. */
export interface Receipt extends Signed {
  /** Null until the exam, while the response is linked to no child, or if it came after the exam. */
  readonly report: Report | null;
  /** The letter to sign for a new answer. Null once the model has ended. */
  readonly current: Letter | null;
}

export interface Withdrawal {
  readonly of: 'treatment' | 'data';
}

export interface Slip extends Signed, ClassKey {
  readonly id: number;
  readonly caseId: number | null;
  /** The linked case's name. */
  readonly childName: string | null;
  readonly status: ConsentResponse['status'];
}

export interface Pupil {
  readonly id: number;
  readonly name: string;
  /** `yyyy-mm`, only to tell namesakes apart. */
  readonly bornIn: string | null;
  /** Null once the model has ended. */
  readonly answered: boolean | null;
  /** What the teacher ticked. A guardian's own answer is never shown. */
  readonly slip: Decision | null;
  /** Null while there is no result to open. */
  readonly opened: boolean | null;
}

export interface TeacherView extends Omit<Invitation, 'letter'> {
  /** After the model's last day it takes no tick, and shows only who has opened their result. */
  readonly ended: boolean;
  /** The contraindications that the paper slip asks about. */
  readonly questions: Letter['questions'];
  readonly children: readonly Pupil[];
}

export interface Tick {
  readonly treatment: Decision;
  readonly keepData?: Decision | null;
  readonly contraindications?: readonly string[];
}
