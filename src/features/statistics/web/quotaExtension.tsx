import { COMPLETION } from '../../../dental/indicators';
import type { Extension } from '../../../engine/web/extension';
import { say } from '../../../engine/web/i18n/say';
import { asText } from '../../../engine/web/kinds/renderer';
import type { Column } from '../../../engine/web/list/columns';
import { withFigures } from '../../../engine/web/list/withFigures';
import { ProgressBar } from '../../../engine/web/widgets/ProgressBar';
import { PROGRAMME_CALLS } from '../../visits/calls';
import { completionText, unitOf } from './completion';

const shown = { sortable: false, optional: false };

const progressColumns: readonly Column[] = [
  {
    ...shown,
    name: 'done',
    label: ['已完成', 'Done'],
    numeric: true,
    text: ({ done }) => asText(done),
  },
  { ...shown, name: 'unit', label: ['单位', 'Unit'], text: (row) => say(unitOf(row)) },
  {
    ...shown,
    name: 'completion',
    label: COMPLETION,
    text: completionText,
    display: (row) => (
      <ProgressBar label={say(COMPLETION)} done={Number(row.done)} total={Number(row.amount)}>
        {completionText(row)}
      </ProgressBar>
    ),
  },
];

export const quotaExtension: Extension = {
  read: withFigures(PROGRAMME_CALLS.quotaProgress),
  columns: (generated) =>
    generated.flatMap((column) =>
      column.name === 'amount' ? [column, ...progressColumns] : column,
    ),
};
