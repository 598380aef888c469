// The ways to a child's page, to the likely duplicates and to the past merges.
import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { CanAccess, useNavigate } from 'react-admin';
import type { Label } from '@/config';
import { pathTo } from '@/engine/core/paths';
import type { Extension } from '@/engine/web/extension';
import { useSay } from '@/engine/web/i18n/say';
import { child } from '@/resources/child';
import { merge } from '@/resources/merge';

export function GoButton({
  label,
  to,
}: {
  readonly label: Label;
  readonly to: string;
}): ReactElement {
  const say = useSay();
  const navigate = useNavigate();
  return (
    <Button variant="outlined" onClick={() => navigate(to)}>
      {say(label)}
    </Button>
  );
}

export const childExtension: Extension = {
  Toolbar: () => (
    <CanAccess resource={child.name} action="merge">
      <GoButton label={['疑似重复', 'Likely duplicates']} to={`${child.route}/duplicates`} />
      <GoButton label={merge.menu.label} to={merge.route} />
    </CanAccess>
  ),
};

export const caseExtension: Extension = {
  DetailButtons: ({ values }) => (
    <GoButton
      label={['儿童档案', "Child's page"]}
      to={pathTo(child, 'show', Number(values.childId))}
    />
  ),
};
