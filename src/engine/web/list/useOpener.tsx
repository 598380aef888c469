import { useNavigate } from 'ra-core';
import { lazy, Suspense, useState, type ReactNode } from 'react';
import { pathTo } from '../../core/paths';
import type { Resource } from '../../core/resource';
import type { Opened } from '../panel';

const RowDialog = lazy(async () => ({ default: (await import('../RowDialog')).RowDialog }));

interface Opener {
  readonly open: (opened: Opened) => void;
  /** To be rendered. */
  readonly dialog: ReactNode;
}

/** Opens a form or detail where the manifest wants it: in a tab, or over the list. */
export function useOpener(resource: Resource): Opener {
  const navigate = useNavigate();
  const [opened, setOpened] = useState<Opened>();
  return {
    open:
      resource.pages === 'dialog'
        ? setOpened
        : ({ page, row }) => navigate(pathTo(resource, page, row)),
    dialog: opened && (
      <Suspense>
        <RowDialog resource={resource} opened={opened} onChange={setOpened} />
      </Suspense>
    ),
  };
}
