import { createTheme, type Theme, type TypographyStyle } from '@mui/material';
import { enUS, zhCN } from '@mui/material/locale';
import { strongShade, type Settings } from '@/engine/web/browser/settings';
import { controls, SCALES } from './controls';
import { forms } from './forms';
import { lists } from './lists';
import { surfaces } from './surfaces';

/** Narrower than this is mobile mode. It is the theme's `md` breakpoint. */
const DESKTOP_WIDTH = 992;

type Look = Pick<Settings, 'theme' | 'size' | 'language'>;

/** `primary.light` is the chosen colour. Text and filled buttons need the darker `main`. */
export function themeFor({ theme: colour, size, language }: Look): Theme {
  const scale = SCALES[size];
  const text = (step: number, fontWeight = 400): TypographyStyle => ({
    fontSize: scale.font + step,
    fontWeight,
    lineHeight: 1.5,
  });
  const base = createTheme({
    breakpoints: { values: { xs: 0, sm: 600, md: DESKTOP_WIDTH, lg: 1200, xl: 1600 } },
    shape: { borderRadius: 6 },
    motion: { reducedMotion: 'system' },
    palette: {
      primary: { main: strongShade(colour), light: colour },
      success: { main: '#1f7a33' },
      info: { main: '#0b63c5' },
      warning: { main: '#a35200' },
      error: { main: '#c9252d' },
      text: { primary: '#1f2733', secondary: '#596373', disabled: '#6b7482' },
      background: { default: '#f2f4f7' },
      divider: '#e6e9ee',
    },
    typography: {
      fontFamily: 'var(--font)',
      fontSize: scale.font,
      fontWeightMedium: 600,
      h1: text(8, 600),
      h2: text(4, 600),
      h3: text(2, 600),
      h4: text(12, 600),
      h6: text(2, 600),
      subtitle1: text(1, 600),
      subtitle2: text(0, 600),
      body1: text(0),
      body2: text(0),
      caption: text(-2),
      button: { ...text(0), textTransform: 'none' },
    },
  });
  return createTheme(
    base,
    { components: controls(base, scale) },
    { components: forms(base) },
    { components: surfaces(base, scale) },
    { components: lists(base, scale) },
    language === 'zh' ? zhCN : enUS,
  );
}
