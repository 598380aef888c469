import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import DialogActions from '@mui/material/DialogActions';
import Divider from '@mui/material/Divider';
import Drawer from '@mui/material/Drawer';
import Stack from '@mui/material/Stack';
import Switch from '@mui/material/Switch';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import type { Label } from '../../config/label';
import {
  changeSettings,
  resetSettings,
  saveSettings,
  useSettings,
} from '../../engine/web/browser/settings';
import { toast } from '../../engine/web/feedback';
import { useSay } from '../../engine/web/i18n/say';
import type { OverlayProps } from '../../engine/web/widgets/Boundary';
import { OverlayTitle } from '../../engine/web/widgets/dialogs';
import { reloadAfter } from '../tabs/unsavedWork';
import { ColourPicker, SideThemePicker } from './pickers';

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
