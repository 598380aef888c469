// From what a super admin designs to what an exam asks.
import type { RowOf, ValuesOf } from '../engine/core/resource';
import type { modelType } from '../resources/modelType';
import type { question } from '../resources/question';
import { optionsIn, Programme, type Question } from './form';

export function chartsWholeMouth({ charting, type }: ValuesOf<typeof modelType>): boolean {
  return charting ? charting === 'whole' : type === Programme.fluoride;
}

/** The rows of the question bank that `ids` names, in that order. */
export function questionsIn(
  bank: readonly RowOf<typeof question>[],
  ids: readonly number[],
): Question[] {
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
