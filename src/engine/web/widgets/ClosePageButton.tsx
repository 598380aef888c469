import Close from '@mui/icons-material/Close';
import type { ReactElement } from 'react';
import { useTab } from '../useTab';
import { ToolButton } from './ToolButton';

/** Closes the page's tab, and goes to `to` or else to the neighbouring tab. */
export function ClosePageButton({ to }: { readonly to?: string }): ReactElement {
  const { close } = useTab();
  return (
    <ToolButton label={['关闭当前页', 'Close this page']} onClick={() => close({ to })}>
      <Close fontSize="small" />
    </ToolButton>
  );
}
