import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { useRefresh } from 'react-admin';
import { can } from '../../core/permissions';
import { applies } from '../../core/record';
import type { Resource, Row } from '../../core/resource';
import { useViewer } from '../api/providers';
import { useExtension } from '../extension';
import { useSay } from '../i18n/say';
import { useDeclaredActions } from '../list/rowActions';

/** The moves of the workflow that this user can make now. */
export function MoveButtons({ resource, row }: { resource: Resource; row: Row }): ReactElement {
  const say = useSay();
  const viewer = useViewer();
  const { allows } = useExtension();
  // A write has only lists read again, and this page shows the row and its steps.
  const { start, overlay } = useDeclaredActions(resource, 'move', useRefresh());
  const offered = Object.entries(resource.actions).filter(
    ([name, action]) =>
      resource.workflow?.moves[name] &&
      can(viewer, name, resource) &&
      applies(action, row) &&
      allows?.(name, row) !== false,
  );
  return (
    <>
      {offered.map(([name, action]) => (
        <Button key={name} variant="outlined" onClick={() => start(name, action, row)}>
          {say(action.label)}
        </Button>
      ))}
      {overlay}
    </>
  );
}
