import type { Extension } from '@/engine/web/extension';
import type { RowAction } from '@/engine/web/list/rowActions';
import type { ConsentResponse } from '@/features/consent/calls';
import { LinkDialog, SettleDialog } from './dialogs';
import { counts, SignaturePart, slipPath } from './responseViews';

export const responseExtension: Extension = {
  rowActions: (generated, { show, navigate }) => [
    ...generated.map((action): RowAction => {
      const Dialog = { link: LinkDialog, settle: SettleDialog }[action.name];
      return Dialog
        ? {
            ...action,
            run: (row) => show((close) => <Dialog row={row as ConsentResponse} onClose={close} />),
          }
        : { ...action, inMenu: action.inMenu ?? ['unlink', 'delete'].includes(action.name) };
    }),
    {
      name: 'read',
      label: ['打印回执', 'Print the slip'],
      inMenu: true,
      offered: (row) => row.source === 'phone' && counts(row as ConsentResponse),
      run: (row) => navigate(slipPath(row as ConsentResponse)),
    },
  ],
  UnderDetail: SignaturePart,
};
