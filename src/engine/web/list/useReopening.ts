import { useEffect, useEffectEvent, useState } from 'react';
import type { Resource, Row } from '../../core/resource';
import { useApi } from '../api/providers';
import { useKeep, useRestored } from '../keptWork';

/** A dialog, and the rows that it is about. */
export interface Opened<Item = Row> {
  readonly dialog: string;
  readonly rows: readonly Item[];
}

type Seen = Pick<Row, 'id' | 'version'>;

/**
 * Opens again the dialog that was open when the session ended. Its rows are read afresh, since one
 * may have been erased or left the user's scope, but bear the versions that the user saw.
 */
export function useReopening(
  name: string,
  resource: Resource,
  opened: Opened | undefined,
  reopen: (opened: Opened) => void,
): void {
  const api = useApi();
  const [awaited, setAwaited] = useState(useRestored<Opened<Seen>>(name));
  const seen = opened?.rows.map(({ id, version }) => ({ id, version }));
  useKeep(name, opened ? { ...opened, rows: seen } : awaited);
  const restore = useEffectEvent(({ dialog, rows }: Opened<Seen>) => {
    const ids = rows.map(({ id }) => id);
    api.getMany<Row>(resource.name, { ids }).then(
      ({ data }) => {
        setAwaited(undefined);
        if (data.length > 0 || ids.length === 0) {
          const asSeen = data.map((row) => ({ ...row, ...rows.find(({ id }) => id === row.id) }));
          reopen({ dialog, rows: asSeen });
        }
      },
      // The data provider tells the user of a failure.
      () => undefined,
    );
  });
  useEffect(() => awaited && restore(awaited), [awaited]);
}
