import { Alert, Button } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import type { Label } from '@/config';
import type { Resource } from '../../core/resource';
import type { ImportedRow, ImportOutcome, ImportResult, UnreadColumn } from '../../core/wire';
import { SheetWriter } from '../export/SheetWriter';
import { saveSheet } from '../export/task';
import { useSay } from '../i18n/say';
import { ChoiceChip } from '../widgets/marks';
import { PagedTable, PLACE_COLUMNS, Wrapped } from './PagedTable';
import { countOutcomes, ProblemTable, Tiles, Warnings, type OutcomeLook } from './preview';

const OUTCOMES: Readonly<Record<ImportOutcome, OutcomeLook>> = {
  added: { label: ['新增', 'New'], tone: 'success' },
  updated: { label: ['更新', 'Updated'], tone: 'info' },
  kept: { label: ['有差异，不更新', 'Differs, but is left'], tone: 'warning' },
  unchanged: { label: ['不变', 'Unchanged'], tone: 'neutral' },
};

/** What would be overwritten comes first, since it most needs a look. */
function sortOrder({ outcome, replaced }: ImportedRow): number {
  return replaced.length > 0 ? -1 : Object.keys(OUTCOMES).indexOf(outcome);
}

function Changes({ row: { replaced, filled } }: { readonly row: ImportedRow }): ReactElement {
  const say = useSay();
  return (
    <Wrapped>
      {replaced.map(({ column, from, to }) => (
        <div key={column}>
          {column}
          {say(['：', ': '])}
          {from} → {to || say(['（空）', '(empty)'])}
        </div>
      ))}
      {filled > 0 && say([`补填 ${filled} 项`, `Values filled in: ${filled}`])}
    </Wrapped>
  );
}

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
function Unread({ unread, skipped }: ImportResult): ReactNode {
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

export function saveTable(
  name: string,
  [headings = [], ...rows]: readonly (readonly string[])[],
): void {
  const writer = new SheetWriter(name, headings);
  writer.add(rows);
  saveSheet(writer, name);
}

interface OutcomesProps {
  readonly resource: Resource;
  readonly result: ImportResult;
}

/** What an import does, or did, with each row of a file. */
export function Outcomes({ resource, result }: OutcomesProps): ReactElement {
  const say = useSay();
  const { rows, problems } = result;
  const saveProblems = (): void =>
    saveTable(say(['导入问题', 'Import problems']), [
      say(['工作表,行,列,问题', 'Sheet,Row,Column,Problem']).split(','),
      ...problems.map(({ sheet, row, column, message }) => [sheet, String(row), column, message]),
    ]);
  return (
    <>
      <Tiles
        counts={[
          [OUTCOMES.added, countOutcomes(rows, 'added')],
          [OUTCOMES.updated, countOutcomes(rows, 'updated')],
          [OUTCOMES.unchanged, countOutcomes(rows, 'unchanged', 'kept')],
        ]}
        withProblems={new Set(problems.map(({ sheet, row }) => `${row} ${sheet}`)).size}
      />
      <Warnings warnings={result.warnings} />
      <Unread {...result} />
      <ProblemTable problems={problems}>
        {say([
          '这些行不导入。改好文件后可以再次导入，已导入的记录不会重复。',
          'These rows are left out. Mend the file and import it again: nothing is added twice.',
        ])}
        <Button size="small" onClick={saveProblems}>
          {say(['下载问题清单', 'Download the problems'])}
        </Button>
      </ProblemTable>
      <PagedTable
        title={['各行的结果', 'Row by row']}
        items={rows.toSorted((one, other) => sortOrder(one) - sortOrder(other))}
        columns={[
          ...PLACE_COLUMNS,
          [resource.fields[resource.title]?.label ?? resource.label, ({ title }) => title],
          [['结果', 'Outcome'], ({ outcome }) => <ChoiceChip choice={OUTCOMES[outcome]} />],
          [['变动', 'Changes'], (row) => <Changes row={row} />],
        ]}
      />
    </>
  );
}
