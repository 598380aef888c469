import Search from '@mui/icons-material/Search';
import { Dialog, InputBase, MenuItem, MenuList, Typography } from '@mui/material';
import pinyin from 'pinyin-match';
import { useId, useState, type KeyboardEvent, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { isFoundIn, searchForm } from '@/config';
import { useSession } from '@/authProvider/session';
import type { Label } from '@/config';
import { useSay } from '@/engine/web/i18n/say';
import type { Page } from '@/engine/web/page';
import type { OverlayProps } from '@/engine/web/widgets/Boundary';
import { isComposing } from '@/engine/web/widgets/composition';
import { PageIcon } from '@/engine/web/widgets/PageIcon';
import { menuPagesFor, menuSection, type ViewerRights } from '../routes/menu';
import { resumedAddress } from '../tabs/actions';

function matches([zh, en]: Label, text: string): boolean {
  return isFoundIn(en, text) || pinyin.match(searchForm(zh), text) !== false;
}

/** The user's pages that match in Chinese, pinyin, initials or English. Matches by section come last. */
export function searchMenu(holder: ViewerRights, typed: string): Page[] {
  const text = searchForm(typed).trim();
  const pages = menuPagesFor(holder);
  const bySection = pages.filter((page) => {
    const section = menuSection(holder, page);
    return section && matches(section.label, text);
  });
  return [...new Set([...pages.filter(({ label }) => matches(label, text)), ...bySection])];
}

/* oxlint-disable jsx-a11y/prefer-tag-over-role -- a native list cannot show these results. */

const ARROW_STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 };

function keepInView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

function focus(input: HTMLElement | null): void {
  input?.focus();
}

interface ResultProps {
  readonly id: string;
  readonly page: Page;
  readonly selected: boolean;
  readonly onClick: () => void;
}

function Result({ page, ...props }: ResultProps): ReactNode {
  const say = useSay();
  const section = menuSection(useSession().viewer, page);
  return (
    <MenuItem
      role="option"
      aria-selected={props.selected}
      ref={props.selected ? keepInView : undefined}
      sx={{ gap: 1.25, height: 40 }}
      {...props}
    >
      <PageIcon icon={page.icon} color={props.selected ? 'primary' : 'action'} />
      {say(page.label)}
      <Typography variant="caption" color="textSecondary" sx={{ ml: 'auto' }}>
        {section && say(section.label)}
      </Typography>
    </MenuItem>
  );
}

export default function MenuSearch({ onClose }: OverlayProps): ReactNode {
  const say = useSay();
  const id = useId();
  const navigate = useNavigate();
  const [{ text, index }, setSearch] = useState({ text: '', index: 0 });
  const found = searchMenu(useSession().viewer, text);
  const name = say(['搜索菜单', 'Search the menu']);

  const open = (page: Page | undefined): void => {
    if (page) {
      onClose();
      void navigate(resumedAddress({ pathname: page.path }));
    }
  };
  const handleKey = (event: KeyboardEvent): void => {
    const step = ARROW_STEPS[event.key];
    if (isComposing(event)) {
      // While an input method composes, every key is for it. Escape must not close the dialog.
      event.stopPropagation();
    } else if (event.key === 'Enter') {
      event.preventDefault();
      open(found[index]);
    } else if (step && found.length > 0) {
      event.preventDefault();
      setSearch({ text, index: (index + step + found.length) % found.length });
    }
  };

  return (
    <Dialog
      open
      fullWidth
      onClose={onClose}
      slotProps={{
        paper: {
          'aria-label': name,
          sx: { alignSelf: 'flex-start', '&&&': { mt: '12vh' }, maxHeight: '70vh' },
        },
      }}
    >
      <InputBase
        inputRef={focus}
        placeholder={say(['输入中文、拼音、首字母或英文', 'English, Chinese or pinyin'])}
        startAdornment={<Search color="action" sx={{ mr: 1.25 }} />}
        onKeyDown={handleKey}
        inputProps={{
          role: 'combobox',
          autoComplete: 'off',
          'aria-label': name,
          'aria-expanded': found.length > 0,
          'aria-controls': id,
          'aria-activedescendant': found.length > 0 ? `${id}-${index}` : undefined,
          onInput: ({ nativeEvent, currentTarget }) =>
            nativeEvent.isComposing || setSearch({ text: currentTarget.value, index: 0 }),
          onCompositionEnd: ({ currentTarget }) =>
            setSearch({ text: currentTarget.value, index: 0 }),
        }}
        sx={{ px: 2.5, py: 1.5, fontSize: 16, borderBottom: 1, borderColor: 'divider' }}
      />
      <MenuList
        id={id}
        role="listbox"
        aria-label={name}
        hidden={found.length === 0}
        sx={{ p: 1, overflowY: 'auto' }}
      >
        {found.map((page, place) => (
          <Result
            key={page.path}
            id={`${id}-${place}`}
            page={page}
            selected={place === index}
            onClick={() => open(page)}
          />
        ))}
      </MenuList>
      {found.length === 0 && (
        <Typography component="output" align="center" color="textSecondary" sx={{ py: 5 }}>
          {say(['没有匹配的菜单', 'No page matches'])}
        </Typography>
      )}
    </Dialog>
  );
}
