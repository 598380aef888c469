import { useCallback } from 'react';
import { inLanguage, type Label } from '@/config';
import { currentSettings, useSettings } from '../browser/settings';

export type Say = (label: Label) => string;

/** The label in the current language. A component uses `useSay` instead. */
export function say(label: Label): string {
  return inLanguage(label, currentSettings().language);
}

/** `say` for a component, which renders again when the language changes. */
export function useSay(): Say {
  const { language } = useSettings();
  return useCallback((label) => inLanguage(label, language), [language]);
}
