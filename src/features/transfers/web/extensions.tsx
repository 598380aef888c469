// What transfers add to their own list, and to the screens of cases.
import { Box, Button } from '@mui/material';
import { useState, type ReactElement, type ReactNode } from 'react';
import { CanAccess } from 'react-admin';
import { gradesBySchoolType } from '@/config';
import { isErased } from '@/dental/case';
import { classLabel } from '@/dental/child';
import { Programme, Round } from '@/dental/form';
import type { Action } from '@/engine/core/actions';
import { pathTo } from '@/engine/core/paths';
import type { Resource, Row } from '@/engine/core/resource';
import type { Extension } from '@/engine/web/extension';
import { ActionDialog } from '@/engine/web/form/ActionDialog';
import { useSay } from '@/engine/web/i18n/say';
import { useKeptState } from '@/engine/web/keptWork';
import type { Column } from '@/engine/web/list/columns';
import type { Case } from '@/features/visits/calls';
import { choice } from '@/manifest';
import { caseResource } from '@/resources/case';
import { transfer } from '@/resources/transfer';
import type { Transfer } from '../calls';
import { CaseTransfers } from './reminders';

interface DialogProps {
  readonly row: Row;
  readonly onAnswer?: () => void;
  readonly onClose: () => void;
}

/** The action, asking for the grade by the names that the child's kind of school uses. */
function withGrades({ actions }: Resource, name: string, field: string, row: Row): Action {
  const action = actions[name] as Action;
  const { schoolType, grade } = row as Case;
  const asked = action.fields?.[field];
  if (!schoolType || !asked) {
    return action;
  }
  const options = { when: asked.when, default: grade ?? undefined };
  const named = choice(asked.label, gradesBySchoolType[schoolType], options);
  return { ...action, fields: { ...action.fields, [field]: named } };
}

function SendDialog(props: DialogProps): ReactElement {
  const [action] = useState<Action>(() => ({
    ...withGrades(caseResource, 'transfer', 'toGrade', props.row),
    confirm: transfer.actions.agree?.confirm,
  }));
  return <ActionDialog resource={caseResource} name="transfer" action={action} {...props} />;
}

function ReceiveDialog(props: DialogProps): ReactElement {
  const [action] = useState(() => withGrades(transfer, 'agree', 'grade', props.row));
  return <ActionDialog resource={transfer} name="agree" action={action} {...props} />;
}

/** A sealant revisit follows its first visit. */
function canBeSent(row: Row): boolean {
  const { yearType, form } = row as Case;
  return (
    !isErased(row as Case) && !(yearType === Round.revisit && form?.programme === Programme.sealant)
  );
}

function SendButton(props: { readonly values: Row; readonly onChanged: () => void }): ReactNode {
  const say = useSay();
  const [open, setOpen] = useKeptState('sending', false);
  return (
    <CanAccess resource={caseResource.name} action="transfer">
      {canBeSent(props.values) && (
        <Button variant="outlined" onClick={() => setOpen(true)}>
          {say(transfer.label)}
        </Button>
      )}
      {open && (
        <SendDialog row={props.values} onAnswer={props.onChanged} onClose={() => setOpen(false)} />
      )}
    </CanAccess>
  );
}

export const caseExtension: Extension = {
  DetailButtons: SendButton,
  AboveDetail: CaseTransfers,
  rowActions: (earlier, { show }) => [
    ...earlier.filter(({ name }) => name !== 'transfer'),
    {
      name: 'transfer',
      label: transfer.label,
      inMenu: true,
      offered: canBeSent,
      run: (row) => show((close) => <SendDialog row={row} onClose={close} />),
    },
  ],
};

/** The admin must see whom the other side means before agreeing. */
function ChildName({ row }: { readonly row: Transfer }): ReactElement {
  const say = useSay();
  const { name, askedFor, schoolType, grade, className } = row;
  return (
    <Box sx={{ py: 0.5 }}>
      {name}
      {(grade ?? className) && (
        <Box sx={{ color: 'text.secondary' }}>{say(classLabel(schoolType, grade, className))}</Box>
      )}
      {askedFor && (
        <Box sx={{ fontWeight: 600, whiteSpace: 'normal' }}>
          {say([`对方填写：${askedFor}`, `They wrote: ${askedFor}`])}
        </Box>
      )}
    </Box>
  );
}

function shown(column: Column): Column {
  if (column.name === 'name') {
    return { ...column, display: (row) => <ChildName row={row as Transfer} /> };
  }
  const wrapped = (row: Row): ReactNode => (
    <Box sx={{ minWidth: 96, py: 0.5, whiteSpace: 'normal' }}>{column.display?.(row)}</Box>
  );
  return ['modelId', 'other', 'reason'].includes(column.name)
    ? { ...column, display: wrapped }
    : column;
}

/** Whether this transfer left the case on the row's side. */
function holdsCase(row: Row): boolean {
  const { side, status } = row as Transfer;
  return side === 'giving' ? status === 'toAnswer' || status === 'awaited' : status === 'done';
}

export const transferExtension: Extension = {
  columns: (generated) => generated.map(shown),
  rowActions: (generated, { show, navigate }) => [
    ...generated.map((action) =>
      action.name === 'agree'
        ? {
            ...action,
            run: (row: Row) =>
              row.side === 'offered'
                ? show((close) => <ReceiveDialog row={row} onClose={close} />)
                : action.run(row),
          }
        : action,
    ),
    {
      name: 'read',
      label: caseResource.label,
      offered: holdsCase,
      run: (row) => navigate(pathTo(caseResource, 'show', { ...row, id: row.caseId })),
    },
  ],
};
