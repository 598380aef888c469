// Asks which child stays, and which case in each round that both have.
import { Alert, Box, Button, Dialog, DialogActions, DialogContent, Radio } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useId, useState, type ReactElement, type ReactNode } from 'react';
import { caseStatuses, findChoice, verifyStatuses, type Label } from '@/config';
import { callOnce } from '@/dataProvider/callOnce';
import { call } from '@/dataProvider/client';
import { announceWrite } from '@/dataProvider/rows';
import { consents } from '@/dental/case';
import { roundLabel } from '@/dental/form';
import type { Option } from '@/engine/core/wire';
import { toast } from '@/engine/web/feedback';
import { useSay } from '@/engine/web/i18n/say';
import { OverlayTitle } from '@/engine/web/widgets/dialogs';
import { ChoiceChip, Hint } from '@/engine/web/widgets/marks';
import { LoadingLines } from '@/engine/web/widgets/Placeholder';
import { useNarrow } from '@/engine/web/widgets/useNarrow';
import { child } from '@/resources/child';
import { CHILD_CALLS, withPair, type MergePlan, type Rival, type SharedRound } from '../calls';
import { classOf, dotted } from './words';

/** A child, in words that tell them from the other. */
export type Side = Option;

interface ChoiceProps {
  readonly title: Label;
  readonly options: readonly { id: number; disabled?: boolean; content: ReactNode }[];
  readonly value: number | undefined;
  readonly onChange: (id: number) => void;
}

const choice = {
  m: 0,
  p: 0,
  border: 0,
  minWidth: 0,
  display: 'grid',
  gridTemplateColumns: { xs: 'minmax(0, 1fr)', sm: 'repeat(2, minmax(0, 1fr))' },
  gap: 1,
  '& legend': { p: 0, mb: 1, fontWeight: 600 },
  '& label': {
    display: 'flex',
    alignItems: 'start',
    gap: 1,
    p: 1.25,
    border: 1,
    borderColor: 'divider',
    borderRadius: 1,
    cursor: 'pointer',
  },
  '& label:has(:checked)': { borderColor: 'primary.main' },
  '& label:has(:disabled)': { cursor: 'default' },
};

function Choice({ title, options, value, onChange }: ChoiceProps): ReactElement {
  const say = useSay();
  const name = useId();
  return (
    <Box component="fieldset" sx={choice}>
      <legend>{say(title)}</legend>
      {options.map(({ id, disabled, content }) => (
        <label key={id}>
          <Radio
            name={name}
            size="small"
            sx={{ p: 0 }}
            checked={id === value}
            disabled={disabled}
            onChange={() => onChange(id)}
          />
          <Box sx={{ display: 'grid', gap: 0.5 }}>{content}</Box>
        </label>
      ))}
    </Box>
  );
}

function RivalCase({ own, mustStay, revisitId }: Rival): ReactElement {
  const say = useSay();
  const consent = findChoice(consents, own?.consent)?.label;
  return (
    <>
      {own && (
        <>
          <b>{say(dotted(own.name, own.school ?? own.hospital, classOf(own)))}</b>
          <div>
            <ChoiceChip choice={findChoice(caseStatuses, own.status)} />
            {own.examDate && <ChoiceChip choice={findChoice(verifyStatuses, own.verify)} />}
          </div>
          <Hint>
            {say(
              dotted(
                consent && [`知情同意：${consent[0]}`, `Consent: ${consent[1]}`],
                own.examDate && [`${own.examDate} 检查`, `examined ${own.examDate}`],
                own.sealedTeeth
                  ? [`封闭 ${own.sealedTeeth} 颗`, `${own.sealedTeeth} sealed`]
                  : null,
                own.fluorideApplied ? ['已涂氟', 'fluoride applied'] : null,
              ),
            )}
          </Hint>
          <Hint>{say(dotted(own.idCard ?? own.documentNumber, own.guardianPhone))}</Hint>
        </>
      )}
      {revisitId && (
        <Hint>{say(['它的复查随它一同保留或去掉', 'Its revisit stays or goes with it'])}</Hint>
      )}
      {mustStay && (
        <Hint>{say([`${mustStay[0]}，必须保留`, `${mustStay[1]}, so it must stay`])}</Hint>
      )}
    </>
  );
}

interface Answer {
  /** The child whose case stays. */
  readonly childId: number | undefined;
  /** There is nothing to choose. */
  readonly settled: boolean;
}

/** A sealant revisit follows the answer for its first visit. */
function answersTo(
  rounds: readonly SharedRound[],
  picked: Readonly<Record<number, number>>,
): Answer[] {
  const answer = (at: number): Answer => {
    const rivals = rounds[at]?.rivals ?? [];
    const first = rounds.findIndex((round) =>
      round.rivals.some(({ revisitId }) =>
        rivals.some(({ own }) => own && own.caseId === revisitId),
      ),
    );
    const fixed = rivals.find(({ mustStay }) => mustStay)?.childId;
    return first >= 0
      ? { ...answer(first), settled: true }
      : { childId: fixed ?? picked[at], settled: fixed !== undefined };
  };
  return rounds.map((_, at) => answer(at));
}

interface Props {
  /** The first is the one proposed to stay. */
  readonly sides: readonly [Side, Side];
  readonly onMerged?: (stayingId: number) => void;
  readonly onClose: () => void;
}

export function MergeDialog({ sides, onMerged, onClose }: Props): ReactElement {
  const say = useSay();
  const [one, other] = sides;
  const [stayingId, setStayingId] = useState(one.id);
  const [picked, setPicked] = useState<Record<number, number>>({});
  const planPath = withPair(CHILD_CALLS.merge, one.id, other.id);
  const plan = useQuery({
    queryKey: [planPath],
    queryFn: ({ signal }) => call<MergePlan>('GET', planPath, { signal, quiet: true }),
    gcTime: 0,
  });
  const rounds = plan.data?.rounds ?? [];
  const answers = answersTo(rounds, picked);
  const going = rounds.flatMap(({ rivals }, at) =>
    rivals.filter(({ childId }) => childId !== answers[at]?.childId),
  );
  const merging = useMutation({
    mutationFn() {
      const path = withPair(CHILD_CALLS.merge, stayingId, stayingId === one.id ? other.id : one.id);
      return callOnce('POST', path, {
        body: { drop: going.map(({ own }) => own?.caseId) },
        quiet: true,
      });
    },
    onSuccess() {
      toast(
        say(['已合并。可在“合并记录”中撤销', 'Merged. It can be undone under Merges']),
        'success',
      );
      announceWrite(child.name);
      onClose();
      onMerged?.(stayingId);
    },
    // The rounds may have changed, and the answers would then belong to others.
    onError: () => plan.refetch().then(() => setPicked({})),
  });
  const error = plan.error ?? merging.error;
  const isStuck = rounds.some(({ rivals }) => rivals.every(({ mustStay }) => mustStay));
  const isReady = plan.isSuccess && !isStuck && going.length === rounds.length;
  return (
    <Dialog open fullWidth fullScreen={useNarrow()} maxWidth="md" onClose={onClose}>
      <OverlayTitle label={['合并儿童档案', 'Merge two children']} onClose={onClose} />
      <DialogContent
        sx={{
          display: 'grid',
          alignContent: 'start',
          gap: 2.5,
          typography: 'body2',
          overflowWrap: 'anywhere',
        }}
      >
        <Choice
          title={[
            '保留哪份档案？另一份的个案和预约会并入它',
            "Which child stays? They get the other's cases and bookings",
          ]}
          options={sides.map(({ id, name }) => ({ id, content: name }))}
          value={stayingId}
          onChange={setStayingId}
        />
        {plan.isPending && <LoadingLines />}
        {rounds.length > 0 && (
          <Alert severity={isStuck ? 'error' : 'warning'}>
            {say(
              isStuck
                ? [
                    '有一轮的两份个案都必须保留，因此不能合并。',
                    'Both cases of one round must stay, so the two cannot be merged.',
                  ]
                : [
                    '一名儿童每轮只能有一份个案。未保留的个案会离开所有名单和统计，撤销合并时原样恢复。',
                    'A child has one case in a round. The other leaves every list and count, and comes back whole if the merge is undone.',
                  ],
            )}
          </Alert>
        )}
        {rounds.map((round, at) => {
          const [zh, en] = roundLabel(round);
          return (
            <Choice
              key={zh}
              title={[`${zh}：保留哪份个案？`, `${en}: which case stays?`]}
              options={round.rivals.map((rival) => ({
                id: rival.childId,
                disabled: answers[at]?.settled,
                content: <RivalCase {...rival} />,
              }))}
              value={answers[at]?.childId}
              onChange={(childId) => setPicked({ ...picked, [at]: childId })}
            />
          );
        })}
        {error && <Alert severity="error">{error.message}</Alert>}
      </DialogContent>
      <DialogActions>
        <Button variant="outlined" onClick={onClose}>
          {say(['取消', 'Cancel'])}
        </Button>
        <Button
          variant="contained"
          disabled={!isReady || merging.isPending}
          onClick={() => merging.mutate()}
        >
          {say(['合并', 'Merge'])}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
