import { Button, styled } from '@mui/material';
import { Suspense, type ReactNode } from 'react';
import { LinkBase } from 'react-admin';
import { useSession } from '@/authProvider/session';
import type { Label } from '@/config';
import { useSay } from '@/engine/web/i18n/say';
import { useKeptState } from '@/engine/web/keptWork';

export interface LineProps<Row> {
  readonly row: Row;
  /** Today, as the server has it. */
  readonly day: string;
}

const Item = styled('li')(({ theme: { palette, typography } }) => ({
  display: 'flex',
  alignItems: 'center',
  gap: 12,
  padding: '12px 0',
  '.words': { flex: 1, minWidth: 0, overflowWrap: 'anywhere' },
  '& > .MuiButton-root': { flex: 'none' },
  '.title': { display: 'flex', flexWrap: 'wrap', gap: '2px 6px', fontWeight: 500 },
  '.facts': {
    ...typography.body2,
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    gap: '2px 14px',
    marginTop: 4,
    color: palette.text.secondary,
  },
}));

interface LineContents {
  readonly mark?: ReactNode;
  readonly title: ReactNode;
  /** Shown only to users who belong to no single hospital. */
  readonly hospital?: ReactNode;
  readonly action?: ReactNode;
  /** The facts under the title. */
  readonly children: ReactNode;
}

/** One row of one of Home's lists. */
export function Line({ mark, title, hospital, action, children }: LineContents): ReactNode {
  const { viewer } = useSession();
  return (
    <Item>
      {mark}
      <div className="words">
        <div className="title">{title}</div>
        <div className="facts">
          {children}
          {viewer.hospitalId === null && hospital && <span>{hospital}</span>}
        </div>
      </div>
      {action}
    </Item>
  );
}

interface LinkButtonProps {
  readonly to: string;
  readonly label: Label;
  readonly main?: boolean;
}

/** The button that leads to a line's work. */
export function LinkButton({ to, label, main }: LinkButtonProps): ReactNode {
  const say = useSay();
  return (
    <Button component={LinkBase} to={to} variant={main ? 'contained' : 'outlined'}>
      {say(label)}
    </Button>
  );
}

interface DialogButtonProps {
  readonly label: Label;
  readonly rowId: number;
  /** The dialog, which may be loaded on demand. */
  readonly children: (close: () => void) => ReactNode;
}

/** A line's button that opens a dialog over Home. */
export function DialogButton({ label, rowId, children }: DialogButtonProps): ReactNode {
  const say = useSay();
  const [open, setOpen] = useKeptState(`${label[1]} ${rowId}`, false);
  return (
    <>
      <Button variant="outlined" onClick={() => setOpen(true)}>
        {say(label)}
      </Button>
      <Suspense>{open && children(() => setOpen(false))}</Suspense>
    </>
  );
}
