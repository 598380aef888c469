import Search from '@mui/icons-material/Search';
import { lazy, useEffect, useState, type ReactNode } from 'react';
import { BarButton } from '../../engine/web/widgets/BarButton';
import { OnDemand } from '../../engine/web/widgets/Boundary';

const MenuSearch = lazy(() => import('./MenuSearch'));

export function SearchButton(): ReactNode {
  const [open, setOpen] = useState(false);
  useEffect(() => {
    const openOnShortcut = (event: KeyboardEvent): void => {
      if ((event.ctrlKey || event.metaKey) && event.code === 'KeyK') {
        event.preventDefault();
        setOpen(true);
      }
    };
    addEventListener('keydown', openOnShortcut);
    return () => removeEventListener('keydown', openOnShortcut);
  }, []);
  return (
    <>
      <BarButton
        label={['搜索菜单 (Ctrl+K)', 'Search the menu (Ctrl+K)']}
        aria-keyshortcuts="Control+K Meta+K"
        onClick={() => setOpen(true)}
      >
        <Search />
      </BarButton>
      {open && <OnDemand overlay={MenuSearch} onClose={() => setOpen(false)} />}
    </>
  );
}
