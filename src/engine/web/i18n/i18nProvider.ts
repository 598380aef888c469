import polyglotI18nProvider from 'ra-i18n-polyglot';
import { use } from 'react';
import type { I18nProvider } from 'react-admin';
import { useSettings } from '../browser/settings';
import { chinese } from './chinese';

// Labels reach react-admin already in words, so an unknown key is its own translation.
const options = { allowMissing: true };

const inChinese = polyglotI18nProvider(() => chinese, 'zh', [], options);

let inEnglish: Promise<I18nProvider> | undefined;

/** Fetched at the first need. Without the network, react-admin's few messages stay in Chinese. */
function loadEnglish(): Promise<I18nProvider> {
  return (inEnglish ??= import('ra-language-english').then(
    ({ default: english }) => polyglotI18nProvider(() => english, 'en', [], options),
    () => inChinese,
  ));
}

/**
 * The provider of the language in the settings. Swapping providers keeps open forms, where
 * react-admin's own locale switch would mount every page anew.
 */
export function useI18nProvider(): I18nProvider {
  return useSettings().language === 'en' ? use(loadEnglish()) : inChinese;
}
