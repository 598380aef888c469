// Staff's ways to what guardians see: the clinic's page, and who has joined an activity.
import { lazy, Suspense } from 'react';
import type { Extension } from '@/engine/web/extension';
import { signUp } from '@/resources/signUp';

const PageDialog = lazy(() => import('./PageDialog'));

export const hospitalExtension: Extension = {
  rowActions: (generated, { viewer, show }) =>
    viewer.edition === 'business'
      ? [
          {
            name: 'read',
            label: ['诊所主页', "Clinic's page"],
            offered: (row) => row.enabled === true,
            run: (row) =>
              show((close) => (
                <Suspense>
                  <PageDialog row={row} onClose={close} />
                </Suspense>
              )),
          },
          ...generated,
        ]
      : [...generated],
};

export const activityExtension: Extension = {
  rowActions: (generated, { viewer, navigate }) =>
    viewer.edition === 'business'
      ? [
          {
            name: 'read',
            label: signUp.menu.label,
            run: ({ id }) => navigate(`${signUp.route}?activityId=${id}`),
          },
          ...generated,
        ]
      : [...generated],
};
