import ExpandMore from '@mui/icons-material/ExpandMore';
import Collapse from '@mui/material/Collapse';
import Popper from '@mui/material/Popper';
import Tooltip from '@mui/material/Tooltip';
import { useState, type ReactNode } from 'react';
import { useSay } from '../../engine/web/i18n/say';
import type { Page } from '../../engine/web/page';
import { PageIcon } from '../../engine/web/widgets/PageIcon';
import type { Submenu } from '../routes/menu';
import { PageLink } from '../tabs/actions';

// Fixed, so that the sidebar's own scrolling does not clip it.
const POP_OUT = { strategy: 'fixed' } as const;

interface EntryProps {
  /** The menu entry of the page on show. */
  readonly current: Page | undefined;
  readonly onChoose: () => void;
}

interface SubmenuProps extends EntryProps {
  readonly submenu: Submenu;
}

export function PageEntry(props: EntryProps & { page: Page; iconOnly?: boolean }): ReactNode {
  const { page, current, iconOnly, onChoose } = props;
  const label = useSay()(page.label);
  const link = (
    <PageLink
      to={page.path}
      className="menu-item"
      aria-current={page === current ? 'page' : undefined}
      onClick={onChoose}
    >
      <PageIcon icon={page.icon} />
      {!iconOnly && <span className="words">{label}</span>}
    </PageLink>
  );
  return (
    <li>
      {iconOnly ? (
        <Tooltip title={label} placement="right">
          {link}
        </Tooltip>
      ) : (
        link
      )}
    </li>
  );
}

function PageEntries({ submenu, ...props }: SubmenuProps): ReactNode {
  return (
    <ul>
      {submenu.pages.map((page) => (
        <PageEntry key={page.path} page={page} {...props} />
      ))}
    </ul>
  );
}

function submenuClass({ submenu, current }: SubmenuProps): string {
  return current && submenu.pages.includes(current) ? 'menu-item holds-current' : 'menu-item';
}

export function FoldingSubmenu(
  props: SubmenuProps & { open: boolean; onToggle: () => void },
): ReactNode {
  const { open, onToggle, ...rest } = props;
  const say = useSay();
  return (
    <li>
      <button type="button" className={submenuClass(rest)} aria-expanded={open} onClick={onToggle}>
        <PageIcon icon={rest.submenu.icon} />
        <span className="words">{say(rest.submenu.label)}</span>
        <ExpandMore className="chevron" />
      </button>
      <Collapse in={open} timeout={200} mountOnEnter>
        <PageEntries {...rest} />
      </Collapse>
    </li>
  );
}

/** A submenu of the collapsed sidebar. It follows its button in the DOM, so Tab leads into it. */
export function PopOutSubmenu(props: SubmenuProps): ReactNode {
  const say = useSay();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const [open, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <li ref={setAnchor}>
      <div
        role="presentation"
        onMouseEnter={() => setOpen(true)}
        onMouseLeave={close}
        onKeyDown={({ key }) => key === 'Escape' && close()}
        onBlur={({ currentTarget, relatedTarget }) =>
          relatedTarget && !currentTarget.contains(relatedTarget) && close()
        }
      >
        <button
          type="button"
          className={`${submenuClass(props)} collapsed`}
          aria-label={say(props.submenu.label)}
          aria-expanded={open}
          onClick={() => setOpen(true)}
        >
          <PageIcon icon={props.submenu.icon} />
        </button>
        <Popper
          className="pop-out"
          role="presentation"
          open={open}
          anchorEl={anchor}
          placement="right-start"
          popperOptions={POP_OUT}
          disablePortal
        >
          <PageEntries {...props} onChoose={close} />
        </Popper>
      </div>
    </li>
  );
}
