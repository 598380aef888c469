import { isExamined } from '../../dental/case';
import { classLabel, gradeLabel } from '../../dental/classes';
import { PERMANENT_TEETH, PRIMARY_TEETH } from '../../dental/teeth';
import { toothCell } from '../../dental/toothCell';
import type { Case } from '../../protocol/programme';
import type { ExportColumn } from '../../views/export/runExport';
import type { Say } from '../../views/kinds/renderer';
import type { Column } from '../../views/list/columns';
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

export function toothColumns(say: Say): ExportColumn[] {
  return [...PERMANENT_TEETH, ...PRIMARY_TEETH].map((number) => ({
    heading: say([`牙位${number}`, `Tooth ${number}`]),
    value: (row) => say(toothCell(number, (row as Case).teeth?.[number])),
  }));
}
