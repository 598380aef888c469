import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import type { ReactElement, ReactNode } from 'react';
import type { Label } from '../../../config/label';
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

/** The buttons under a page or dialog, kept in view while it scrolls. */
export function PageFooter({ onCancel, confirm, children }: PageFooterProps): ReactElement {
  const say = useSay();
  return (
    <Box
      sx={{
        position: 'sticky',
        bottom: 0,
        zIndex: 2,
        display: 'flex',
        justifyContent: 'flex-end',
        gap: 1,
        px: { xs: 2, sm: 3 },
        py: 1.5,
        borderTop: 1,
        borderColor: 'divider',
        bgcolor: 'background.paper',
        '& > button': { minWidth: 80 },
      }}
    >
      <Button variant="outlined" disabled={confirm?.busy} onClick={onCancel}>
        {say(confirm ? ['取消', 'cancel'] : ['关闭', 'close'])}
      </Button>
      {children}
      {confirm && (
        <Button
          type="submit"
          variant="contained"
          disabled={confirm.disabled}
          loading={confirm.busy}
          loadingPosition="start"
          onClick={confirm.onClick}
        >
          {say(confirm.label ?? ['确定', 'OK'])}
        </Button>
      )}
    </Box>
  );
}
