import { enumeration } from '../config/enumerations';

export const Programme = { sealant: 1, fluoride: 2 } as const;
/** A first visit or a revisit. The wire and the database call it `yearType`. */
export const Round = { firstVisit: 1, revisit: 2 } as const;

/** Such a model rechecks the children sealed at its first visit, and takes no others. */
export function isSealantRevisit({
  type,
  yearType,
}: Readonly<Record<'type' | 'yearType', number>>): boolean {
  return type === Programme.sealant && yearType === Round.revisit;
}

export const questionKinds = enumeration(
  ['single', '单选', 'Single choice'],
  ['multiple', '多选', 'Multiple choice'],
  ['text', '文本', 'Text'],
  ['number', '数字', 'Number'],
  ['date', '日期', 'Date'],
);

export interface Question {
  readonly id: number;
  /** The name of its section. */
  readonly category: string;
  readonly text: string;
  readonly kind: (typeof questionKinds)[number]['value'];
  readonly options: readonly string[];
  readonly required: boolean;
}

/** What an exam asks. A case keeps a copy, so later edits of its model type leave it as it was. */
export interface ExamForm {
  readonly programme: number;
  readonly yearType: number;
  /** Every primary tooth's place must be charted, and not just the target teeth. */
  readonly wholeMouth: boolean;
  readonly targetTeeth: readonly number[];
  readonly buccal: boolean;
  readonly questions: readonly Question[];
}

/** A question's options are written one to a line. */
export function optionsIn(lines: string | null): string[] {
  return [...new Set((lines ?? '').split('\n').map((line) => line.trim()))].filter(Boolean);
}
