// How the audit log words a change to a case's chart and answers: by tooth, and by question.
import { joinWithCommas, joinWithSemicolons, verbatim } from '@/config';
import type { Answers } from '@/dental/answers';
import type { ExamForm } from '@/dental/form';
import { toothEntries, type Teeth } from '@/dental/teeth';
import { toothCell } from '@/dental/toothCell';
import { SECOND_SURFACE, stampWords } from '@/dental/treatments';
import type { SplitIntoParts } from '@/engine/server/gateway';
import { doctor } from '@/resources/doctor';

const teeth: SplitIntoParts = (value) =>
  toothEntries(value as Teeth | null).map(([number, tooth]) => ({
    key: String(number),
    label: [`${number} 牙`, `Tooth ${number}`],
    words: joinWithSemicolons([
      toothCell(number, tooth),
      ...stampWords(tooth),
      ...(tooth.later ? [SECOND_SURFACE, ...stampWords(tooth.later)] : []),
    ]),
    mention: tooth.operatorId ? [doctor.name, tooth.operatorId] : undefined,
  }));

/** Questions are worded from the case's own copy of the form, as they were asked. */
const answers: SplitIntoParts = (value, row) =>
  Object.entries((value ?? {}) as Answers).map(([key, answer]) => {
    const asked = (row.form as ExamForm | null)?.questions.find(({ id }) => String(id) === key);
    return {
      key,
      label: asked ? verbatim(asked.text) : ['已删除的问题', 'A deleted question'],
      words: joinWithCommas([answer].flat().map((item) => verbatim(String(item)))),
    };
  });

export const loggedParts = { teeth, answers };
