import { CreateBase } from 'ra-core';
import type { ReactElement } from 'react';
import { useSession } from '../../authProvider/session';
import type { PanelProps } from '../panel';
import { RowForm } from './RowForm';

export function CreatePanel({ resource, ...frame }: PanelProps): ReactElement {
  const { viewer } = useSession();
  return (
    <CreateBase resource={resource.name} disableAuthentication>
      <RowForm draft={{ resource, viewer }} {...frame} />
    </CreateBase>
  );
}
