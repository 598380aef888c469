import { Button } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { SaveButton, Toolbar } from 'react-admin';
import type { Label } from '@/config';
import { useSay } from '../i18n/say';

interface Confirm {
  readonly busy: boolean;
  readonly label?: Label;
  readonly disabled?: boolean;
  /** Without it, the button submits the form around the footer. */
  readonly onClick?: () => void;
}

interface PageFooterProps {
  readonly onCancel: () => void;
  readonly confirm?: Confirm;
  /** Further buttons. */
  readonly children?: ReactNode;
}

function ConfirmButton({ busy, label = ['确定', 'OK'], disabled, onClick }: Confirm): ReactElement {
  const say = useSay();
  return onClick ? (
    <Button
      variant="contained"
      disabled={disabled}
      loading={busy}
      loadingPosition="start"
      onClick={onClick}
    >
      {say(label)}
    </Button>
  ) : (
    // An untouched form can be sent too, and then shows what is missing.
    <SaveButton label={say(label)} disabled={busy || disabled} alwaysEnable={!busy && !disabled} />
  );
}

/** The buttons under a page or dialog, kept in view while it scrolls. */
export function PageFooter({ onCancel, confirm, children }: PageFooterProps): ReactElement {
  const say = useSay();
  return (
    <Toolbar>
      <Button variant="outlined" disabled={confirm?.busy} onClick={onCancel}>
        {say(confirm ? ['取消', 'cancel'] : ['关闭', 'close'])}
      </Button>
      {children}
      {confirm && <ConfirmButton {...confirm} />}
    </Toolbar>
  );
}
