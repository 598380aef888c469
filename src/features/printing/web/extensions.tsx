// The ways to the papers from a case's page and from the Work page.
import { Button } from '@mui/material';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-admin';
import { isForParents } from '@/dental/report';
import type { Row } from '@/engine/core/resource';
import type { Extension } from '@/engine/web/extension';
import { useSay } from '@/engine/web/i18n/say';
import type { Case } from '@/features/visits/calls';
import { PAPERS, printPath } from './papers';

function PrintNoticeButton({ values }: { readonly values: Row }): ReactNode {
  const say = useSay();
  const navigate = useNavigate();
  const row = values as Case;
  return (
    isForParents(row) && (
      <Button
        variant="outlined"
        onClick={() => navigate(`${printPath('p3', row.modelId)}?case=${row.id}`)}
      >
        {say(['打印通知单', 'Print the notice'])}
      </Button>
    )
  );
}

export const caseExtension: Extension = { DetailButtons: PrintNoticeButton };

export const workExtension: Extension = {
  rowActions: (earlier, { navigate }) => [
    ...earlier,
    // The other papers are reached from the model's classes.
    ...(['p1', 'p2', 'p3', 'p4'] as const).map((paper) => ({
      name: 'read',
      label: [`打印${PAPERS[paper][0]}`, `Print: ${PAPERS[paper][1]}`] as const,
      inMenu: true,
      run: ({ id }: Row) => navigate(printPath(paper, id)),
    })),
  ],
};
