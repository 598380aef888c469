import type { ReactElement } from 'react';
import { CanAccess } from 'react-admin';
import { isId } from '../core/parse';
import type { Pages } from '../core/paths';
import type { Row } from '../core/resource';
import { DetailPanel } from './detail/DetailPanel';
import { CreatePanel } from './form/CreatePanel';
import { EditPanel } from './form/EditPanel';
import { NotPermitted } from './NotPermitted';
import type { PanelProps } from './panel';
import { RowNotFound } from './RowAbsent';

const RIGHTS = { create: 'create', edit: 'update', show: 'read' } as const;

interface Props extends PanelProps {
  readonly page: keyof Pages;
  readonly id: number | undefined;
  readonly onEdit: (row: Row) => void;
}

function Content({ page, id, onEdit, ...panel }: Props): ReactElement {
  if (page === 'create') {
    return <CreatePanel {...panel} />;
  }
  if (!isId(id)) {
    return <RowNotFound onClose={panel.onDone} />;
  }
  return page === 'edit' ? (
    <EditPanel key={id} id={id} {...panel} />
  ) : (
    <DetailPanel id={id} onEdit={onEdit} {...panel} />
  );
}

/** The form or detail inside a page or dialog. */
export function RowPanel(props: Props): ReactElement {
  return (
    <CanAccess
      resource={props.resource.name}
      action={RIGHTS[props.page]}
      accessDenied={<NotPermitted />}
    >
      <Content {...props} />
    </CanAccess>
  );
}
