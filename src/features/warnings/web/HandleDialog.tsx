import type { ReactElement } from 'react';
import { warningStatement } from '@/dental/warnings';
import { actionNamed } from '@/engine/core/actions';
import { ActionDialog } from '@/engine/web/form/ActionDialog';
import { warning } from '@/resources/warning';
import type { Warning } from '../calls';

interface HandleDialogProps {
  readonly row: Warning;
  readonly onClose: () => void;
}

/** Shows the warning's statement, and asks what was done about it. */
export default function HandleDialog({ row, onClose }: HandleDialogProps): ReactElement {
  const action = { ...actionNamed(warning, 'handle'), confirm: warningStatement(row) };
  return <ActionDialog resource={warning} name="handle" {...{ action, row, onClose }} />;
}
