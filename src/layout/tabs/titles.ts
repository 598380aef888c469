import { inLanguage, type Language } from '../../config/label';
import type { Tab } from './store';

/** A tab's title among the open tabs. Rows that share a name are numbered. */
export function titleOf(tab: Tab, all: readonly Tab[], language: Language): string {
  const title = [inLanguage(tab.page.label, language), tab.subject].filter(Boolean).join(' · ');
  const rank = all
    .filter(({ page, subject }) => page === tab.page && subject === tab.subject)
    .findIndex(({ id }) => id === tab.id);
  return rank > 0 ? `${title} (${rank + 1})` : title;
}
