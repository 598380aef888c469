import type { Language } from '@/config';
import { observable, useObserved } from './observable';
import { readStored, removeStored, writeStored } from './storage';

/** WCAG's least contrast for text. */
const READABLE = 4.5;
/** The darkest ground that coloured text stands on: the page's grey. */
const PAGE_GREY = '#f0f2f5';

function rgbChannels(colour: string): number[] {
  return [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16));
}

function luminance(colour: string): number {
  const [red = 0, green = 0, blue = 0] = rgbChannels(colour)
    .map((channel) => channel / 255)
    .map((share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function dimmed(colour: string, factor: number): string {
  const channels = rgbChannels(colour).map((channel) => Math.round(channel * factor));
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

/** The lightest shade of a `#rrggbb` colour that reads as text, and under white text. */
export function strongShade(colour: string): string {
  const brightest = (luminance(PAGE_GREY) + 0.05) / READABLE - 0.05;
  let factor = 1;
  while (luminance(dimmed(colour, factor)) > brightest) {
    factor -= 0.01;
  }
  return dimmed(colour, factor);
}

export interface Settings {
  /** The theme colour, as `#rrggbb`. */
  readonly theme: string;
  readonly sideTheme: 'dark' | 'light';
  readonly tagsView: boolean;
  readonly sidebarLogo: boolean;
  readonly dynamicTitle: boolean;
  readonly size: 'large' | 'default' | 'small';
  readonly language: Language;
  readonly sidebarOpen: boolean;
}

const DEFAULTS: Settings = {
  theme: '#1890ff',
  sideTheme: 'dark',
  tagsView: true,
  sidebarLogo: true,
  dynamicTitle: true,
  size: 'default',
  language: 'zh',
  sidebarOpen: true,
};

const NAMES = Object.keys(DEFAULTS) as (keyof Settings)[];

const PATTERNS: Partial<Record<keyof Settings, RegExp>> = {
  theme: /^#[\da-f]{6}$/i,
  sideTheme: /^(dark|light)$/,
  size: /^(large|default|small)$/,
  language: /^(zh|en)$/,
};

function pick(from: Partial<Settings>, names: readonly (keyof Settings)[]): Partial<Settings> {
  return Object.fromEntries(names.map((name) => [name, from[name]]));
}

/** Storage outlives releases and can be edited, so a value that makes no sense is left out. */
function saved(): Partial<Settings> {
  const stored = readStored('layout-setting') ?? {};
  const isSound = (name: keyof Settings): boolean =>
    typeof stored[name] === typeof DEFAULTS[name] &&
    (PATTERNS[name]?.test(String(stored[name])) ?? true);
  return pick(stored, NAMES.filter(isSound));
}

const settings = observable<Settings>({ ...DEFAULTS, ...saved() });

export const currentSettings = settings.get;

export function useSettings(): Settings {
  return useObserved(settings);
}

/** Takes effect at once, and lasts until the page is left unless it is saved. */
export function changeSettings(patch: Partial<Settings>): void {
  settings.set({ ...settings.get(), ...patch });
}

/** Keeps the current value of the named settings, or of all, for later visits. */
export function saveSettings(names: readonly (keyof Settings)[] = NAMES): void {
  writeStored('layout-setting', { ...saved(), ...pick(settings.get(), names) });
}

export function resetSettings(): void {
  removeStored('layout-setting');
  settings.set(DEFAULTS);
}

/** Keeps the document's language and its `--primary` colours in step with the settings. */
export function applySettingsToDocument(): void {
  const apply = (): void => {
    const { language, theme } = settings.get();
    const root = document.documentElement;
    root.lang = language === 'zh' ? 'zh-CN' : 'en';
    root.style.setProperty('--primary', theme);
    // For tints, since Chrome 109 has no color-mix().
    root.style.setProperty('--primary-rgb', rgbChannels(theme).join(' '));
    root.style.setProperty('--primary-deep', dimmed(strongShade(theme), 0.55));
    root.style.setProperty('--primary-strong', strongShade(theme));
  };
  apply();
  settings.subscribe(apply);
}
