// Saves a form so that a try whose answer was lost is neither made twice nor taken for another's change.
import { useState } from 'react';
import { only, sameValue } from '../../core/record';
import type { Resource, Row, Values } from '../../core/resource';
import { isSecret } from '../../core/sensitive';
import { ApiError, newRequestId } from '../api/ApiError';
import { useApi, type Api } from '../api/providers';
import { useKeptState } from '../keptWork';

interface Written {
  readonly id: number;
  version: number;
}

interface Ledger {
  /** One for the life of the form, so the server carries out only one of its tries. */
  readonly requestId: string;
  /** The values of each try that the server may have carried out. */
  readonly tries: Values[];
  /** The rows that a try is known to have written, which further tries amend. */
  written?: Written[];
}

export interface SaveOnce {
  /** Whether the server may hold an earlier try, so that even an unchanged form must be sent. */
  readonly isInDoubt: () => boolean;
  /** Whether an earlier try was saved, and the changes since are not yet. */
  readonly isPartlySaved: () => boolean;
  /** `values` are all of the form's. `send` makes the write, under the id that it is given. */
  readonly save: <Answer>(
    values: Values,
    send: (requestId: string) => Promise<Answer>,
  ) => Promise<Answer | Row>;
}

export function withoutSecrets({ fields }: Resource, values: Values): Values {
  return only(values, (name) => !isSecret(fields[name]));
}

/** The rows that an earlier try wrote, if that is why this one was refused. */
function writtenEarlier(error: unknown): Row[] | undefined {
  const earlier = error instanceof ApiError && error.body.earlier;
  return earlier ? ([earlier].flat() as Row[]) : undefined;
}

/** Changes the ledger in place, since the session may end before the next render. */
function saverWith(api: Api, resource: Resource, ledger: Ledger, amends: boolean): SaveOnce {
  // Apart from the ledger, because it may hold a one-time password.
  let firstAnswer: Row | undefined;

  const amend = async (row: Written, changes: Values): Promise<Row> => {
    const { id, version } = row;
    const meta = { requestId: `${ledger.requestId}-${id}-${version}`, quiet: true };
    try {
      const edit = { id, data: { ...changes, version }, previousData: row, meta };
      const { data } = await api.update<Row>(resource.name, edit);
      row.version = data.version;
      return data;
    } catch (error) {
      const [earlier] = writtenEarlier(error) ?? [];
      if (!earlier) {
        throw error;
      }
      row.version = earlier.version;
      return amend(row, changes);
    }
  };

  const carryOut: SaveOnce['save'] = async (values, send) => {
    const changes = only(values, (field) =>
      ledger.tries.some((tried) => !sameValue(tried[field] ?? null, values[field] ?? null)),
    );
    if (!ledger.written) {
      try {
        return await send(ledger.requestId);
      } catch (error) {
        const rows = writtenEarlier(error);
        const [answer] = rows ?? [];
        if (answer && Object.keys(changes).length === 0) {
          return answer;
        }
        // A form may ask for more than its row stores, and no edit can change that.
        const fits = Object.keys(withoutSecrets(resource, changes)).every(
          (field) => answer && field in answer,
        );
        if (!rows || !amends || !fits) {
          throw error;
        }
        firstAnswer = answer;
        ledger.written = rows.map(({ id, version }) => ({ id, version }));
      }
    }
    const amended: Row[] = [];
    for (const row of ledger.written) {
      amended.push(await amend(row, changes));
    }
    return { ...firstAnswer, ...(amended[0] as Row) };
  };

  return {
    isInDoubt: () => ledger.tries.length > 0,
    isPartlySaved: () => ledger.written !== undefined,
    async save(values, send) {
      ledger.tries.push(withoutSecrets(resource, values));
      try {
        return await carryOut(values, send);
      } catch (error) {
        if (error instanceof ApiError && error.isRefusal && !ledger.written) {
          ledger.tries.pop();
        }
        throw error;
      }
    },
  };
}

/** What was changed since a try that got through becomes an edit of its row, if it `amends`. */
export function useSaveOnce(name: string, resource: Resource, amends = true): SaveOnce {
  const api = useApi();
  const [ledger] = useKeptState<Ledger>(`${name} tries`, () => ({
    requestId: newRequestId(),
    tries: [],
  }));
  return useState(() => saverWith(api, resource, ledger, amends))[0];
}
