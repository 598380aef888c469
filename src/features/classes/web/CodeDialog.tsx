import { Button, Dialog, DialogActions, DialogContent } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { CanAccess, useNavigate } from 'react-admin';
import { today, type Label } from '@/config';
import { call } from '@/dataProvider/client';
import { announceWrite } from '@/dataProvider/rows';
import { confirm, toast } from '@/engine/web/feedback';
import { useSay } from '@/engine/web/i18n/say';
import { CopyText } from '@/engine/web/widgets/CopyText';
import { OverlayTitle } from '@/engine/web/widgets/dialogs';
import { Hint } from '@/engine/web/widgets/marks';
import { Awaited } from '@/engine/web/widgets/Placeholder';
import { CONSENT_CALLS, type ClassState, type ClassTokens } from '@/features/consent/calls';
import { PrivateAddressWarning } from '@/features/families/web';
import { ClassCode, classLink, classQuery, printPath, type Reader } from '@/features/printing/web';
import { withId, type Model } from '@/features/visits/calls';
import { caseResource } from '@/resources/case';
import { model as models } from '@/resources/model';

const READERS: Readonly<Record<Reader, { title: Label; paper: string; hint: Label }>> = {
  parent: {
    title: ['家长二维码', "Parents' code"],
    paper: 'p5',
    hint: [
      '可以发到本班家长群。家长扫码后填写孩子的姓名，看不到名单。',
      "It may go to the class's group of parents. They name their child, and see no list.",
    ],
  },
  teacher: {
    title: ['班主任二维码', "Teacher's code"],
    paper: 'p6',
    hint: [
      '只发给班主任本人。持有此码即可查看本班名单、登记纸质回执。',
      "Give it to the teacher alone. Whoever has it sees the class's names and can tick slips.",
    ],
  },
};

interface Props {
  readonly model: Model;
  readonly row: ClassState;
  /** The class's. */
  readonly name: string;
  readonly reader: Reader;
  readonly onClose: () => void;
}

/** One code at a time, so that a screenshot for the parents cannot carry the teacher's. */
export function CodeDialog({ model, row, name, reader, onClose }: Props): ReactElement {
  const say = useSay();
  const navigate = useNavigate();
  const { title, paper, hint } = READERS[reader];
  const path = withId(CONSENT_CALLS.classLink, model.id);
  const key = { grade: row.grade, className: row.className };
  const ended = model.endDate < today();
  const link = useQuery({
    queryKey: [path, key, reader],
    queryFn: async ({ signal }) =>
      (ended ? row : await call<ClassTokens>('POST', path, { body: key, signal, quiet: true }))[
        `${reader}Token`
      ],
    gcTime: 0,
  });
  const { mutate: revoke, isPending } = useMutation({
    mutationFn: () => call('DELETE', path, { query: { ...key, which: reader } }),
    onSuccess() {
      announceWrite(models.name);
      toast(say(['原二维码已作废', 'The old code no longer works']), 'success');
      onClose();
    },
  });
  const askToRevoke = (): Promise<boolean> =>
    confirm({
      message: say([
        '作废后，已发出和已打印的这个码都将打不开；已收到的回执不受影响。再次查看或打印时会生成新码。确定作废吗？',
        'The code will stop working wherever it was sent or printed. Responses received stay. Showing or printing it again makes a new one. Revoke it?',
      ]),
      ok: say(['作废', 'Revoke']),
      danger: true,
    });
  const print = (): void => {
    onClose();
    navigate(`${printPath(paper, model.id)}?${classQuery(row)}`);
  };
  return (
    <Dialog open fullWidth maxWidth="xs" onClose={onClose}>
      <OverlayTitle label={[`${title[0]} · ${name}`, `${title[1]} · ${name}`]} onClose={onClose} />
      <DialogContent
        sx={{
          display: 'grid',
          gap: 1.5,
          '& > svg': { mx: 'auto' },
          '& div > code': { fontSize: 12, letterSpacing: 0 },
        }}
      >
        <PrivateAddressWarning />
        {link.data ? (
          <>
            <ClassCode reader={reader} token={link.data} size={220} />
            <Hint>{say(hint)}</Hint>
            <CopyText text={classLink(reader, link.data)} />
          </>
        ) : (
          <Awaited query={link} />
        )}
      </DialogContent>
      <DialogActions>
        <CanAccess resource={caseResource.name} action="edit">
          <Button
            color="error"
            disabled={!link.data}
            loading={isPending}
            onClick={() => void askToRevoke().then((agreed) => agreed && revoke())}
          >
            {say(['作废二维码', 'Revoke the code'])}
          </Button>
        </CanAccess>
        {!ended && (
          <Button variant="outlined" onClick={print}>
            {say(['打印', 'Print'])}
          </Button>
        )}
      </DialogActions>
    </Dialog>
  );
}
