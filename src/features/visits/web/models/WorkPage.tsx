// The models that a user works on, and the way from each to the day's work.
import type { Label } from '@/config';
import { can } from '@/engine/core/permissions';
import type { Resource } from '@/engine/core/resource';
import type { ListTools } from '@/engine/web/extension';
import type { RowAction } from '@/engine/web/list/rowActions';
import { withFigures } from '@/engine/web/list/rowSource';
import { generatedScreen } from '@/engine/web/screens';
import { caseResource } from '@/resources/case';
import { model } from '@/resources/model';
import { VISIT_CALLS } from '../../calls';
import { casesPath, examSheetPath, reviewPath, rosterPath, takesRoster } from './links';
import { withProgress } from './progressColumns';

/** Models as they are listed here, where nobody adds, edits or deletes one. */
const work: Resource = {
  ...model,
  menu: { ...model.menu, label: ['执行', 'Work'] },
  access: { ...model.access, write: [] },
  list: { ...model.list, columns: ['name', 'startDate'], order: '-startDate' },
};

function workActions({ viewer, navigate }: ListTools): RowAction[] {
  const link = (
    label: Label,
    to: (id: number) => string,
    rest?: Partial<RowAction>,
  ): RowAction => ({
    name: 'read',
    label,
    run: ({ id }) => navigate(to(id)),
    ...rest,
  });
  return [
    link(['录入检查', 'Examine'], examSheetPath),
    link(['导入名单', 'Import roster'], rosterPath, { name: 'import', offered: takesRoster }),
    link(['个案', 'Cases'], casesPath),
    link(['审核', 'Review'], reviewPath, {
      offered: ({ toReview }) => Boolean(toReview) && can(viewer, 'review', caseResource),
    }),
  ];
}

export default generatedScreen(work, 'list', {
  read: withFigures(VISIT_CALLS.modelProgress),
  columns: withProgress('awaitingTreatment', 'toReview', 'rejected'),
  rowActions: (_, tools) => workActions(tools),
});
