// The ways to a model's classes, and what the exam sheet and a case's page show of consent.
import { lazy } from 'react';
import type { Extension } from '@/engine/web/extension';
import { ConsentSlot } from '@/features/visits/web';
import { classesPath } from './links';
import { SheetConsent } from './SheetConsent';

export const modelExtension: Extension = {
  rowActions: (earlier, { navigate }) => [
    ...earlier.filter(({ inMenu }) => !inMenu),
    {
      name: 'read',
      label: ['班级与二维码', 'Classes and codes'],
      inMenu: true,
      run: ({ id }) => navigate(classesPath(id)),
    },
    ...earlier.filter(({ inMenu }) => inMenu),
  ],
};

export const caseExtension: Extension = {
  // Not lazy: a script that failed to load offline would take the sheet with it.
  Around: ({ children }) => <ConsentSlot value={SheetConsent}>{children}</ConsentSlot>,
  UnderDetail: lazy(async () => ({ default: (await import('./responseViews')).ResponsesPart })),
};
