import Button from '@mui/material/Button';
import type { ReactElement } from 'react';
import type { Tone } from '../../../config/enumerations';
import type { Label } from '../../../config/label';
import type { Resource } from '../../core/resource';
import type { ImportedRow, ImportOutcome, ImportResult } from '../../core/wire/import';
import { useSay } from '../i18n/say';
import { ToneChip } from '../kinds/ToneChip';
import { PagedTable, PLACE_COLUMNS, Wrapped } from './PagedTable';
import { ProblemTable } from './ProblemTable';
import { Tiles } from './Tiles';
import { Unread } from './Unread';
import { countOf, saveTable } from './useImport';

const OUTCOMES: Readonly<Record<ImportOutcome, { label: Label; tone: Tone }>> = {
  added: { label: ['新增', 'New'], tone: 'success' },
  updated: { label: ['更新', 'Updated'], tone: 'info' },
  kept: { label: ['有差异，不更新', 'Differs, but is left'], tone: 'warning' },
  unchanged: { label: ['不变', 'Unchanged'], tone: 'neutral' },
};

/** What would be overwritten comes first, since it most needs a look. */
function urgencyOf({ outcome, replaced }: ImportedRow): number {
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

interface OutcomesProps {
  readonly resource: Resource;
  readonly result: ImportResult;
}

/** What an import does, or did, with each row of a file. */
export function Outcomes({ resource, result }: OutcomesProps): ReactElement {
  const say = useSay();
  const { rows, problems } = result;
  const saveProblems = (): void =>
    saveTable(
      ['导入问题', 'Import problems'],
      [
        say(['工作表,行,列,问题', 'Sheet,Row,Column,Problem']).split(','),
        ...problems.map(({ sheet, row, column, message }) => [sheet, String(row), column, message]),
      ],
    );
  return (
    <>
      <Tiles
        counts={[
          [OUTCOMES.added.label, countOf(result, 'added')],
          [OUTCOMES.updated.label, countOf(result, 'updated')],
          [OUTCOMES.unchanged.label, countOf(result, 'unchanged', 'kept')],
          [
            ['有问题', 'With problems'],
            new Set(problems.map(({ sheet, row }) => `${row} ${sheet}`)).size,
          ],
        ]}
      />
      <Unread result={result} />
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
        items={rows.toSorted((one, other) => urgencyOf(one) - urgencyOf(other))}
        columns={[
          ...PLACE_COLUMNS,
          [resource.fields[resource.title]?.label ?? resource.label, ({ title }) => title],
          [
            ['结果', 'Outcome'],
            ({ outcome }) => (
              <ToneChip tone={OUTCOMES[outcome].tone}>{say(OUTCOMES[outcome].label)}</ToneChip>
            ),
          ],
          [['变动', 'Changes'], (row) => <Changes row={row} />],
        ]}
      />
    </>
  );
}
