import type { ReactElement } from 'react';
import type { Resource } from '../core/resource';
import { useViewer } from './api/providers';
import { FormDialog } from './FormDialog';
import { useSay } from './i18n/say';
import type { Opened } from './panel';
import { RowPanel } from './RowPanel';
import { shownFields } from './shownFields';
import { pageTitle } from './wording';

/** With more fields than this, the dialog is wide enough for two columns. */
const FEW_FIELDS = 4;

interface RowDialogProps {
  readonly resource: Resource;
  readonly opened: Opened;
  readonly onChange: (opened: Opened | undefined) => void;
}

/** A form or detail over the list. */
export function RowDialog({ resource, opened, onChange }: RowDialogProps): ReactElement {
  const say = useSay();
  const viewer = useViewer();
  return (
    <FormDialog
      title={say(pageTitle(resource, opened.page))}
      wide={shownFields(resource, viewer).length > FEW_FIELDS}
      onClose={() => onChange(undefined)}
    >
      {(frame) => (
        <RowPanel
          resource={resource}
          page={opened.page}
          id={opened.row?.id}
          onEdit={() => onChange({ ...opened, page: 'edit' })}
          {...frame}
        />
      )}
    </FormDialog>
  );
}
