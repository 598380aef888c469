import FormatSize from '@mui/icons-material/FormatSize';
import Fullscreen from '@mui/icons-material/Fullscreen';
import FullscreenExit from '@mui/icons-material/FullscreenExit';
import Translate from '@mui/icons-material/Translate';
import type { ReactNode } from 'react';
import type { Language } from '../../config/label';
import {
  changeSettings,
  saveSettings,
  useSettings,
  type Settings,
} from '../../engine/web/browser/settings';
import { useFullscreen } from '../../engine/web/browser/useFullscreen';
import { toast } from '../../engine/web/feedback';
import { say } from '../../engine/web/i18n/say';
import { BarButton } from '../../engine/web/widgets/BarButton';
import { reloadAfter } from '../tabs/unsavedWork';
import { ChoiceButton } from './ChoiceButton';

function chooseSize(size: Settings['size']): void {
  void reloadAfter(() => {
    changeSettings({ size });
    saveSettings(['size']);
    toast(say(['正在设置布局大小，请稍候…', 'Changing the size…']), 'info');
  });
}

export function SizeButton(): ReactNode {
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
      // Each in its own words, for someone who cannot read the other.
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
