import FileDownloadOutlined from '@mui/icons-material/FileDownloadOutlined';
import Button from '@mui/material/Button';
import { useListContext } from 'ra-core';
import { lazy, useState, type ReactElement } from 'react';
import { useSay } from '../../i18n/say';
import { OnDemand, type Overlay } from '../../layout/OnDemand';
import type { Resource, Row } from '../../manifest/resource';
import type { Query } from '../../protocol/envelope';
import { useExtension } from '../extension';
import type { Say } from '../kinds/renderer';
import type { Column } from '../list/columns';
import { rowSourceOf } from '../list/rowSource';
import type { ExportColumn, ExportJob } from './runExport';

interface ExportButtonProps {
  readonly resource: Resource;
  readonly columns: readonly Column[];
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

function dialogFor(job: ExportJob): Overlay {
  return lazy<Overlay>(async () => {
    const { ExportDialog } = await import('./ExportDialog');
    return { default: ({ onClose }) => <ExportDialog job={job} onClose={onClose} /> };
  });
}

/** Exports the list as it stands at the click: its columns, filters and order, and every page. */
export function ExportButton({ resource, columns }: ExportButtonProps): ReactElement {
  const say = useSay();
  const list = useListContext<Row>();
  const extension = useExtension();
  const [dialog, setDialog] = useState<Overlay>();
  const start = (): void => {
    const filter = { ...(list.filterValues as Query), ...extension.exportQuery };
    const shown = { sort: list.sort, filter, meta: { quiet: true } };
    const opened = dialogFor({
      title: say(resource.label),
      columns: [
        ...columns.map((column) => exportColumn(column, say)),
        ...(extension.exportColumns?.(say) ?? []),
      ],
      source: (pagination, signal) =>
        rowSourceOf(resource, extension)({ ...shown, pagination, signal }),
    });
    setDialog(() => opened);
  };
  return (
    <>
      <Button variant="outlined" startIcon={<FileDownloadOutlined />} onClick={start}>
        {say(['导出', 'Export'])}
      </Button>
      {dialog && <OnDemand overlay={dialog} onClose={() => setDialog(undefined)} />}
    </>
  );
}
