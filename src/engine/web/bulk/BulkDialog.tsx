// A bulk action or deletion from start to end: its count, its questions, its progress and its outcome.
import { Alert, Box, Button } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { useId, type ReactElement } from 'react';
import { SaveContextProvider, type SaveHandlerCallbacks } from 'react-admin';
import type { Label } from '@/config';
import { actionForm, rightLabel } from '../../core/actions';
import type { Resource, Row, Values } from '../../core/resource';
import type { BulkCount, Query } from '../../core/wire';
import { useApi, useViewer, type Api } from '../api/providers';
import { ExtensionContext, useExtension, type Extension } from '../extension';
import { toast } from '../feedback';
import { RowForm } from '../form/RowForm';
import { say } from '../i18n/say';
import { joined } from '../kinds/renderer';
import { FormDialog, type FrameProps } from '../widgets/dialogs';
import { PageFooter } from '../widgets/PageFooter';
import { LoadingLines } from '../widgets/Placeholder';
import { RunView, tally } from './RunView';
import { useBulkRun, type Run } from './useBulkRun';

interface BulkDialogProps {
  readonly resource: Resource;
  /** An action's name, or `delete`. */
  readonly right: string;
  /** The rows as the user saw them. With none, it is for all that match `filter`. */
  readonly rows: readonly Row[];
  readonly filter?: Query;
  /** Told whenever the work ends or pauses. */
  readonly onEnd?: (run: Run) => void;
  readonly onClose: () => void;
}

interface Count extends BulkCount {
  /** What else it does. */
  readonly notes: readonly Label[];
}

const CANNOT_BE_UNDONE: Label = [
  '删除后无法恢复。仍在使用的记录会保留，并在完成后列出。',
  'This cannot be undone. Records that are still in use stay, and are listed afterwards.',
];

/** The filter as the list sends it, since an extension may reword what was typed. */
async function sentFilter(api: Api, { read }: Extension, filter: Query = {}): Promise<Query> {
  let sent = filter;
  await read?.(async (params) => {
    sent = params.filter ?? {};
    return { list: [], total: 0 };
  }, api)({ filter });
  return sent;
}

function pathOf({ resource, right }: BulkDialogProps): string {
  return `${resource.api}/bulk/${right}`;
}

async function fetchCount(api: Api, extension: Extension, props: BulkDialogProps): Promise<Count> {
  const { resource, right, rows, filter } = props;
  const query =
    rows.length > 0 ? { ids: rows.map(({ id }) => id) } : await sentFilter(api, extension, filter);
  const count = await api.call<BulkCount>('GET', pathOf(props), { query, quiet: true });
  const due = rows.filter((row) => count.rows.some(({ id }) => id === row.id));
  const versions = new Map(due.map(({ id, version }) => [id, version]));
  const notes =
    right === 'delete'
      ? [CANNOT_BE_UNDONE, ...((await extension.deletionWarnings?.(due)) ?? [])]
      : [resource.actions[right]?.confirm].filter((note) => note !== undefined);
  // A ticked row that has changed since it was drawn is not the one that the user chose.
  const seen = count.rows.map(({ id, version }) => ({ id, version: versions.get(id) ?? version }));
  return { ...count, rows: seen, notes };
}

function listed(names: readonly string[], count: number): string {
  return joined(names, say) + (count > names.length ? say(['等', ' and others']) : '');
}

function CountNotice({ label: [zh, en], count }: { label: Label; count: Count }): ReactElement {
  const { rows, names, skipped, notes } = count;
  const due = listed(names, rows.length);
  return (
    <Box sx={{ display: 'grid', gap: 1.5, mb: 2.5, typography: 'body2', overflowWrap: 'anywhere' }}>
      <div>
        {say(
          rows.length > 0
            ? [`将${zh} ${rows.length} 条：${due}`, `“${en}” applies to ${rows.length}: ${due}`]
            : [`没有可${zh}的记录。`, `“${en}” applies to none of these.`],
        )}
      </div>
      {rows.length > 0 && notes.map((note) => <div key={note[1]}>{say(note)}</div>)}
      {skipped.map(({ reason, count: size, names: some }) => (
        <Alert key={reason} severity="info">
          {say([`跳过 ${size} 条（${reason}）：`, `${size} skipped (${reason}): `])}
          {listed(some, size)}
        </Alert>
      ))}
    </Box>
  );
}

interface AskingProps {
  readonly bulk: BulkDialogProps;
  readonly frame: FrameProps;
  readonly onStart: (rows: BulkCount['rows'], answers: Values) => void;
}

function Asking({ bulk, frame, onStart }: AskingProps): ReactElement {
  const { resource, right } = bulk;
  const [api, viewer, extension] = [useApi(), useViewer(), useExtension()];
  // Counted once, so that no row joins between the user's reading and their click.
  const { data: count, error } = useQuery({
    queryKey: ['bulk count', useId()],
    queryFn: () => fetchCount(api, extension, bulk),
    staleTime: 'static',
    gcTime: 0,
  });
  const [action, label] = [resource.actions[right], rightLabel(resource, right)];
  const notice = count && <CountNotice label={label} count={count} />;
  if (!count || count.rows.length === 0 || !action?.fields) {
    return (
      <>
        <Box sx={{ px: 3, pt: 3, pb: count ? 0.5 : 3 }}>
          {notice ?? (error ? <Alert severity="error">{error.message}</Alert> : <LoadingLines />)}
        </Box>
        <PageFooter onCancel={frame.onCancel}>
          {count && count.rows.length > 0 && (
            <Button
              variant="contained"
              color={action ? 'primary' : 'error'}
              onClick={() => onStart(count.rows, {})}
            >
              {say(action ? ['确定', 'OK'] : label)}
            </Button>
          )}
        </PageFooter>
      </>
    );
  }
  // A batch of no rows has the server check the answers, while the form can still show its refusal.
  const save = (answers: Values, { onSuccess, onError }: SaveHandlerCallbacks = {}): void =>
    void api.call('POST', pathOf(bulk), { body: { rows: [], answers }, quiet: true }).then(
      () => {
        onSuccess?.({});
        onStart(count.rows, answers);
      },
      (refusal: Error) => onError?.(refusal),
    );
  const draft = { resource: actionForm(resource, action, {}), viewer, action: `bulk ${right}` };
  return (
    // The resource's extension belongs to its create and edit forms, not to an action's.
    <ExtensionContext value={{}}>
      <SaveContextProvider value={{ save }}>
        <Box sx={{ px: { xs: 2, sm: 3 }, pt: 3, mb: -4 }}>{notice}</Box>
        <RowForm draft={draft} quiet {...frame} onDone={() => undefined} />
      </SaveContextProvider>
    </ExtensionContext>
  );
}

export default function BulkDialog(props: BulkDialogProps): ReactElement {
  const { resource, right, onEnd, onClose } = props;
  const label = rightLabel(resource, right);
  const ticked = props.rows.length > 0;
  const only = props.rows.length === 1 && props.rows[0];
  const { run, start, stop, resume } = useBulkRun(resource, pathOf(props), ticked, (ended) => {
    onEnd?.(ended);
    if (ended.taken === ended.rows.length && ended.refused.length === 0) {
      toast(say(tally(label, ended)), 'success');
      onClose();
    }
  });
  return (
    <FormDialog
      title={
        only
          ? `${say(label)} · ${only.displayName}`
          : say([`批量${label[0]}`, `${label[1]}, in bulk`])
      }
      onClose={run?.going ? stop : onClose}
    >
      {(frame) =>
        run ? (
          <RunView label={label} run={run} onStop={stop} onResume={resume} onClose={onClose} />
        ) : (
          <Asking bulk={props} frame={frame} onStart={start} />
        )
      }
    </FormDialog>
  );
}
