// Approving and rejecting cases, one or several at a time.
import FactCheckOutlined from '@mui/icons-material/FactCheckOutlined';
import {
  Alert,
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  Typography,
  type ButtonProps,
} from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { CanAccess, useListContext } from 'react-admin';
import { joinWithCommas, type Label } from '@/config';
import { callOnce } from '@/dataProvider/callOnce';
import { announceWrite } from '@/dataProvider/rows';
import { childLabel, isExamined, Verify } from '@/dental/case';
import { parseField } from '@/engine/core/parse';
import type { Row } from '@/engine/core/resource';
import { toast } from '@/engine/web/feedback';
import { useSay } from '@/engine/web/i18n/say';
import { useKeptState } from '@/engine/web/keptWork';
import { useReopening } from '@/engine/web/list/useReopening';
import { OverlayTitle } from '@/engine/web/widgets/dialogs';
import { caseResource } from '@/resources/case';
import { VISIT_CALLS, type Case, type Review } from '../../calls';
import { HintedInput } from './HintedInput';

const MOST_NAMED = 8;
const REASON = { ...caseResource.fields.rejectReason, required: true };

function childNames(cases: readonly Case[]): Label {
  const [zh, en] = joinWithCommas(cases.slice(0, MOST_NAMED).map(childLabel));
  return cases.length > MOST_NAMED ? [`${zh}等`, `${en} and others`] : [zh, en];
}

function Selection({ cases }: { readonly cases: readonly Case[] }): ReactElement {
  const say = useSay();
  const due = cases.filter(isExamined);
  const left = cases.filter((row) => !isExamined(row));
  const [dueNames, leftNames] = [say(childNames(due)), say(childNames(left))];
  return (
    <>
      {due.length > 0 && (
        <Typography variant="body2">
          {say([
            `审核 ${due.length} 条个案：${dueNames}`,
            `To review (${due.length}): ${dueNames}`,
          ])}
        </Typography>
      )}
      {left.length > 0 && (
        <Alert severity="info">
          {say([
            `${left.length} 名儿童尚未检查，不参加审核：${leftNames}`,
            `Not examined yet, so left out (${left.length}): ${leftNames}`,
          ])}
        </Alert>
      )}
    </>
  );
}

interface ReviewDialogProps {
  readonly cases: readonly Case[];
  readonly onReviewed?: () => void;
  readonly onClose: () => void;
}

/** Approves or rejects those of the cases that have been examined. */
export function ReviewDialog({ cases, onReviewed, onClose }: ReviewDialogProps): ReactElement {
  const say = useSay();
  const [reason, setReason] = useKeptState('review reason', '');
  const [rejecting, setRejecting] = useState(false);
  const due = cases.filter(isExamined).map(({ id, version }) => ({ id, version }));
  const { problem } = parseField(REASON, reason);
  const { mutate, isPending, error } = useMutation({
    mutationFn: (body: Review) =>
      callOnce<number>('POST', VISIT_CALLS.review, { body: { ...body }, quiet: true }),
    onSuccess(count, { verify }) {
      const told: Label =
        verify === Verify.approved
          ? [`已通过 ${count} 条个案`, `Cases approved: ${count}`]
          : [`已驳回 ${count} 条个案`, `Cases rejected: ${count}`];
      toast(say(told), 'success');
      announceWrite(caseResource.name);
      onReviewed?.();
      onClose();
    },
  });
  const reject = (): void => {
    setRejecting(true);
    if (!problem) {
      mutate({ cases: due, verify: Verify.rejected, reason });
    }
  };
  const idle = due.length === 0 || isPending;
  return (
    <Dialog open fullWidth maxWidth="sm" onClose={(_, by) => by === 'escapeKeyDown' && onClose()}>
      <OverlayTitle label={['审核个案', 'Review cases']} onClose={onClose} />
      <DialogContent sx={{ display: 'grid', gap: 2, overflowWrap: 'anywhere' }}>
        <Selection cases={cases} />
        <HintedInput
          label={REASON.label}
          hint={[
            '仅驳回时填写。驳回的个案不计入统计，家长也看不到。',
            'Only to reject. A rejected case is left out of the statistics and hidden from parents.',
          ]}
          problem={rejecting ? problem : undefined}
          disabled={due.length === 0}
          value={reason}
          onChange={setReason}
        />
        {error && <Alert severity="error">{error.message}</Alert>}
      </DialogContent>
      <DialogActions>
        <Button variant="outlined" onClick={onClose}>
          {say(['取消', 'Cancel'])}
        </Button>
        <Button variant="outlined" color="error" disabled={idle} onClick={reject}>
          {say(['驳回', 'Reject'])}
        </Button>
        <Button
          variant="contained"
          disabled={idle}
          onClick={() => mutate({ cases: due, verify: Verify.approved })}
        >
          {say(['通过', 'Approve'])}
        </Button>
      </DialogActions>
    </Dialog>
  );
}

type ReviewButtonProps = Omit<ReviewDialogProps, 'onClose'> & ButtonProps;

/** Opens the dialog for these cases. Only those who may review see it. */
export function ReviewButton({ cases, onReviewed, ...button }: ReviewButtonProps): ReactElement {
  // The cases are copied at the click, so a refetch cannot swap in versions the reviewer never saw.
  const [seen, setSeen] = useState<readonly Case[]>();
  useReopening('review', caseResource, seen && { dialog: 'review', rows: seen }, ({ rows }) =>
    setSeen(rows as Case[]),
  );
  return (
    <CanAccess resource={caseResource.name} action="review">
      <Button variant="contained" onClick={() => setSeen(cases)} {...button} />
      {seen && (
        <ReviewDialog cases={seen} onReviewed={onReviewed} onClose={() => setSeen(undefined)} />
      )}
    </CanAccess>
  );
}

export function BulkReview({ selected }: { readonly selected: readonly Row[] }): ReactElement {
  const say = useSay();
  const { onUnselectItems } = useListContext();
  return (
    <ReviewButton
      cases={selected as Case[]}
      onReviewed={() => onUnselectItems()}
      startIcon={<FactCheckOutlined />}
      disabled={selected.length === 0}
    >
      {say(['批量审核', 'Review selected'])}
      {selected.length > 0 && ` (${selected.length})`}
    </ReviewButton>
  );
}
