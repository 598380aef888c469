import type { ReactElement } from 'react';
import { isId } from '../core/parse';
import type { Pages } from '../core/paths';
import { grantsFor } from '../core/permissions';
import type { Row } from '../core/resource';
import { DetailPanel } from './detail/DetailPanel';
import { CreatePanel } from './form/CreatePanel';
import { EditPanel } from './form/EditPanel';
import { NotPermitted } from './NotPermitted';
import type { PanelProps } from './panel';
import { RowNotFound } from './RowAbsent';
import { Permitted } from './widgets/Permitted';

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
    <Permitted to={grantsFor(props.resource, RIGHTS[props.page])} otherwise={<NotPermitted />}>
      <Content {...props} />
    </Permitted>
  );
}
