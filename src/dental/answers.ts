import { verbatim, type Label } from '@/config';
import { choice, choices, date, longText, number, type Field } from '@/engine/core/fields';
import { isPlainObject, parseField, type Parsed } from '@/engine/core/parse';
import type { Question } from './form';

/** By question id. A choice is answered with its option's text. */
export type Answers = Readonly<Record<string, string | number | readonly string[]>>;

/** A question as a field, so that it has a field's input and validation. */
export function questionField({ text, kind, options, required }: Question): Field {
  const label = verbatim(text);
  const values = options.map((option) => ({ value: option, label: verbatim(option) }));
  switch (kind) {
    case 'single':
      return choice(label, values, { required });
    case 'multiple':
      return choices(label, values, { required });
    case 'text':
      return longText(label, { required, max: 500 });
    case 'number':
      return number(label, { required });
    case 'date':
      return date(label, { required });
  }
}

/** All of a case's answers as the text of one spreadsheet cell, a line each. */
export function answersCell(questions: readonly Question[], answers: Answers | null): Label {
  const lines = (colon: string, comma: string): string =>
    questions
      .filter(({ id }) => answers?.[id] !== undefined)
      .map(({ id, text }) => text + colon + [answers?.[id]].flat().join(comma))
      .join('\n');
  return [lines('：', '、'), lines(': ', ', ')];
}

export function parseAnswers(raw: unknown, questions: readonly Question[]): Parsed<Answers> {
  const given = isPlainObject(raw) ? raw : {};
  if (Object.keys(given).some((key) => !questions.some(({ id }) => String(id) === key))) {
    return {
      problem: [
        '含有本表单没有的问题，问卷可能已被修改',
        'Answers a question that this form lacks; the form may have changed',
      ],
    };
  }
  const answers: Record<string, unknown> = {};
  for (const question of questions) {
    const { value, problem } = parseField(questionField(question), given[question.id]);
    if (problem) {
      return { problem: [`“${question.text}”${problem[0]}`, `“${question.text}”: ${problem[1]}`] };
    }
    if ([value ?? []].flat().length > 0) {
      answers[question.id] = value;
    }
  }
  return { value: answers as Answers };
}
