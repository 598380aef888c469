import type { ListControllerResult } from 'react-admin';
import { isEmpty } from '../../core/parse';
import type { Resource, Row } from '../../core/resource';
import type { Query, Totals } from '../../core/wire';
import { collect, type PageSource } from '../api/collect';
import type { Api } from '../api/providers';
import { MAX_SHEET_ROWS, SheetWriter } from '../export/SheetWriter';
import type { SheetRow } from '../export/sheetXml';
import { saveSheet, type ExportColumn, type ExportTask } from '../export/task';
import type { Extension } from '../extension';
import { say } from '../i18n/say';
import type { ColumnChoice } from './columnChoice';
import type { Column } from './columns';
import { pageReader } from './rowSource';

interface ShownList {
  readonly api: Api;
  readonly resource: Resource;
  readonly extension: Extension;
  readonly columns: ColumnChoice;
  readonly list: ListControllerResult<Row>;
  readonly selected: readonly Row[];
}

/** The columns on show, and the optional ones without which the file could not be imported again. */
function exportedColumns(
  resource: Resource,
  { all, visible }: ColumnChoice,
  { alsoExported }: Extension,
): Column[] {
  const isNeeded = ({ name, optional = false }: Column): boolean => {
    const field = resource.fields[name];
    const required = resource.import && field?.required && !field.computed;
    return optional && Boolean(required || field?.kind === 'table' || alsoExported?.includes(name));
  };
  return [...new Set([...visible, ...all.filter(isNeeded)])];
}

function exportColumn({ fields }: Resource, { name, label, numeric, text }: Column): ExportColumn {
  // What someone typed or named stays text, even where it looks like a date.
  const isText = !['date', 'moment', undefined].includes(fields[name]?.kind);
  return {
    heading: say(label),
    value(row) {
      const shown = text(row, say);
      if (shown === '') {
        return shown;
      }
      return numeric ? Number(shown) : isText ? { value: shown, style: 'text' } : shown;
    },
  };
}

/** The sheet's last row, which an import knows by its first word and passes over. */
function totalsRow(columns: readonly Column[], totals: Totals): SheetRow | undefined {
  const cells: SheetRow[number][] = columns.map(({ name }) =>
    isEmpty(totals[name]) ? '' : Number(totals[name]),
  );
  if (cells.every((cell) => cell === '')) {
    return undefined;
  }
  const free = cells.indexOf('');
  cells[free < 0 ? cells.length : free] = { value: say(['合计', 'Total']), style: 'heading' };
  return cells;
}

/** Exports the list as it stands at the click: its columns, filters and order, and every page. */
export function listExport({
  api,
  resource,
  extension,
  columns: choice,
  list,
  selected,
}: ShownList): ExportTask {
  const title = say(resource.label);
  const listed = exportedColumns(resource, choice, extension);
  const columns = [
    ...listed.map((column) => exportColumn(resource, column)),
    ...(extension.exportColumns?.(say) ?? []),
  ];
  // With `reveal` the server gives personal fields unmasked, and logs the call as an export.
  const filter = { ...(list.filterValues as Query), reveal: 'export' };
  const run = async (
    ids: Query,
    ...[signal, onProgress]: Parameters<ExportTask['run']>
  ): Promise<number> => {
    const shown = { sort: list.sort, filter: { ...filter, ...ids }, meta: { quiet: true } };
    const source: PageSource<Row> = (pagination) =>
      pageReader(api, resource, extension)({ ...shown, pagination, signal });
    const writer = new SheetWriter(
      title,
      columns.map(({ heading }) => heading),
    );
    let totals: Totals | undefined;
    for await (const { list: rows, total, ...page } of collect(source, signal)) {
      totals ??= page.totals;
      if (total + Number(Boolean(totals)) > MAX_SHEET_ROWS) {
        throw new Error(
          say([
            `一个工作表最多容纳 ${MAX_SHEET_ROWS} 条记录，请缩小搜索范围`,
            `A sheet holds at most ${MAX_SHEET_ROWS} records. Narrow the search.`,
          ]),
        );
      }
      writer.add(rows.map((row) => columns.map(({ value }) => value(row))));
      onProgress({ done: Math.min(writer.count, total), total });
    }
    signal.throwIfAborted();
    const { count } = writer;
    if (count > 0) {
      const last = totals && totalsRow(listed, totals);
      writer.add(last ? [last] : []);
      saveSheet(writer, title);
    }
    return count;
  };
  const ids = selected.map(({ id }) => id);
  return {
    title,
    run: run.bind(null, {}),
    ticked: ids.length > 0 ? { count: ids.length, run: run.bind(null, { ids }) } : undefined,
  };
}
