// What a case's page has of erasure.
import Alert from '@mui/material/Alert';
import Button from '@mui/material/Button';
import { useState, type ReactElement, type ReactNode } from 'react';
import { CanAccess } from 'react-admin';
import { formatTime } from '../../../config/calendar';
import { ERASED_NOTE, isErased } from '../../../dental/case';
import { useSay } from '../../../engine/web/i18n/say';
import { caseResource } from '../../../resources/case';
import type { Case } from '../../visits/calls';
import { ERASE, ErasureDialog } from './ErasureDialog';

interface Props {
  readonly row: Case;
}

export function EraseButton(props: Props & { readonly onErased: () => void }): ReactElement {
  const { row, onErased } = props;
  const say = useSay();
  const [open, setOpen] = useState(false);
  return (
    <CanAccess resource={caseResource.name} action="erase">
      {!isErased(row) && (
        <Button variant="outlined" color="error" onClick={() => setOpen(true)}>
          {say(ERASE)}
        </Button>
      )}
      {open && <ErasureDialog caseId={row.id} onErased={onErased} onClose={() => setOpen(false)} />}
    </CanAccess>
  );
}

export function ErasedNotice({ row: { erasedAt, erasureRequest } }: Props): ReactNode {
  const say = useSay();
  const time = erasedAt && formatTime(erasedAt);
  return (
    time && (
      <Alert severity="info" sx={{ width: '100%', overflowWrap: 'anywhere' }}>
        {say(ERASED_NOTE)}
        <div>
          {say([
            `申请编号：${erasureRequest}；删除时间：${time}`,
            `Request ${erasureRequest}, carried out at ${time}`,
          ])}
        </div>
      </Alert>
    )
  );
}
