import { gradeLabel } from '@/dental/child';
import type { RowOf } from '@/engine/core/resource';
import type { Extension } from '@/engine/web/extension';
import type { Column } from '@/engine/web/list/columns';
import type { referral } from '@/resources/referral';

/** A kindergarten's grades have names. */
const inWords: Partial<Column> = {
  numeric: false,
  display: undefined,
  text(row, say) {
    const { schoolType, grade } = row as RowOf<typeof referral>;
    return grade === null ? '' : say(gradeLabel(schoolType, grade));
  },
};

export const referralExtension: Extension = {
  columns: (generated) =>
    generated.map((column) => (column.name === 'grade' ? { ...column, ...inWords } : column)),
  alsoExported: ['source', 'answeredAt', 'hospitalId', 'modelTypeId', 'yearType'],
};
