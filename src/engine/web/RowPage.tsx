import Paper from '@mui/material/Paper';
import { useLocation, useNavigate, useParams } from 'ra-core';
import { useState, type ReactElement } from 'react';
import { pathTo, type Pages } from '../core/paths';
import type { Resource } from '../core/resource';
import { useSay } from './i18n/say';
import { RowPanel } from './RowPanel';
import { useTab, useUnsavedWork } from './useTab';
import { ClosePageButton } from './widgets/ClosePageButton';
import { PageHeader } from './widgets/PageHeader';
import { pageTitle } from './wording';

interface RowPageProps {
  readonly resource: Resource;
  readonly page: keyof Pages;
}

/** A form or detail in a tab of its own. */
export function RowPage({ resource, page }: RowPageProps): ReactElement {
  const say = useSay();
  const tab = useTab();
  const navigate = useNavigate();
  const { search } = useLocation();
  const id = Number(useParams<{ id?: string }>().id ?? new URLSearchParams(search).get('id'));
  const [dirty, setDirty] = useState(false);
  useUnsavedWork(dirty);
  const list = pathTo(resource, 'list');
  return (
    <Paper sx={{ overflow: 'clip' }}>
      <PageHeader title={say(pageTitle(resource, page))} parent={list}>
        <ClosePageButton to={list} />
      </PageHeader>
      <RowPanel
        resource={resource}
        page={page}
        id={id}
        onDirtyChange={setDirty}
        onCancel={() => tab.close({ to: list })}
        onDone={() => tab.close({ to: list, force: true })}
        onEdit={(row) => navigate(pathTo(resource, 'edit', row))}
      />
    </Paper>
  );
}
