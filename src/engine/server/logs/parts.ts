// The `data` fields whose changes can be told part by part. Of any other, the log says "changed".
import { joinWithCommas, verbatim, type Label } from '../../../config/label';
import type { Answers } from '../../../dental/answers';
import type { ExamForm } from '../../../dental/form';
import { toothEntries, type Teeth } from '../../../dental/teeth';
import { toothCell } from '../../../dental/toothCell';
import type { Values } from '../../core/resource';

interface Part {
  readonly key: string;
  readonly label: Label;
  readonly words: Label;
}

/** `row` is the record that the value belongs to. */
type Splitter = (value: unknown, row: Values) => Part[];

const teeth: Splitter = (value) =>
  toothEntries(value as Teeth | null).map(([number, tooth]) => ({
    key: String(number),
    label: [`${number} 牙`, `Tooth ${number}`],
    words: toothCell(number, tooth),
  }));

/** By the case's own copy of the form, which has each question as it was asked. */
const answers: Splitter = (value, row) =>
  Object.entries((value ?? {}) as Answers).map(([key, answer]) => {
    const asked = (row.form as ExamForm | null)?.questions.find(({ id }) => String(id) === key);
    return {
      key,
      label: asked ? verbatim(asked.text) : ['已删除的问题', 'A deleted question'],
      words: joinWithCommas([answer].flat().map((item) => verbatim(String(item)))),
    };
  });

/** By resource and field. */
export const SPLITTERS: Readonly<Record<string, Splitter>> = {
  'diagnose.teeth': teeth,
  'diagnose.answers': answers,
};
