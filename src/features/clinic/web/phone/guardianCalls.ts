// How the clinic's pages call the server, and remember the guardian's link on their phone.
import { useCallback, useEffect, useState } from 'react';
import { call } from '@/dataProvider/client';
import type { Method } from '@/dataProvider/request';
import type { ApiError } from '@/engine/web/api/ApiError';
import { readStored, writeStored } from '@/engine/web/browser/storage';

declare module '@/engine/web/browser/storage' {
  interface Stored {
    /** A guardian's token at that clinic. */
    [ofClinic: `clinic-${number}`]: string;
  }
}

interface Keys {
  readonly id?: number | string;
  readonly token?: string;
}

export function filled(path: string, { id = '', token = '' }: Keys): string {
  return path.replace(':id', String(id)).replace(':token', token);
}

export function send<Data>(method: Method, path: string, keys: Keys, body?: object): Promise<Data> {
  return call<Data>(method, filled(path, keys), { body, quiet: true });
}

export interface Fetched<Data> {
  readonly data?: Data;
  readonly error?: ApiError;
  readonly reload: () => Promise<void>;
}

/** Without a path it fetches nothing. */
export function useFetched<Data>(path: string | undefined): Fetched<Data> {
  const [state, setState] = useState<Omit<Fetched<Data>, 'reload'>>({});
  const reload = useCallback(async () => {
    if (path) {
      await call<Data>('GET', path, { quiet: true }).then(
        (data) => setState({ data }),
        (error: ApiError) => setState({ error }),
      );
    }
  }, [path]);
  useEffect(() => void reload(), [reload]);
  return { ...state, reload };
}

export function tokenAt(clinicId: number): string | undefined {
  return readStored(`clinic-${clinicId}`);
}

export function rememberToken(clinicId: number, token: string): void {
  try {
    writeStored(`clinic-${clinicId}`, token);
  } catch {
    // A browser that keeps nothing still has the private link in its address.
  }
}
