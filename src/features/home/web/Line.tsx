import Button from '@mui/material/Button';
import Link from '@mui/material/Link';
import { styled } from '@mui/material/styles';
import type { ReactNode } from 'react';
import { useSession } from '../../../authProvider/session';
import { findChoice } from '../../../config/enumerations';
import type { Label } from '../../../config/label';
import type { ChoiceField } from '../../../engine/core/fields';
import { useSay } from '../../../engine/web/i18n/say';
import { ToneChip } from '../../../engine/web/kinds/ToneChip';
import { PageLink } from '../../../engine/web/widgets/PageLink';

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

interface Parts {
  readonly mark?: ReactNode;
  readonly title: ReactNode;
  /** Named for those who oversee several. */
  readonly hospital?: ReactNode;
  readonly action?: ReactNode;
  /** The facts under the title. */
  readonly children: ReactNode;
}

/** One row of one of Home's lists. */
export function Line({ mark, title, hospital, action, children }: Parts): ReactNode {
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

/** A figure, as a link to the rows behind it. */
export function Figure({
  to,
  children,
}: {
  readonly to: string;
  readonly children: ReactNode;
}): ReactNode {
  return (
    <Link component={PageLink} to={to} underline="hover">
      {children}
    </Link>
  );
}

interface OnwardProps {
  readonly to: string;
  readonly label: Label;
  readonly main?: boolean;
}

/** The button that leads to a line's work. */
export function Onward({ to, label, main }: OnwardProps): ReactNode {
  const say = useSay();
  return (
    <Button component={PageLink} to={to} variant={main ? 'contained' : 'outlined'}>
      {say(label)}
    </Button>
  );
}

/** A choice as its chip. The generated views' renderer would bring every input along with it. */
export function ChoiceChip({
  of,
  value,
}: {
  readonly of: ChoiceField;
  readonly value: unknown;
}): ReactNode {
  const say = useSay();
  const chosen = findChoice(of.choices, value);
  return chosen && <ToneChip tone={chosen.tone ?? 'neutral'}>{say(chosen.label)}</ToneChip>;
}
