import {
  Alert,
  Button,
  Checkbox,
  Dialog,
  DialogActions,
  DialogContent,
  FormControlLabel,
} from '@mui/material';
import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { idsOf, type Label } from '@/config';
import { call } from '@/dataProvider/client';
import { announceWrite } from '@/dataProvider/rows';
import { parseField } from '@/engine/core/parse';
import { newRequestId } from '@/engine/web/api/ApiError';
import { useSay } from '@/engine/web/i18n/say';
import { useKeptState } from '@/engine/web/keptWork';
import { useTab } from '@/engine/web/useTab';
import type { OverlayProps } from '@/engine/web/widgets/Boundary';
import { OverlayTitle } from '@/engine/web/widgets/dialogs';
import { Awaited } from '@/engine/web/widgets/Placeholder';
import { useNarrow } from '@/engine/web/widgets/useNarrow';
import { withId } from '@/features/visits/calls';
import { HintedInput } from '@/features/visits/web';
import {
  ERASURE_CALLS,
  REQUEST_FIELD,
  type Erased,
  type ErasureOrder,
  type ErasurePlan,
} from '../calls';
import { BeyondReach, ErasurePlanView } from './ErasurePlanView';

export const ERASE: Label = ['删除身份信息', 'Erase identity'];

const CONTENT = { display: 'grid', alignContent: 'start', gap: 2, overflowWrap: 'anywhere' };

function Outcome({ erased, onClose }: OverlayProps & { readonly erased: Erased }): ReactElement {
  const say = useSay();
  const { cases, sharedPhotos, photosPending } = erased;
  return (
    <>
      <DialogContent sx={CONTENT}>
        <Alert severity="success">
          {say(
            cases > 0
              ? [`已删除 ${cases} 条个案的身份信息。`, `Cases erased: ${cases}.`]
              : ['已删除该儿童的身份信息。', "The child's identity is erased."],
          )}
        </Alert>
        {sharedPhotos > 0 && (
          <Alert severity="error">
            {say([
              `有 ${sharedPhotos} 张照片同时用在别的记录中，那里的没有删除。`,
              `Photos that another record also holds, and that stay there: ${sharedPhotos}.`,
            ])}
          </Alert>
        )}
        {photosPending && (
          <Alert severity="error">
            {say([
              '文件存储出错，照片已从记录中移除，但文件尚未删除。系统每小时重试一次，请告知运维人员。',
              'Storage failed: the photos are off the records, but their files are not deleted yet. It is tried again hourly. Tell the operator.',
            ])}
          </Alert>
        )}
        <BeyondReach />
      </DialogContent>
      <DialogActions>
        <Button variant="contained" onClick={onClose}>
          {say(['完成', 'Done'])}
        </Button>
      </DialogActions>
    </>
  );
}

/** A case or a child. */
export interface Target {
  readonly resource: keyof typeof ERASURE_CALLS;
  readonly id: number;
}

interface OrderFormProps extends OverlayProps {
  readonly target: Target;
  readonly onErased: (erased: Erased, names: readonly string[]) => void;
}

function OrderForm({ target, onErased, onClose }: OrderFormProps): ReactElement {
  const say = useSay();
  const path = withId(ERASURE_CALLS[target.resource], target.id);
  const [also, setAlso] = useState<readonly number[]>([]);
  const [request, setRequest] = useKeptState(path, '');
  const [understood, setUnderstood] = useState(false);
  const [tried, setTried] = useState(false);
  const [requestId] = useState(newRequestId);
  const plan = useQuery({
    queryKey: ['erasure', path, also],
    queryFn: ({ signal }) =>
      call<ErasurePlan>('GET', path, { query: { alsoChildren: also.join() }, signal, quiet: true }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const { mutate, isPending, error } = useMutation({
    mutationFn: (order: ErasureOrder) =>
      call<Erased>('POST', path, { body: { ...order, requestId }, quiet: true }),
    onSuccess: (erased) =>
      onErased(erased, plan.data?.children.flatMap(({ names }) => names) ?? []),
    onError: () => void plan.refetch(),
  });
  const { problem } = parseField(REQUEST_FIELD, request);
  const submit = (): void => {
    setTried(true);
    if (plan.data && !problem) {
      const { cases, children } = plan.data;
      const alsoChildren = children.slice(1).map(({ childId }) => childId);
      mutate({ caseIds: idsOf(cases), alsoChildren, request });
    }
  };
  if (!plan.data) {
    return <Awaited query={plan} />;
  }
  return (
    <>
      <DialogContent sx={CONTENT}>
        <ErasurePlanView plan={plan.data} also={also} onAlso={setAlso} />
        <BeyondReach />
        <HintedInput
          label={REQUEST_FIELD.label}
          hint={[
            '家长申请的登记编号。它将留在个案和日志中，请勿写姓名或电话。',
            "What the guardian's request is filed under. It stays on record, so give no name or phone.",
          ]}
          problem={tried ? problem : undefined}
          value={request}
          onChange={setRequest}
        />
      </DialogContent>
      <FormControlLabel
        sx={{ mx: 2, my: 0.5 }}
        label={say([
          '我已核实申请人是监护人，并知道删除后不能恢复',
          'I have checked that a guardian asked, and know that this cannot be undone',
        ])}
        control={<Checkbox size="small" />}
        checked={understood}
        onChange={(_, on) => setUnderstood(on)}
      />
      {error && (
        <Alert severity="error" sx={{ mx: 3, my: 1, flexShrink: 0 }}>
          {error.message}
        </Alert>
      )}
      <DialogActions>
        <Button variant="outlined" onClick={onClose}>
          {say(['取消', 'Cancel'])}
        </Button>
        <Button
          variant="contained"
          color="error"
          disabled={!understood || isPending || plan.isFetching}
          onClick={submit}
        >
          {say(['永久删除', 'Erase for good'])}
        </Button>
      </DialogActions>
    </>
  );
}

interface Props extends OverlayProps {
  readonly target: Target;
  /** The tab shows nothing but the child, who will be gone. */
  readonly closesTab?: boolean;
}

/** Shows what would be erased, asks for the reference of the guardian's request, and erases. */
export function ErasureDialog({ target, closesTab, onClose }: Props): ReactElement {
  const tab = useTab();
  const [done, setDone] = useState<{
    readonly erased: Erased;
    readonly names: readonly string[];
  }>();
  const finish = (erased: Erased, names: readonly string[]): void => {
    setDone({ erased, names });
    tab.forget(names, true);
  };
  const close = (): void => {
    onClose();
    // The page under the dialog is left alone until now, since the dialog would go with it.
    if (done) {
      announceWrite(target.resource);
      if (closesTab) {
        tab.close({ force: true });
      } else {
        tab.forget(done.names);
      }
    }
  };
  return (
    <Dialog
      open
      fullWidth
      fullScreen={useNarrow()}
      maxWidth="sm"
      onClose={(_, by) => by === 'escapeKeyDown' && close()}
    >
      <OverlayTitle label={ERASE} onClose={close} />
      {done ? (
        <Outcome erased={done.erased} onClose={close} />
      ) : (
        <OrderForm target={target} onErased={finish} onClose={close} />
      )}
    </Dialog>
  );
}
