// The user's hospitals with their campuses and departments, kept in local storage.
import { useQuery, useQueryClient, type UseQueryResult } from '@tanstack/react-query';
import { useEffect } from 'react';
import { onWrite } from '../../../dataProvider';
import { call } from '../../../dataProvider/client';
import { CALLS, type HospitalNode } from '../../../engine/core/wire/calls';
import { readStored, removeStored, writeStored } from '../../../engine/web/browser/storage';

/** How long another person's edit may go unseen. The user's own show at once. */
const MAX_AGE_MS = 5 * 60_000;
const RESOURCES_IN_TREE = new Set(['hospital', 'campus', 'department']);
const queryKey = ['departmentTree'];

export type Tree = readonly HospitalNode[];

declare module '../../../engine/web/browser/storage' {
  interface Stored {
    departmentTree: Tree;
    /** When `departmentTree` was cached, in milliseconds since 1970. */
    cts: number;
  }
}

function onTreeChange(listener: () => void): () => void {
  return onWrite((resource) => {
    if (RESOURCES_IN_TREE.has(resource)) {
      listener();
    }
  });
}

// For the writes made while no selector is on screen.
onTreeChange(() => {
  removeStored('departmentTree');
  removeStored('cts');
});

async function fetchTree({ signal }: { signal: AbortSignal }): Promise<Tree> {
  const tree = await call<Tree>('GET', CALLS.hospitalTree, { signal });
  writeStored('departmentTree', tree);
  writeStored('cts', Date.now());
  return tree;
}

export function useHospitalTree(): UseQueryResult<Tree> {
  const client = useQueryClient();
  useEffect(() => onTreeChange(() => void client.invalidateQueries({ queryKey })), [client]);
  return useQuery({
    queryKey,
    queryFn: fetchTree,
    initialData: () => readStored('departmentTree'),
    initialDataUpdatedAt: () => readStored('cts') ?? 0,
    staleTime: MAX_AGE_MS,
    // Local storage is the cache, and no second copy outlives the selectors.
    gcTime: 0,
    retry: false,
  });
}
