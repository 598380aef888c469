import ArrowBack from '@mui/icons-material/ArrowBack';
import Close from '@mui/icons-material/Close';
import { Box, Button, Divider, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useNavigate } from 'react-admin';
import { useSay } from '../i18n/say';
import { useTab } from '../useTab';
import { ToolButton } from './ToolButton';

interface PageHeaderProps {
  readonly title: string;
  /** Where the back link leads from a page that was opened by its address. */
  readonly parent: string;
  /** Buttons at the right. */
  readonly children?: ReactNode;
}

/** The router numbers the history entries it makes, from 0 for the one the app was opened at. */
function canGoBack(): boolean {
  return ((history.state as { idx?: number } | null)?.idx ?? 0) > 0;
}

export function PageHeader({ title, parent, children }: PageHeaderProps): ReactElement {
  const say = useSay();
  const navigate = useNavigate();
  return (
    <Box
      sx={{
        display: 'flex',
        alignItems: 'center',
        gap: 1.5,
        px: 2,
        py: 1.25,
        borderBottom: 1,
        borderColor: 'divider',
      }}
    >
      <Button
        color="inherit"
        startIcon={<ArrowBack />}
        onClick={() => navigate(canGoBack() ? -1 : parent)}
      >
        {say(['返回', 'return'])}
      </Button>
      <Divider orientation="vertical" sx={{ height: 16 }} />
      <Typography variant="h3" component="h1" noWrap sx={{ flex: 1 }}>
        {title}
      </Typography>
      {children}
    </Box>
  );
}

/** Closes the page's tab, and goes to `to` or else to the neighbouring tab. */
export function ClosePageButton({ to }: { readonly to?: string }): ReactElement {
  const { close } = useTab();
  return (
    <ToolButton label={['关闭当前页', 'Close this page']} onClick={() => close({ to })}>
      <Close fontSize="small" />
    </ToolButton>
  );
}
