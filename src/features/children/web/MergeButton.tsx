// Merges a child with one whom the list of likely duplicates does not offer.
import { Button, Dialog, DialogContent } from '@mui/material';
import { useId, useState, type ReactElement } from 'react';
import { useDataProvider } from 'react-admin';
import { pathTo } from '@/engine/core/paths';
import { useSay } from '@/engine/web/i18n/say';
import { useTab } from '@/engine/web/useTab';
import { OverlayTitle } from '@/engine/web/widgets/dialogs';
import { RemoteSelect } from '@/engine/web/widgets/RemoteSelect';
import { child } from '@/resources/child';
import type { Child } from '../calls';
import { MergeDialog, type Side } from './MergeDialog';
import { dotted, genderOf } from './words';

const MERGE_WITH = ['与另一份档案合并', 'Merge with another child'] as const;

interface Props {
  readonly row: Child;
  readonly onMerged: () => void;
}

export function MergeButton({ row, onMerged }: Props): ReactElement {
  const say = useSay();
  const id = useId();
  const tab = useTab();
  const dataProvider = useDataProvider();
  const [open, setOpen] = useState(false);
  const [other, setOther] = useState<Side>();
  const toSide = (one: Child): Side => ({
    id: one.id,
    name: say(dotted(one.name, genderOf(one), one.birthDate, `#${one.id}`)),
  });
  const close = (): void => {
    setOpen(false);
    setOther(undefined);
  };
  return (
    <>
      <Button variant="outlined" onClick={() => setOpen(true)}>
        {say(MERGE_WITH)}
      </Button>
      {open && !other && (
        <Dialog open fullWidth maxWidth="xs" onClose={close}>
          <OverlayTitle label={MERGE_WITH} onClose={close} />
          <DialogContent sx={{ display: 'grid', gap: 1, pb: 4, typography: 'body2' }}>
            <label htmlFor={id}>{say(['另一份档案的姓名', "The other child's name"])}</label>
            <RemoteSelect
              control={{ id }}
              value={[]}
              except={row.id}
              onChange={([chosen]) => setOther(chosen)}
              queryKey={[child.name]}
              search={async (keyword, page, signal) => {
                const { data, total = 0 } = await dataProvider.getList<Child>(child.name, {
                  filter: { keyword },
                  pagination: { page, perPage: 30 },
                  signal,
                });
                return { list: data.map(toSide), total };
              }}
            />
          </DialogContent>
        </Dialog>
      )}
      {other && (
        <MergeDialog
          sides={[toSide(row), other]}
          onClose={close}
          onMerged={(stayingId) =>
            stayingId === row.id ? onMerged() : tab.close({ to: pathTo(child, 'show', stayingId) })
          }
        />
      )}
    </>
  );
}
