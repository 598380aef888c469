import { useCallback, useState, type ReactElement } from 'react';
import { CanAccess, Create, Edit, useEditContext, useParams } from 'react-admin';
import { isId } from '../../core/parse';
import { SCREEN_RIGHTS, SEED, type Pages } from '../../core/paths';
import type { Row, Values } from '../../core/resource';
import { forEditing } from '../../core/sensitive';
import { useViewer } from '../api/providers';
import { DetailPanel } from '../detail/DetailPanel';
import { BARE_VIEW, ROW_QUERY, type PanelProps } from '../detail/panel';
import { useExtension } from '../extension';
import { useSay } from '../i18n/say';
import { useRestored } from '../keptWork';
import { valuesInAddress } from '../kinds/shownFields';
import { Notice, NotPermitted, RowAbsent, RowNotFound } from '../widgets/Placeholder';
import { draftName, type KeptDraft } from './draft';
import { RowForm } from './RowForm';
import { Seeded } from './Seeded';

function CreatePanel({ resource, ...frame }: PanelProps): ReactElement {
  const viewer = useViewer();
  const { createFields: fields = resource.fields, allows } = useExtension();
  const params = useParams();
  const preset = valuesInAddress(resource, params);
  if (allows?.('create', preset) === false) {
    return <NotPermitted />;
  }
  const draft = { resource: { ...resource, fields }, viewer, preset };
  return (
    <Create resource={resource.name} {...BARE_VIEW}>
      <Seeded key={params[SEED]} resource={resource} onClose={frame.onDone}>
        {(seed) => <RowForm draft={draft} {...seed} {...frame} />}
      </Seeded>
    </Create>
  );
}

function EditForm({ resource, id, ...frame }: PanelProps & { readonly id: number }): ReactElement {
  const say = useSay();
  const viewer = useViewer();
  const { allows } = useExtension();
  const [dirty, setDirty] = useState(false);
  const [seen, setSeen] = useState<Row>();
  const { onDirtyChange: tellFrame } = frame;
  const onDirtyChange = useCallback(
    (now: boolean) => {
      setDirty(now);
      tellFrame(now);
    },
    [tellFrame],
  );
  const { record, error, isFetching, refetch } = useEditContext<Row>();
  // A form with typing keeps the row that it began from. Following a refetch would wipe what was
  // typed, or save over changes that the user never saw.
  const [start, setStart] = useState<{ base: Row; kept: Values }>();
  // A restored draft goes on from the row that it was typed over.
  const restored = useRestored<KeptDraft>(draftName(resource, id));
  if (!start || !record) {
    if (record && !isFetching && !error) {
      setStart({ base: restored?.base ?? record, kept: {} });
    }
    return <RowAbsent error={error} onRetry={() => void refetch()} onClose={frame.onDone} />;
  }
  const { base, kept } = start;
  if (record !== seen) {
    setSeen(record);
    // With nothing typed, there is nothing to lose by showing the newer row.
    if (!dirty && seen && record.version > Math.max(seen.version, base.version)) {
      setStart({ base: record, kept: {} });
    }
  }
  if (allows?.('update', base) === false) {
    return <NotPermitted />;
  }
  const merged = (
    <Notice severity="info">
      {say([
        '已合并双方的修改，请核对后保存。',
        'Both sets of changes are in the form. Check it, then save.',
      ])}
    </Notice>
  );
  return (
    <RowForm
      key={base.version}
      draft={{ resource: { ...resource, fields: forEditing(resource.fields) }, viewer, base }}
      kept={kept}
      notice={Object.keys(kept).length > 0 ? merged : undefined}
      onRebase={(latest, mine) => setStart({ base: latest, kept: mine })}
      {...frame}
      onDirtyChange={onDirtyChange}
    />
  );
}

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
    <Edit<Row>
      key={id}
      resource={panel.resource.name}
      id={id}
      mutationMode="pessimistic"
      queryOptions={ROW_QUERY}
      {...BARE_VIEW}
      // Children would wait for the row, and the form has its own loading and failure states.
      render={() => <EditForm id={id} {...panel} />}
    />
  ) : (
    <DetailPanel id={id} onEdit={onEdit} {...panel} />
  );
}

/** The form or detail inside a page or dialog. */
export function RowPanel(props: Props): ReactElement {
  return (
    <CanAccess
      resource={props.resource.name}
      action={SCREEN_RIGHTS[props.page]}
      accessDenied={<NotPermitted />}
    >
      <Content {...props} />
    </CanAccess>
  );
}
