import Alert from '@mui/material/Alert';
import Button from '@mui/material/Button';
import type { ReactElement } from 'react';
import { warningStatement } from '../../../dental/warnings';
import type { Extension } from '../../../engine/web/extension';
import { say } from '../../../engine/web/i18n/say';
import { PageLink } from '../../../engine/web/widgets/PageLink';
import { warningRule } from '../../../resources/warningRule';
import type { Warning } from '../calls';
import { EvaluateButton } from './EvaluateButton';
import HandleDialog from './HandleDialog';
import { sentenceColumn } from './sentenceColumn';
import { Statement } from './Statement';

function Toolbar(): ReactElement {
  return (
    <>
      <EvaluateButton />
      <Button variant="outlined" component={PageLink} to={warningRule.route}>
        {say(warningRule.menu.label)}
      </Button>
    </>
  );
}

const statement = sentenceColumn(
  'statement',
  ['内容', 'What was found'],
  (row) => warningStatement(row as Warning),
  (row) => <Statement row={row as Warning} />,
);

export const warningExtension: Extension = {
  columns: (generated) =>
    generated.flatMap((column) => (column.name === 'name' ? [column, statement] : column)),
  rowActions: (generated, { show }) =>
    generated.map((action) =>
      action.name === 'handle'
        ? {
            ...action,
            run: (row) => show((close) => <HandleDialog row={row as Warning} onClose={close} />),
          }
        : action,
    ),
  Toolbar,
  UnderDetail: ({ values }) => (
    <Alert severity="info" role="note" sx={{ mt: 2 }}>
      {say(warningStatement(values as Warning))}
    </Alert>
  ),
};
