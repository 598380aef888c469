import { useListContext } from 'ra-core';
import type { ReactElement } from 'react';
import type { Resource, Row } from '../../core/resource';
import type { Query } from '../../core/wire/envelope';
import { useApi } from '../api/providers';
import { ExportButton } from '../export/ExportButton';
import type { ExportColumn, ExportJob, ExportTask } from '../export/runExport';
import { useExtension, type Extension } from '../extension';
import { useSay } from '../i18n/say';
import type { Say } from '../kinds/renderer';
import type { Columns } from '../widgets/useColumns';
import type { Column } from './columns';
import { pageReader } from './rowSource';

interface ListExportProps {
  readonly resource: Resource;
  readonly columns: Columns<Column>;
}

/** Those on show, and those that the list leaves out by default although an import needs them. */
function exported(
  resource: Resource,
  { all, visible }: Columns<Column>,
  { alsoExported }: Extension,
): Column[] {
  const isNeeded = ({ name, optional }: Column): boolean => {
    const field = resource.fields[name];
    const required = resource.import && field?.required && !field.computed;
    return optional && Boolean(required || alsoExported?.includes(name));
  };
  return [...new Set([...visible, ...all.filter(isNeeded)])];
}

function exportColumn({ label, numeric, text }: Column, say: Say): ExportColumn {
  return {
    heading: say(label),
    value(row) {
      const shown = text(row, say);
      return numeric && shown !== '' ? Number(shown) : shown;
    },
  };
}

/** Exports the list as it stands at the click: its columns, filters and order, and every page. */
export function ListExport({ resource, columns }: ListExportProps): ReactElement {
  const say = useSay();
  const api = useApi();
  const list = useListContext<Row>();
  const extension = useExtension();
  const prepare = async (): Promise<ExportTask> => {
    // The server logs it as an export, and gives personal fields in full.
    const filter = { ...(list.filterValues as Query), reveal: 'export' };
    const shown = { sort: list.sort, filter, meta: { quiet: true } };
    const job: ExportJob = {
      title: say(resource.label),
      columns: [
        ...exported(resource, columns, extension).map((column) => exportColumn(column, say)),
        ...(extension.exportColumns?.(say) ?? []),
      ],
      source: (pagination, signal) =>
        pageReader(api, resource, extension)({ ...shown, pagination, signal }),
    };
    const { runExport } = await import('../export/runExport');
    return { title: job.title, run: (signal, onProgress) => runExport(job, signal, onProgress) };
  };
  return <ExportButton prepare={prepare} />;
}
