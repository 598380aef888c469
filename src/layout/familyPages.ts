// The pages that families and teachers open with no login.
import type { ComponentType } from 'react';
import { PARENT_PAGES } from '@/features/families/web/addresses';

interface FamilyPage {
  /** A segment that starts with a colon matches any one segment. */
  readonly path: string;
  readonly load: () => Promise<ComponentType>;
}

const lookup = async (): Promise<ComponentType> =>
  (await import('@/features/families/web/LookupPage')).LookupPage;

export const FAMILY_PAGES: readonly FamilyPage[] = [
  { path: PARENT_PAGES.lookup, load: lookup },
  { path: PARENT_PAGES.byIdCard, load: lookup },
  {
    path: PARENT_PAGES.byToken,
    load: async () => (await import('@/features/families/web/LinkedPage')).LinkedPage,
  },
];
