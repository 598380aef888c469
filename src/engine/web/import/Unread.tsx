import Alert from '@mui/material/Alert';
import type { ReactNode } from 'react';
import type { Label } from '../../../config/label';
import type { ImportResult, UnreadColumn } from '../../core/wire/import';
import { useSay } from '../i18n/say';

const REASONS: Readonly<Record<UnreadColumn['reason'], Label>> = {
  unknown: ['未能识别、不会导入的列：', 'Not recognised, and so not imported: '],
  repeated: [
    '与另一列含义相同、不会导入的列：',
    'The same as another column, and so not imported: ',
  ],
  computed: ['由系统生成、无需导入的列：', 'Worked out by the system, and so ignored: '],
  unsupported: ['不能通过表格导入的列：', 'Cannot be imported from a spreadsheet: '],
};

const SKIPPED: Label = ['当作说明或表尾跳过：', 'Skipped as notes or footers: '];

const MAX_SKIPPED_LISTED = 20;

/** The columns, rows and sheets that the import passes over. */
export function Unread({
  result: { unread, skipped },
}: {
  readonly result: ImportResult;
}): ReactNode {
  const say = useSay();
  const places = skipped
    .slice(0, MAX_SKIPPED_LISTED)
    .map(({ sheet, row }) =>
      say(
        row
          ? [`“${sheet}”第 ${row} 行`, `row ${row} of “${sheet}”`]
          : [`工作表“${sheet}”`, `the sheet “${sheet}”`],
      ),
    );
  const lines = Object.entries(REASONS)
    .map(([reason, label]): [Label, string[]] => [
      label,
      unread.filter((column) => column.reason === reason).map(({ heading }) => heading),
    ])
    .concat([[SKIPPED, skipped.length > places.length ? [...places, '…'] : places]])
    .filter(([, names]) => names.length > 0);
  const surprising = unread.some(({ reason }) => reason === 'unknown' || reason === 'repeated');
  return (
    lines.length > 0 && (
      <Alert
        role="note"
        severity={surprising ? 'warning' : 'info'}
        sx={{ overflowWrap: 'anywhere' }}
      >
        {lines.map(([label, names]) => (
          <div key={label[1]}>{say(label) + names.join(say(['、', ', ']))}</div>
        ))}
      </Alert>
    )
  );
}
