// The two frames of a generated form or detail: a tab of its own, or a dialog.
import { Paper } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useNavigate, useParams } from 'react-admin';
import { pathTo, type Pages } from '../core/paths';
import type { Resource, Row } from '../core/resource';
import { useViewer } from './api/providers';
import { RowPanel } from './form/RowPanel';
import { useSay } from './i18n/say';
import { pageTitle } from './i18n/wording';
import { shownFields } from './kinds/shownFields';
import { useTab, useUnsavedWork } from './useTab';
import { FormDialog } from './widgets/dialogs';
import { ClosePageButton, PageHeader } from './widgets/PageHeader';

/** With more fields than this, a dialog is wide enough for two columns. */
const FEW_FIELDS = 4;

interface FrameProps {
  readonly resource: Resource;
  readonly page: keyof Pages;
}

/** A form or detail in a tab of its own. */
export function RowPage({ resource, page }: FrameProps): ReactElement {
  const say = useSay();
  const tab = useTab();
  const navigate = useNavigate();
  const id = Number(useParams<{ id?: string }>().id);
  const [dirty, setDirty] = useState(false);
  useUnsavedWork(dirty);
  const list = pathTo(resource, 'list');
  return (
    <Paper sx={{ overflow: 'clip' }}>
      <PageHeader title={say(pageTitle(resource, page))} parent={list}>
        <ClosePageButton to={list} />
      </PageHeader>
      <RowPanel
        resource={resource}
        page={page}
        id={id}
        onDirtyChange={setDirty}
        onCancel={() => tab.close({ to: list })}
        onDone={() => tab.close({ to: list, force: true })}
        onEdit={(row) => navigate(pathTo(resource, 'edit', row))}
      />
    </Paper>
  );
}

interface RowDialogProps extends FrameProps {
  readonly id?: number;
  readonly onClose: () => void;
  /** For a detail's edit button. */
  readonly onEdit?: (row: Row) => void;
}

/** A form or detail in a dialog. */
export function RowDialog({
  resource,
  page,
  id,
  onClose,
  onEdit = onClose,
}: RowDialogProps): ReactElement {
  const say = useSay();
  const viewer = useViewer();
  return (
    <FormDialog
      title={say(pageTitle(resource, page))}
      wide={shownFields(resource, viewer).length > FEW_FIELDS}
      onClose={onClose}
    >
      {(frame) => <RowPanel resource={resource} page={page} id={id} onEdit={onEdit} {...frame} />}
    </FormDialog>
  );
}

/** The dialog that an address such as `edit/7` opens over a resource's list. */
export function ListDialog({ resource, page }: FrameProps): ReactElement {
  const navigate = useNavigate();
  return (
    <RowDialog
      resource={resource}
      page={page}
      id={Number(useParams<{ id?: string }>().id)}
      onClose={useTab().closeDialog}
      onEdit={(row) => navigate(pathTo(resource, 'edit', row), { replace: true })}
    />
  );
}
