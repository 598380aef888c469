// How the saves that waited on a device travel to the server, and what becomes of each.
import { sameValue } from '@/engine/core/record';
import type { Values } from '@/engine/core/resource';
import type { Answer, RefusalData } from '@/engine/core/wire';
import type { CaseRecord } from './case';
import type { ExamForm } from './form';

export const MAX_SAVES_IN_BATCH = 100;

/** A sheet's `form`, with its `formPass`. */
export interface SignedForm {
  readonly form: ExamForm;
  readonly pass: string;
}

export interface SentSave {
  /** Made by the device, and several if it has merged saves. None is carried out twice. */
  readonly ids: readonly string[];
  /** Negative for a walk-in, whom the device has numbered. */
  readonly caseId: number;
  /** Of the case, or with `enrol` of the model. Ids are given out again after a restore. */
  readonly createdAt?: string;
  /** The version that the changes began from. */
  readonly version: number;
  /** As for a PUT to `sittings`, or with `enrol` a child's fields. */
  readonly changes: Values;
  readonly enrol?: { readonly modelId: number; readonly match?: number | 'new' | 'again' };
  /** Which of the batch's `forms` the exam was taken with. */
  readonly form?: number;
}

export interface SaveBatch {
  readonly saves: readonly SentSave[];
  readonly forms?: readonly SignedForm[];
}

export interface SaveOutcome<Case> {
  /** The case as it now is, masked. Null if it is gone, or outside the user's scope. */
  readonly row: Case | null;
  /** Absent if the save has been carried out, now or earlier. */
  readonly refusal?: Answer<RefusalData | null>;
  /** The case is just what this save has made it, so the device's next save needs no merging. */
  readonly fresh?: boolean;
}

type Findings = Pick<CaseRecord, 'teeth' | 'answers'>;

/**
 * The form of a case once it holds `values`, which were taken with `taken`. If a colleague has examined
 * the child under another form, that one stays, widened by what this exam has answered and found.
 */
export function formAfter(
  before: Findings & { readonly form: ExamForm | null },
  values: Findings,
  taken: ExamForm | undefined,
): ExamForm | undefined {
  const { form } = before;
  if (!form || !taken) {
    return form ?? taken;
  }
  const answerIn = ({ answers }: Findings, id: number): unknown => (answers as Values | null)?.[id];
  const answered = taken.questions.filter(
    ({ id }) =>
      answerIn(values, id) !== undefined && !sameValue(answerIn(values, id), answerIn(before, id)),
  );
  const questions = new Map([...form.questions, ...answered].map((one) => [one.id, one]));
  const indicated = taken.targetTeeth.filter((number) => values.teeth?.[number]?.indicated);
  return {
    ...form,
    targetTeeth: [...new Set([...form.targetTeeth, ...indicated])],
    questions: [...questions.values()],
  };
}
