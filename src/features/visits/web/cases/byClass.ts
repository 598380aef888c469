// What every list with a grade, a class and a kind of school shows for them, and searches them by.
import { gradesBySchoolType, type Label } from '@/config';
import { classLabel, gradeLabel } from '@/dental/child';
import { choice } from '@/engine/core/fields';
import type { Extension } from '@/engine/web/extension';
import type { Column } from '@/engine/web/list/columns';
import { childFields } from '@/resources/case';
import type { Case } from '../../calls';

const { 1: kindergarten, 2: primary } = gradesBySchoolType;

/** Kindergartens and primary schools share grade numbers, so the filter shows both names. */
const grades = primary.map(({ value, label: [zh, en] }, index) => {
  const other = kindergarten[index]?.label;
  const label: Label = other ? [`${zh} / ${other[0]}`, `${en} / ${other[1]}`] : [zh, en];
  return { value, label };
});

const WORDS: Readonly<Record<string, (row: Case) => Label | false>> = {
  grade: ({ schoolType, grade }) => grade !== null && gradeLabel(schoolType, grade),
  className: ({ className }) => className !== null && classLabel(null, null, className),
};

function inWords(column: Column): Column {
  const words = WORDS[column.name];
  return words
    ? {
        ...column,
        numeric: false,
        display: undefined,
        text: (row, say) => say(words(row as Case) || ['', '']),
      }
    : column;
}

export const byClass: Extension = {
  // The list shows class 3 as 3班, so people search for that.
  read: (stored) => (params) => {
    const typed = params.filter?.className;
    const className = typeof typed === 'string' ? typed.replace(/(?<=\d)班$/, '') : typed;
    return stored({ ...params, filter: { ...params.filter, className } });
  },
  columns: (generated) => generated.map(inWords),
  filterFields: { grade: choice(childFields.grade.label, grades) },
};
