import type { Label } from '@/config';
import { Programme } from '@/dental/form';
import { COMPLETION, completionRatio, ratioText } from '@/dental/indicators';
import type { Values } from '@/engine/core/resource';
import { columnsAfter, type Extension } from '@/engine/web/extension';
import { say } from '@/engine/web/i18n/say';
import { asText } from '@/engine/web/kinds/renderer';
import type { Column } from '@/engine/web/list/columns';
import { withFigures } from '@/engine/web/list/rowSource';
import { ProgressBar } from '@/engine/web/widgets/ProgressBar';
import { findModelType } from '@/features/visits/web';
import { STATISTICS_CALLS } from '../calls';

export function quotaUnit(row: Values): Label {
  return findModelType(row)?.type === Programme.sealant
    ? ['颗牙', 'teeth']
    : ['名儿童', 'children'];
}

export function completionText({ done, amount }: Values): string {
  return ratioText(completionRatio(Number(done), Number(amount)));
}

const progressColumns: readonly Column[] = [
  { name: 'done', label: ['已完成', 'Done'], numeric: true, text: ({ done }) => asText(done) },
  { name: 'unit', label: ['单位', 'Unit'], text: (row) => say(quotaUnit(row)) },
  {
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
  read: withFigures(STATISTICS_CALLS.quotaProgress),
  columns: columnsAfter('amount', ...progressColumns),
};
