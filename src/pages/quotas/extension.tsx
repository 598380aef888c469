import type { Label } from '../../config/label';
import { Programme } from '../../dental/form';
import { say } from '../../i18n/say';
import type { Row } from '../../manifest/resource';
import { PROGRAMME_CALLS } from '../../protocol/programme';
import type { Extension } from '../../views/extension';
import { asText } from '../../views/kinds/renderer';
import type { Column } from '../../views/list/columns';
import { withFigures } from '../../views/list/withFigures';
import { ProgressBar } from '../../widgets/ProgressBar';
import { typeOf } from '../models/columns';

const COMPLETION: Label = ['任务完成率', 'Completion'];

function unitOf(row: Row): Label {
  return typeOf(row)?.type === Programme.sealant ? ['颗牙', 'teeth'] : ['名儿童', 'children'];
}

/** Rounded down, so that 100% is never shown before the quota is met. */
function completionOf({ done, amount }: Row): string {
  return `${Math.floor((Number(done) * 1000) / Number(amount)) / 10}%`;
}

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
    text: completionOf,
    display: (row) => (
      <ProgressBar label={say(COMPLETION)} done={Number(row.done)} total={Number(row.amount)}>
        {completionOf(row)}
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
