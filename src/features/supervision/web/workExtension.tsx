// What supervision adds to the Work page: drawing a sample, and the way to the admins' list.
import { Button } from '@mui/material';
import { lazy, Suspense, type ReactNode } from 'react';
import { useNavigate } from 'react-admin';
import { useSession } from '@/authProvider/session';
import { anyAdmin } from '@/config';
import { can, type Viewer } from '@/engine/core/permissions';
import type { Extension, ListTools } from '@/engine/web/extension';
import { useSay } from '@/engine/web/i18n/say';
import type { RowAction } from '@/engine/web/list/rowActions';
import { supervision } from '@/resources/supervision';
import { OVERSIGHT_PATH } from './workflow';

const DrawDialog = lazy(async () => ({
  default: (await import('./SamplingDialogs')).DrawDialog,
}));

function oversees({ role, edition }: Viewer): boolean {
  return edition === 'government' && anyAdmin.includes(role);
}

function OversightButton(): ReactNode {
  const say = useSay();
  const navigate = useNavigate();
  return (
    oversees(useSession().viewer) && (
      <Button variant="outlined" onClick={() => navigate(OVERSIGHT_PATH)}>
        {say(['督导与整改', 'Supervision and corrections'])}
      </Button>
    )
  );
}

function supervisionActions({ viewer, navigate, show }: ListTools): RowAction[] {
  return [
    {
      name: 'read',
      label: ['抽样督导', 'Draw a sample'],
      inMenu: true,
      offered: () => can(viewer, 'create', supervision),
      run: (row) =>
        show((close) => (
          <Suspense>
            <DrawDialog model={row} onClose={close} />
          </Suspense>
        )),
    },
    {
      name: 'read',
      label: ['督导与整改', 'Supervision'],
      inMenu: true,
      offered: () => oversees(viewer),
      run: ({ id }) => navigate(`${OVERSIGHT_PATH}?modelId=${id}`),
    },
  ];
}

export const workExtension: Extension = {
  Toolbar: OversightButton,
  // These open the row's menu, above the papers to print.
  rowActions: (earlier, tools) => [
    ...earlier.filter(({ inMenu }) => !inMenu),
    ...supervisionActions(tools),
    ...earlier.filter(({ inMenu }) => inMenu),
  ],
};
