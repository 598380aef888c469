import Typography from '@mui/material/Typography';
import type { ReactElement } from 'react';
import { CanAccess } from 'react-admin';
import { kappaText } from '../../../dental/kappa';
import { pathTo } from '../../../engine/core/paths';
import type { Row } from '../../../engine/core/resource';
import type { ListTools } from '../../../engine/web/extension';
import { useSay } from '../../../engine/web/i18n/say';
import type { RowAction } from '../../../engine/web/list/rowActions';
import { generatedScreen } from '../../../engine/web/screens';
import { supervision } from '../../../resources/supervision';
import type { Supervision } from '../calls';
import { isOffered, sheetPath } from './workflow';

/** A sample is drawn from its model's row, so there is no button to add one here. */
function WhereToDraw(): ReactElement {
  return (
    <CanAccess resource={supervision.name} action="create">
      <Typography variant="body2" color="textSecondary">
        {useSay()([
          '抽样：执行 → 模型的“更多” → 抽样督导',
          "To draw a sample: Work → a model's “More”",
        ])}
      </Typography>
    </CanAccess>
  );
}

/** These actions only navigate: each step is taken on the detail page, where its history is visible. */
function rowActions(generated: readonly RowAction[], { navigate }: ListTools): RowAction[] {
  const linkAction = (
    name: string,
    label: RowAction['label'],
    to: (row: Row) => string,
  ): RowAction => ({
    name,
    label,
    offered: (row) => isOffered(name, row),
    run: (row) => navigate(to(row)),
  });
  const page = (row: Row): string => pathTo(supervision, 'show', row);
  return [
    ...generated.filter(({ name }) => name === 'read'),
    linkAction('submit', ['录入复核', 'Re-examine'], ({ id }) => sheetPath(id)),
    linkAction('answer', ['去回复', 'Answer'], page),
    linkAction('close', ['去确认', 'Confirm'], page),
    ...generated.filter(({ name }) => name === 'delete'),
  ];
}

function formatKappa(row: Row): string {
  return kappaText((row as Supervision).kappa);
}

export default generatedScreen(supervision, 'list', {
  AddButton: null,
  Toolbar: WhereToDraw,
  columns: (generated) =>
    generated.map((column) =>
      column.name === 'kappa' ? { ...column, display: formatKappa } : column,
    ),
  rowActions,
});
