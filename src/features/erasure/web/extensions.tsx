// The buttons and row actions that erase a child's identity.
import { Button } from '@mui/material';
import { useState, type ReactNode } from 'react';
import { can } from '@/engine/core/permissions';
import type { Row } from '@/engine/core/resource';
import { useViewer } from '@/engine/web/api/providers';
import type { Extension } from '@/engine/web/extension';
import { useSay } from '@/engine/web/i18n/say';
import { useKeptState } from '@/engine/web/keptWork';
import { child } from '@/resources/child';
import { ERASE, ErasureDialog, type Target } from './ErasureDialog';
import { SEARCH, SearchDialog } from './SearchDialog';

function EraseButton({ row, target }: { readonly row: Row; readonly target: Target }): ReactNode {
  const say = useSay();
  const [open, setOpen] = useKeptState('erasing', false);
  return (
    can(useViewer(), 'erase', child) && (
      <>
        {!row.erasedAt && (
          <Button variant="outlined" color="error" onClick={() => setOpen(true)}>
            {say(ERASE)}
          </Button>
        )}
        {open && (
          <ErasureDialog
            target={target}
            closesTab={target.resource === 'child'}
            onClose={() => setOpen(false)}
          />
        )}
      </>
    )
  );
}

function SearchButton(): ReactNode {
  const say = useSay();
  const [open, setOpen] = useState(false);
  return (
    can(useViewer(), 'erase', child) && (
      <>
        <Button variant="outlined" onClick={() => setOpen(true)}>
          {say(SEARCH)}
        </Button>
        {open && <SearchDialog onClose={() => setOpen(false)} />}
      </>
    )
  );
}

/** The right is the child's, so the action asks no more of the list's own resource than to read it. */
function eraseAction(targetOf: (row: Row) => Target): Extension['rowActions'] {
  return (earlier, { show, viewer }) => [
    ...earlier,
    {
      name: 'read',
      label: ERASE,
      danger: true,
      inMenu: true,
      offered: (row) => can(viewer, 'erase', child) && !row.erasedAt,
      run: (row) => show((close) => <ErasureDialog target={targetOf(row)} onClose={close} />),
    },
  ];
}

function erasing(resource: Target['resource']): Extension {
  return {
    DetailButtons: ({ values: row }) => <EraseButton row={row} target={{ resource, id: row.id }} />,
    rowActions: eraseAction(({ id }) => ({ resource, id })),
  };
}

export const caseExtension = erasing('diagnose');

export const childExtension: Extension = { ...erasing('child'), Toolbar: SearchButton };

export const bookingExtension: Extension = {
  rowActions: eraseAction(({ childId }) => ({ resource: 'child', id: Number(childId) })),
};
