import Check from '@mui/icons-material/Check';
import FormatSize from '@mui/icons-material/FormatSize';
import Fullscreen from '@mui/icons-material/Fullscreen';
import FullscreenExit from '@mui/icons-material/FullscreenExit';
import Search from '@mui/icons-material/Search';
import Translate from '@mui/icons-material/Translate';
import { ListItemIcon, Menu, MenuItem } from '@mui/material';
import { lazy, useEffect, useState, type ReactNode } from 'react';
import type { Label, Language } from '@/config';
import {
  changeSettings,
  saveSettings,
  useSettings,
  type Settings,
} from '@/engine/web/browser/settings';
import { useFullscreen } from '@/engine/web/browser/useFullscreen';
import { toast } from '@/engine/web/feedback';
import { useSay } from '@/engine/web/i18n/say';
import { OnDemand } from '@/engine/web/widgets/Boundary';
import { BarButton } from '@/engine/web/widgets/ToolButton';
import { reloadAfter } from '../tabs/unsavedWork';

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

interface ChoiceButtonProps<Value> {
  readonly label: Label;
  readonly icon: ReactNode;
  readonly choices: readonly (readonly [Value, Label])[];
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

/** An icon that drops down a choice of one. */
function ChoiceButton<Value extends string>(props: ChoiceButtonProps<Value>): ReactNode {
  const { label, icon, choices, value, onChange } = props;
  const say = useSay();
  const [anchor, setAnchor] = useState<Element | null>(null);
  const choose = (chosen: Value): void => {
    setAnchor(null);
    if (chosen !== value) {
      onChange(chosen);
    }
  };
  return (
    <>
      <BarButton
        label={label}
        aria-haspopup="menu"
        onClick={(event) => setAnchor(event.currentTarget)}
      >
        {icon}
      </BarButton>
      <Menu open={anchor !== null} anchorEl={anchor} onClose={() => setAnchor(null)}>
        {choices.map(([choice, words]) => (
          <MenuItem
            key={choice}
            role="menuitemradio"
            aria-checked={choice === value}
            selected={choice === value}
            onClick={() => choose(choice)}
          >
            <ListItemIcon>
              {choice === value && <Check fontSize="small" color="primary" />}
            </ListItemIcon>
            {say(words)}
          </MenuItem>
        ))}
      </Menu>
    </>
  );
}

export function SizeButton(): ReactNode {
  const say = useSay();
  const chooseSize = (size: Settings['size']): void => {
    void reloadAfter(() => {
      changeSettings({ size });
      saveSettings(['size']);
      toast(say(['正在设置布局大小，请稍候…', 'Changing the size…']), 'info');
    });
  };
  return (
    <ChoiceButton<Settings['size']>
      label={['布局大小', 'Size']}
      icon={<FormatSize />}
      choices={[
        ['large', ['较大', 'Large']],
        ['default', ['默认', 'Default']],
        ['small', ['较小', 'Small']],
      ]}
      value={useSettings().size}
      onChange={chooseSize}
    />
  );
}

function chooseLanguage(language: Language): void {
  changeSettings({ language });
  saveSettings(['language']);
}

export function LanguageButton(): ReactNode {
  return (
    <ChoiceButton<Language>
      label={['语言', 'Language']}
      icon={<Translate />}
      // Each language is named in itself, for someone who cannot read the other.
      choices={[
        ['zh', ['简体中文', '简体中文']],
        ['en', ['English', 'English']],
      ]}
      value={useSettings().language}
      onChange={chooseLanguage}
    />
  );
}

export function FullscreenButton(): ReactNode {
  const { full, label, toggle } = useFullscreen();
  return (
    <BarButton label={label} onClick={toggle}>
      {full ? <FullscreenExit /> : <Fullscreen />}
    </BarButton>
  );
}
