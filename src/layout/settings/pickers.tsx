import Check from '@mui/icons-material/Check';
import Colorize from '@mui/icons-material/Colorize';
import Box from '@mui/material/Box';
import { styled } from '@mui/material/styles';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import type { Label } from '../../config/label';
import { changeSettings, useSettings, type Settings } from '../../engine/web/browser/settings';
import { useSay } from '../../engine/web/i18n/say';
import { DARK_SIDE } from '../sidebar/Panel';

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

export function SideThemePicker(): ReactNode {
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

export function ColourPicker(): ReactNode {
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
