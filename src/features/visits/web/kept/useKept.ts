import { useQuery, useQueryClient, type UseQueryResult } from '@tanstack/react-query';
import { useEffect } from 'react';
import { inContact, patiently } from '@/engine/web/api/contact';
import { fetchVisit, isLost, keyOf, readKept, type KeptKind } from './keeping';
import { keptVisits, type KeptVisit } from './store';

const PATIENCE_MS = 3000;

/** The server's sheet if it comes soon, and else the kept one. A late answer is still kept. */
async function load<Sheet>(kind: KeptKind<Sheet>, id: number): Promise<Sheet> {
  const fresh = fetchVisit(kind, id).then(({ sheet }) => sheet);
  const answered = fresh.catch((error: unknown) => {
    if (isLost(error)) {
      throw error;
    }
    return undefined;
  });
  const sheet = await patiently(answered, inContact.get() ? PATIENCE_MS : 0);
  return sheet ?? (await readKept(kind, id)) ?? fresh;
}

/**
 * A visit's sheet, which is kept on the device by being opened, and follows the kept copy from then
 * on. One opened offline is fetched when the network returns. A refetch that fails is silent, and leaves the sheet as it was.
 */
export function useKept<Sheet>(kind: KeptKind<Sheet>, id: number): UseQueryResult<Sheet> {
  const client = useQueryClient();
  useEffect(() => {
    const queryKey = [kind.name, id];
    const find = (): KeptVisit | undefined =>
      keptVisits.get()?.find(({ key }) => key === keyOf(kind, id));
    const openedAt = Date.now();
    let known = find();
    let wasInContact = inContact.get();
    const refetch = (): void =>
      void client.invalidateQueries({ queryKey }, { cancelRefetch: false });
    const stopHearing = inContact.subscribe(() => {
      if (inContact.get() && !wasInContact && (find()?.fetchedAt ?? openedAt) < openedAt) {
        refetch();
      }
      wasInContact = inContact.get();
    });
    const stopFollowing = keptVisits.subscribe(() => {
      const [before, now] = [known, find()];
      known = now;
      const isNewer = before
        ? now?.fetchedAt !== before.fetchedAt || now.version !== before.version
        : now && now.fetchedAt >= openedAt;
      if (before && !now) {
        // The server will say why it has gone.
        refetch();
      } else if (isNewer) {
        void readKept(kind, id).then((sheet) => sheet && client.setQueryData(queryKey, sheet));
      }
    });
    return () => [stopHearing, stopFollowing].forEach((stop) => stop());
  }, [client, kind, id]);
  return useQuery({ queryKey: [kind.name, id], queryFn: () => load(kind, id), gcTime: 0 });
}
