// Programmes and rounds, and the form that a model type's design gives an exam.
import { enumeration, labelOf, roundChoices, type Label } from '@/config';
import type { Row } from '@/engine/core/resource';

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

export function chartsWholeMouth({
  charting,
  type,
}: {
  readonly charting: string | null;
  readonly type: number;
}): boolean {
  return charting ? charting === 'whole' : type === Programme.fluoride;
}

/** A row of the question bank. */
interface BankQuestion extends Pick<Question, 'id' | 'kind' | 'required'>, Pick<Row, 'names'> {
  readonly question: string;
  readonly options: string | null;
}

/** The rows of the question bank that `ids` names, in that order. */
export function questionsIn(bank: readonly BankQuestion[], ids: readonly number[]): Question[] {
  return ids
    .flatMap((id) => bank.filter((row) => row.id === id))
    .map((row) => ({
      id: row.id,
      category: String(row.names.categoryId),
      text: row.question,
      kind: row.kind,
      options: optionsIn(row.options),
      required: row.required,
    }));
}

interface RoundNames {
  readonly modelTypeName: string;
  readonly year: number;
  readonly yearType: number;
}

/** Such as “2025–2026 学年 · 窝沟封闭 · 复查”. */
export function roundLabel({ modelTypeName, year, yearType }: RoundNames): Label {
  const [zh, en] = labelOf(roundChoices, yearType);
  const years = `${year}–${year + 1}`;
  return [`${years} 学年 · ${modelTypeName} · ${zh}`, `${years} · ${modelTypeName} · ${en}`];
}
