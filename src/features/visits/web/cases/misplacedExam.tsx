// Taking back an exam that was saved on the wrong child: clearing it, or moving it to the right one.
import {
  Alert,
  Button,
  Checkbox,
  Dialog,
  DialogActions,
  DialogContent,
  FormControlLabel,
  Menu,
  MenuItem,
  Typography,
} from '@mui/material';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useId, useState, type MouseEvent, type ReactElement, type ReactNode } from 'react';
import { labelOf, pick, type Label } from '@/config';
import { callOnce } from '@/dataProvider/callOnce';
import { announceWrite, listRows } from '@/dataProvider/rows';
import { consents, doubts, isErased, Status } from '@/dental/case';
import { classLabel } from '@/dental/child';
import { applies } from '@/engine/core/record';
import type { Values } from '@/engine/core/resource';
import type { Option, Page } from '@/engine/core/wire';
import type { ApiError } from '@/engine/web/api/ApiError';
import { useObserved } from '@/engine/web/browser/observable';
import { toast } from '@/engine/web/feedback';
import { useSay } from '@/engine/web/i18n/say';
import { OverlayTitle } from '@/engine/web/widgets/dialogs';
import { RemoteSelect } from '@/engine/web/widgets/RemoteSelect';
import { caseResource } from '@/resources/case';
import type { Case } from '../../calls';
import { waitingSaves } from '../queue/state';

const WAYS = {
  moveExam: {
    what: [
      '检查结果、各次操作和照片将转到所选儿童名下，并重新审核。原儿童回到“未检查”，家长链接作废。知情同意和备注不转移。',
      'The findings, sittings and photos go to the chosen child, to be reviewed again. This child becomes unexamined, and their link for parents stops working. Consent and notes do not move.',
    ],
    ok: ['转移', 'Move'],
    done: ['检查已转移', 'The exam has been moved'],
  },
  clearExam: {
    what: [
      '检查结果、操作记录、照片和审核结果将被清除，家长链接作废，尚未进行的封闭复查一并取消。儿童仍在名单中，知情同意不变。清除后不能撤销。',
      'The findings, treatment, photos and review go, the link for parents stops working, and a sealant revisit still to come is dropped. The child and their consent stay. This cannot be undone.',
    ],
    ok: ['清除', 'Clear'],
    done: ['检查已清除', 'The exam has been cleared'],
  },
} as const satisfies Record<string, Record<string, Label>>;

export type Way = keyof typeof WAYS;

export function isWay(name: string): name is Way {
  return name in WAYS;
}

interface TargetProps {
  /** Without the round's fields, the other models are all of the user's. */
  readonly row: Partial<Case> & Pick<Case, 'modelId'>;
  readonly value: Option[];
  readonly onChange: (chosen: Option[]) => void;
}

/** The unexamined children, with enough about each to tell namesakes apart. */
export function TargetSelect({ row, value, onChange }: TargetProps): ReactElement {
  const say = useSay();
  const id = useId();
  const [anyModel, setAnyModel] = useState(false);
  const among = anyModel
    ? pick(row, 'hospitalId', 'modelTypeId', 'year', 'yearType')
    : pick(row, 'modelId');
  const toOption = (one: Case): Option => ({
    id: one.id,
    name: [
      one.name,
      one.modelId !== row.modelId && one.names.modelId,
      say(classLabel(one.schoolType, one.grade, one.className)),
      one.birthDate,
      say(labelOf(consents, one.consent)),
    ]
      .filter(Boolean)
      .join(' · '),
  });
  const search = async (
    keyword: string,
    page: number,
    signal: AbortSignal,
  ): Promise<Page<Option>> => {
    const { list, total } = await listRows<Case>(caseResource.name, {
      filter: { ...among, status: Status.notExamined, keyword },
      sort: { field: 'id', order: 'ASC' },
      pagination: { page, perPage: 30 },
      signal,
    });
    return { list: list.filter((one) => !isErased(one)).map(toOption), total };
  };
  return (
    <div>
      <Typography component="label" htmlFor={id} variant="body2" sx={{ display: 'block', mb: 0.5 }}>
        {say(['转给', 'Move to'])}
      </Typography>
      <RemoteSelect
        allowEmptySearch
        control={{ id, placeholder: say(['搜索未检查的儿童', 'Search the unexamined children']) }}
        queryKey={['unexamined', among]}
        search={search}
        value={value}
        onChange={onChange}
      />
      <FormControlLabel
        control={<Checkbox size="small" checked={anyModel} onChange={(_, on) => setAnyModel(on)} />}
        label={say(
          row.year
            ? ['也在本轮的其他模型中查找', "Also search this round's other models"]
            : ['也在其他模型中查找', 'Also search other models'],
        )}
        slotProps={{ typography: { variant: 'body2' } }}
      />
    </div>
  );
}

interface Props {
  readonly row: Case;
  /** Whether a case has changes that are typed and not saved. */
  readonly hasDraft?: (caseId: number) => boolean;
  readonly onDone?: (caseIds: readonly number[]) => void;
}

const UNSENT: Label = [
  '有关的儿童还有未保存或未上传的修改。请先保存或撤销，上传完成后再继续。',
  'A child concerned has changes that are not saved or not sent yet. Save or undo them, and go on once they are sent.',
];

export function MisplacedExamDialog(
  props: Props & { readonly way: Way; readonly onClose: () => void },
): ReactElement {
  const { row, way, hasDraft, onDone, onClose } = props;
  const say = useSay();
  const queries = useQueryClient();
  const waiting = useObserved(waitingSaves);
  const [chosen, setChosen] = useState<Option[]>([]);
  const targetId = chosen[0]?.id;
  const caseIds = [row.id, ...(targetId ? [targetId] : [])];
  // A save that arrived afterwards would put the exam back, or overwrite the moved one.
  const unsent = caseIds.some(
    (id) => hasDraft?.(id) || waiting.some(({ caseId }) => caseId === id),
  );
  const { mutate, isPending, error, reset } = useMutation<unknown, ApiError, Values>({
    mutationFn: (body) =>
      callOnce('POST', `${caseResource.api}/${row.id}/${way}`, { body, quiet: true }),
    async onSuccess() {
      announceWrite(caseResource.name);
      await queries.invalidateQueries({ queryKey: ['sheet'] });
      toast(say(WAYS[way].done), 'success');
      onDone?.(caseIds);
      onClose();
    },
  });
  const doubt = error?.body.errors?.confirmed;
  const confirming = doubt ? doubts.map(({ value }) => value) : [];
  const moves = way === 'moveExam';
  const [zh, en] = caseResource.actions[way]?.label ?? WAYS[way].ok;
  return (
    <Dialog open fullWidth maxWidth="sm" onClose={(_, by) => by === 'escapeKeyDown' && onClose()}>
      <OverlayTitle label={[`${zh} · ${row.name}`, `${en} · ${row.name}`]} onClose={onClose} />
      <DialogContent
        sx={{ display: 'grid', gridTemplateColumns: '100%', gap: 2, overflowWrap: 'anywhere' }}
      >
        <Typography variant="body2">{say(WAYS[way].what)}</Typography>
        {moves && (
          <TargetSelect
            row={row}
            value={chosen}
            onChange={(options) => {
              setChosen(options);
              reset();
            }}
          />
        )}
        {unsent && <Alert severity="warning">{say(UNSENT)}</Alert>}
        {error && <Alert severity={doubt ? 'warning' : 'error'}>{doubt ?? error.message}</Alert>}
      </DialogContent>
      <DialogActions>
        <Button variant="outlined" onClick={onClose}>
          {say(['取消', 'Cancel'])}
        </Button>
        <Button
          variant="contained"
          color={moves ? 'primary' : 'error'}
          disabled={unsent || isPending || (moves && !targetId)}
          onClick={() => mutate(moves ? { targetId, confirming } : {})}
        >
          {say(doubt ? ['已核实，转移', 'Confirm and move'] : WAYS[way].ok)}
        </Button>
      </DialogActions>
    </Dialog>
  );
}

interface MenuProps extends Props {
  readonly button: (label: Label, onClick: (event: MouseEvent<HTMLElement>) => void) => ReactNode;
}

/** One button that leads to both ways. A case with no exam has none. */
export function MisplacedExamMenu({ button, ...props }: MenuProps): ReactElement {
  const say = useSay();
  const [anchor, setAnchor] = useState<HTMLElement>();
  const [way, setWay] = useState<Way>();
  const offered = Object.entries(caseResource.actions).flatMap(([name, action]) =>
    isWay(name) && applies(action, props.row) ? { name, label: action.label } : [],
  );
  return (
    <>
      {offered.length > 0 &&
        button(['记错了儿童', 'Wrong child'], ({ currentTarget }) => setAnchor(currentTarget))}
      {anchor && (
        <Menu open anchorEl={anchor} onClose={() => setAnchor(undefined)}>
          {offered.map(({ name, label }) => (
            <MenuItem
              key={name}
              onClick={() => {
                setAnchor(undefined);
                setWay(name);
              }}
            >
              {say(label)}
            </MenuItem>
          ))}
        </Menu>
      )}
      {way && <MisplacedExamDialog {...props} way={way} onClose={() => setWay(undefined)} />}
    </>
  );
}
