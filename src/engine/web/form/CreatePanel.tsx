import type { ReactElement } from 'react';
import { Create, useParams } from 'react-admin';
import { valuesInAddress } from '../addressValues';
import { useViewer } from '../api/providers';
import { useExtension } from '../extension';
import { NotPermitted } from '../NotPermitted';
import { BARE_VIEW, type PanelProps } from '../panel';
import { RowForm } from './RowForm';

export function CreatePanel({ resource, ...frame }: PanelProps): ReactElement {
  const viewer = useViewer();
  const { createFields: fields = resource.fields, allows } = useExtension();
  const preset = valuesInAddress(resource, useParams());
  if (allows?.('create', preset) === false) {
    return <NotPermitted />;
  }
  return (
    <Create resource={resource.name} {...BARE_VIEW}>
      <RowForm draft={{ resource: { ...resource, fields }, viewer, preset }} {...frame} />
    </Create>
  );
}
