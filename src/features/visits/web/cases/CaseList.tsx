import { gradesBySchoolType } from '../../../../config/enumerations';
import type { Label } from '../../../../config/label';
import { isErased, isExamined } from '../../../../dental/case';
import { choice } from '../../../../engine/core/fields';
import type { Resource } from '../../../../engine/core/resource';
import type { Extension } from '../../../../engine/web/extension';
import { generatedScreen } from '../../../../engine/web/screens';
import { caseResource } from '../../../../resources/case';
import { ERASE, ErasureDialog } from '../../../erasure/web/ErasureDialog';
import type { Case } from '../../calls';
import { BulkReview } from './BulkReview';
import { caseColumns, EXPORTED_FOR_IMPORT, findingColumns } from './columns';
import { ReviewDialog } from './ReviewDialog';

const { 1: kindergarten, 2: primary } = gradesBySchoolType;

/** One number stands for a grade of every kind of school, so its filter gives both names. */
const grades = primary.map(({ value, label: [zh, en] }, index) => {
  const other = kindergarten[index]?.label;
  const label: Label = other ? [`${zh} / ${other[0]}`, `${en} / ${other[1]}`] : [zh, en];
  return { value, label };
});

const listed: Resource = {
  ...caseResource,
  fields: { ...caseResource.fields, grade: choice(caseResource.fields.grade.label, grades) },
};

const extension: Extension = {
  // The list shows class 3 as 3班, so people search for that.
  read: (stored) => (params) => {
    const typed = params.filter?.className;
    const className = typeof typed === 'string' ? typed.replace(/(?<=\d)班$/, '') : typed;
    return stored({ ...params, filter: { ...params.filter, className } });
  },
  // A case begins on a model's roster.
  AddButton: null,
  Toolbar: BulkReview,
  columns: caseColumns,
  rowActions: (generated, { show }) => [
    ...generated.map((action) => ({ ...action, inMenu: action.name === 'delete' })),
    {
      name: 'review',
      label: ['审核', 'Review'],
      offered: (row) => isExamined(row as Case),
      run: (row) => show((close) => <ReviewDialog cases={[row as Case]} onClose={close} />),
    },
    {
      name: 'erase',
      label: ERASE,
      danger: true,
      inMenu: true,
      offered: (row) => !isErased(row as Case),
      run: (row) => show((close) => <ErasureDialog caseId={row.id} onClose={close} />),
    },
  ],
  alsoExported: EXPORTED_FOR_IMPORT,
  exportColumns: findingColumns,
};

export default generatedScreen(listed, 'list', extension);
