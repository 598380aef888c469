import type { I18nProvider } from 'ra-core';
import polyglotI18nProvider from 'ra-i18n-polyglot';
import english from 'ra-language-english';
import type { Language } from '../../../config/label';
import { useSettings } from '../browser/settings';
import { chinese } from './chinese';

// Labels reach react-admin already in words, so an unknown key is its own translation.
const options = { allowMissing: true };

const providers: Record<Language, I18nProvider> = {
  zh: polyglotI18nProvider(() => chinese, 'zh', [], options),
  en: polyglotI18nProvider(() => english, 'en', [], options),
};

/**
 * The provider of the language in the settings. Swapping providers keeps open forms, where
 * react-admin's own locale switch would mount every page anew.
 */
export function useI18nProvider(): I18nProvider {
  return providers[useSettings().language];
}
