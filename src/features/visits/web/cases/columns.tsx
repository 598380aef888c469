import { answersCell } from '../../../../dental/answers';
import { childLabel, isExamined } from '../../../../dental/case';
import { classLabel, gradeLabel } from '../../../../dental/child';
import { ALL_TEETH } from '../../../../dental/teeth';
import { toothCell, toothHeading } from '../../../../dental/toothCell';
import type { ExportColumn } from '../../../../engine/web/export/runExport';
import type { Say } from '../../../../engine/web/kinds/renderer';
import type { Column } from '../../../../engine/web/list/columns';
import { examFields } from '../../../../resources/case';
import type { Case } from '../../calls';
import { MaskedValue } from './MaskedValue';

/** A grade or a class in words. A kindergarten's grades have names. */
function classWords(row: Case, name: 'grade' | 'className', say: Say): string {
  if (name === 'grade') {
    return row.grade === null ? '' : say(gradeLabel(row.schoolType, row.grade));
  }
  return row.className === null ? '' : say(classLabel(null, null, row.className));
}

function adapted(column: Column): Column {
  const { name, display } = column;
  switch (name) {
    case 'name':
      return { ...column, text: (row, say) => say(childLabel(row as Case)), display: undefined };
    case 'grade':
    case 'className':
      return {
        ...column,
        numeric: false,
        text: (row, say) => classWords(row as Case, name, say),
        display: undefined,
      };
    case 'idCard':
    case 'guardianPhone':
      return {
        ...column,
        display: (row) =>
          row[name] ? (
            <MaskedValue key={row.version} row={row as Case} name={name} />
          ) : (
            display?.(row)
          ),
      };
    case 'verify':
      // An unexamined case is stored as pending, though there is nothing to review.
      return {
        ...column,
        text: (row, say) => (isExamined(row as Case) ? column.text(row, say) : ''),
        display: (row) => display?.(isExamined(row as Case) ? row : { ...row, verify: null }),
      };
    default:
      return column;
  }
}

/** The table is wider than most screens, and a reviewer needs these without scrolling. */
const FIRST = ['name', 'status', 'verify'];

export function caseColumns(generated: readonly Column[]): Column[] {
  return [
    ...generated.filter(({ name }) => FIRST.includes(name)),
    ...generated.filter(({ name }) => !FIRST.includes(name)),
  ].map(adapted);
}

/** With the teeth and the answers, these let an export be imported again. */
export const EXPORTED_FOR_IMPORT = [
  'year',
  ...Object.keys(examFields).filter((name) => name !== 'photos'),
];

export function findingColumns(say: Say): ExportColumn[] {
  const teeth = ALL_TEETH.map((number): ExportColumn => ({
    heading: say(toothHeading(number)),
    value: (row) => say(toothCell(number, (row as Case).teeth?.[number])),
  }));
  const answers: ExportColumn = {
    heading: say(examFields.answers.label),
    value: (row) => say(answersCell((row as Case).form?.questions ?? [], (row as Case).answers)),
  };
  return [answers, ...teeth];
}
