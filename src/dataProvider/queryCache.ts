import { QueryClient } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { Code } from '@/engine/core/wire';
import { ApiError } from '@/engine/web/api/ApiError';
import { toast } from '@/engine/web/feedback';
import { onWrite } from '.';
import { contradictions } from './client';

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

function isGone(error: unknown): error is ApiError {
  return error instanceof ApiError && error.status === Code.notFound && !error.intercepted;
}

function keepListsCurrent(client: QueryClient): () => void {
  let timer: number | undefined;
  const refetchLists = (failedToo: boolean) => (): void => {
    const changedAt = Date.now();
    const refetch = (): Promise<void> =>
      client.invalidateQueries({
        predicate: ({ queryKey, state }) =>
          queryKey[1] === 'getList' &&
          state.dataUpdatedAt <= changedAt &&
          (failedToo || !state.error),
      });
    clearTimeout(timer);
    timer = window.setTimeout(() => void refetch(), SETTLE_MS);
  };
  // A list that was itself refused would be asked for without end.
  const stops = [onWrite(refetchLists(true)), contradictions.subscribe(refetchLists(false))];
  return () => stops.forEach((stop) => stop());
}

/**
 * Settles a failed refetch. A page with unsaved work stays as it was, since a failure drawn in its
 * place would take the work with it. Any other stops showing a row that has gone.
 */
function settleFailures(client: QueryClient, unsaved: boolean): () => void {
  return client.getQueryCache().subscribe((event) => {
    const { query } = event;
    if (event.type !== 'updated' || event.action.type !== 'error' || !query.state.data) {
      return;
    }
    const error: unknown = event.action.error;
    if (unsaved) {
      query.setState({ status: 'success', error: null });
    }
    if (isGone(error) && unsaved) {
      toast(error.message, 'warning');
    } else if (isGone(error)) {
      query.setState({ data: undefined });
    }
  });
}

/**
 * Each tab has a cache of its own, so that refreshing one refetches nothing in the others. All of
 * it is read again whenever the user arrives: `visit` is new at each switch, link or notice that
 * leads to the tab, and undefined while it is hidden. A write reaches a visible list at once.
 */
export function useTabQueries(visit: object | undefined, unsaved: boolean): QueryClient {
  const [client] = useState(newQueryClient);
  const lastVisit = useRef(visit);
  const written = useRef(false);
  useEffect(() => {
    const arrived = visit !== lastVisit.current;
    lastVisit.current = visit;
    if (!visit) {
      return onWrite(() => {
        written.current = true;
      });
    }
    if (arrived) {
      // What has a `staleTime`, such as the hospital tree, waits for that or for the user's own write.
      void client.invalidateQueries(written.current ? {} : { stale: true }, {
        cancelRefetch: false,
      });
      written.current = false;
    }
    return keepListsCurrent(client);
  }, [client, visit]);
  useEffect(() => settleFailures(client, unsaved), [client, unsaved]);
  return client;
}
