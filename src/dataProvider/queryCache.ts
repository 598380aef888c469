import { QueryClient } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { onWrite } from '.';

/** A bulk change is a run of writes, and one refetch after the last is enough. */
const SETTLE_MS = 300;

const clientsInUse = new Set<QueryClient>();

/** A client's provider mounts it for as long as it is rendered. */
class TrackedClient extends QueryClient {
  override mount(): void {
    super.mount();
    clientsInUse.add(this);
  }

  override unmount(): void {
    super.unmount();
    clientsInUse.delete(this);
  }
}

/** react-admin keeps the auth provider's answers in each cache, where they outlive a change of rights. */
export function askAccessAgain(): void {
  clientsInUse.forEach((client) => void client.invalidateQueries({ queryKey: ['auth'] }));
}

export function newQueryClient(): QueryClient {
  return new TrackedClient({
    defaultOptions: {
      // A failed call has shown its message already, and an intranet may well look offline.
      queries: { retry: false, refetchOnWindowFocus: false, networkMode: 'always' },
      mutations: { networkMode: 'always' },
    },
  });
}

function refetchListsOnWrite(client: QueryClient): () => void {
  let timer: number | undefined;
  return onWrite(() => {
    const writtenAt = Date.now();
    const refetch = (): Promise<void> =>
      client.invalidateQueries({
        predicate: ({ queryKey, state }) =>
          queryKey[1] === 'getList' && state.dataUpdatedAt <= writtenAt,
      });
    clearTimeout(timer);
    timer = window.setTimeout(() => void refetch(), SETTLE_MS);
  });
}

/**
 * Each tab has a cache of its own, so that refreshing one refetches nothing in the others. A write
 * from any tab reaches a visible list at once, and a hidden tab when it is next shown.
 */
export function useTabQueries(active: boolean): QueryClient {
  const [client] = useState(newQueryClient);
  const outdated = useRef(false);
  useEffect(() => {
    if (!active) {
      return onWrite(() => {
        outdated.current = true;
      });
    }
    if (outdated.current) {
      outdated.current = false;
      void client.invalidateQueries({}, { cancelRefetch: false });
    }
    return refetchListsOnWrite(client);
  }, [client, active]);
  return client;
}
