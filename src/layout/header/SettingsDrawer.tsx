import Check from '@mui/icons-material/Check';
import Colorize from '@mui/icons-material/Colorize';
import {
  Box,
  Button,
  DialogActions,
  Divider,
  Drawer,
  Stack,
  styled,
  Switch,
  Typography,
} from '@mui/material';
import type { ReactNode } from 'react';
import type { Label } from '@/config';
import {
  changeSettings,
  resetSettings,
  saveSettings,
  useSettings,
  type Settings,
} from '@/engine/web/browser/settings';
import { toast } from '@/engine/web/feedback';
import { useSay } from '@/engine/web/i18n/say';
import type { OverlayProps } from '@/engine/web/widgets/Boundary';
import { OverlayTitle } from '@/engine/web/widgets/dialogs';
import { DARK_SIDE } from '../sidebar/Panel';
import { reloadAfter } from '../tabs/unsavedWork';

const SIDES: readonly (readonly [Settings['sideTheme'], Label, colour: string])[] = [
  ['dark', ['深色侧栏', 'Dark sidebar'], DARK_SIDE],
  ['light', ['浅色侧栏', 'Light sidebar'], '#fff'],
];

const PRESETS: readonly (readonly [string, Label])[] = [
  ['#1890ff', ['蓝色', 'Blue']],
  ['#597cff', ['靛蓝', 'Indigo']],
  ['#722ed1', ['紫色', 'Purple']],
  ['#13a8a8', ['青色', 'Teal']],
  ['#389e0d', ['绿色', 'Green']],
  ['#fa541c', ['橙色', 'Orange']],
  ['#f5222d', ['红色', 'Red']],
];

/** A picture over a native input, which supplies the keyboard and the semantics. */
const Swatch = styled('label')(({ theme: { palette } }) => ({
  position: 'relative',
  display: 'grid',
  placeItems: 'center',
  width: 26,
  height: 26,
  borderRadius: 6,
  color: '#fff',
  input: {
    position: 'absolute',
    inset: 0,
    width: '100%',
    height: '100%',
    margin: 0,
    opacity: 0,
    cursor: 'pointer',
  },
  '&:has(:focus-visible)': { outline: `2px solid ${palette.primary.light}`, outlineOffset: 2 },
}));

function Group({ label, children }: { label: Label; children: ReactNode }): ReactNode {
  return (
    <Box component="fieldset" sx={{ display: 'flex', gap: 1, border: 0, m: 0, p: 0 }}>
      <Typography component="legend" variant="subtitle2" sx={{ p: 0, mb: 1.25 }}>
        {useSay()(label)}
      </Typography>
      {children}
    </Box>
  );
}

function SideThemePicker(): ReactNode {
  const say = useSay();
  const { sideTheme } = useSettings();
  return (
    <Group label={['主题风格', 'Side theme']}>
      {SIDES.map(([side, label, colour]) => (
        <Swatch
          key={side}
          title={say(label)}
          sx={{
            width: 76,
            height: 54,
            pl: 2.5,
            pt: 1.25,
            border: 1,
            borderColor: side === sideTheme ? 'primary.main' : 'grey.400',
            background: `linear-gradient(90deg, ${colour} 20px, #0000 0), linear-gradient(#fff 11px, #e9edf2 0)`,
          }}
        >
          {side === sideTheme && <Check color="primary" />}
          <input
            type="radio"
            name="sideTheme"
            aria-label={say(label)}
            checked={side === sideTheme}
            onChange={() => changeSettings({ sideTheme: side })}
          />
        </Swatch>
      ))}
    </Group>
  );
}

function ColourPicker(): ReactNode {
  const say = useSay();
  const { theme } = useSettings();
  const custom = say(['自定义颜色', 'Custom colour']);
  return (
    <Group label={['主题颜色', 'Theme colour']}>
      {PRESETS.map(([colour, label]) => (
        <Swatch key={colour} title={say(label)} style={{ background: colour }}>
          {colour === theme && <Check fontSize="small" />}
          <input
            type="radio"
            name="theme"
            aria-label={say(label)}
            checked={colour === theme}
            onChange={() => changeSettings({ theme: colour })}
          />
        </Swatch>
      ))}
      <Swatch title={custom} sx={{ border: 1, borderColor: 'grey.400' }}>
        <Colorize fontSize="small" color="primary" />
        <input
          type="color"
          aria-label={custom}
          value={theme}
          onChange={({ target }) => changeSettings({ theme: target.value })}
        />
      </Swatch>
    </Group>
  );
}

const TITLE: Label = ['布局设置', 'Layout settings'];

interface ToggleProps {
  readonly name: 'tagsView' | 'sidebarLogo' | 'dynamicTitle';
  readonly label: Label;
}

function Toggle({ name, label }: ToggleProps): ReactNode {
  return (
    <Box
      component="label"
      sx={{ display: 'flex', alignItems: 'center', justifyContent: 'space-between', mr: -0.75 }}
    >
      {useSay()(label)}
      <Switch checked={useSettings()[name]} onChange={(_, on) => changeSettings({ [name]: on })} />
    </Box>
  );
}

export default function SettingsDrawer({ onClose }: OverlayProps): ReactNode {
  const say = useSay();
  const save = (): void => {
    saveSettings();
    toast(say(['已保存到本地', 'Saved on this computer']), 'success');
    onClose();
  };
  const reset = (): void =>
    void reloadAfter(() => {
      toast(say(['正在恢复默认设置，请稍候…', 'Restoring the defaults…']), 'info');
      resetSettings();
    });
  return (
    <Drawer
      open
      anchor="right"
      onClose={onClose}
      slotProps={{
        paper: { 'aria-label': say(TITLE), sx: { width: 312 } },
        transition: { appear: true },
        // Light, so that the effect of each setting can be seen behind it.
        backdrop: { sx: { bgcolor: 'rgb(0 0 0 / 15%)' } },
      }}
    >
      <OverlayTitle label={TITLE} onClose={onClose} />
      <Stack spacing={2.5} divider={<Divider />} sx={{ flex: 1, p: 3 }}>
        <SideThemePicker />
        <ColourPicker />
        <Stack spacing={0.75}>
          <Typography component="h3" variant="subtitle2">
            {say(['界面显示', 'Display'])}
          </Typography>
          <Toggle name="tagsView" label={['显示标签页', 'Show tabs']} />
          <Toggle name="sidebarLogo" label={['显示 Logo', 'Show the logo']} />
          <Toggle name="dynamicTitle" label={['动态标题', 'Dynamic title']} />
        </Stack>
      </Stack>
      <DialogActions>
        <Button variant="outlined" onClick={reset}>
          {say(['重置配置', 'Reset'])}
        </Button>
        <Button variant="contained" onClick={save}>
          {say(['保存到本地', 'Save locally'])}
        </Button>
      </DialogActions>
    </Drawer>
  );
}
