// The button and the row action that erase a child's identity.
import { Button } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { CanAccess } from 'react-admin';
import { isErased } from '@/dental/case';
import type { Row } from '@/engine/core/resource';
import type { Extension } from '@/engine/web/extension';
import { useSay } from '@/engine/web/i18n/say';
import type { Case } from '@/features/visits/calls';
import { caseResource } from '@/resources/case';
import { ERASE, ErasureDialog } from './ErasureDialog';

interface Props {
  readonly values: Row;
  readonly onChanged: () => void;
}

function EraseButton({ values: row, onChanged }: Props): ReactElement {
  const say = useSay();
  const [open, setOpen] = useState(false);
  return (
    <CanAccess resource={caseResource.name} action="erase">
      {!isErased(row as Case) && (
        <Button variant="outlined" color="error" onClick={() => setOpen(true)}>
          {say(ERASE)}
        </Button>
      )}
      {open && (
        <ErasureDialog caseId={row.id} onErased={onChanged} onClose={() => setOpen(false)} />
      )}
    </CanAccess>
  );
}

export const caseExtension: Extension = {
  DetailButtons: EraseButton,
  rowActions: (earlier, { show }) => [
    ...earlier,
    {
      name: 'erase',
      label: ERASE,
      danger: true,
      inMenu: true,
      offered: (row) => !isErased(row as Case),
      run: (row) => show((close) => <ErasureDialog caseId={row.id} onClose={close} />),
    },
  ],
};
