// What the engine's screens need of react-admin's two providers, and the hooks that reach them.
import {
  useAuthProvider,
  useDataProvider,
  type AuthProvider,
  type DataProvider,
  type Identifier,
  type PaginationPayload,
  type SortPayload,
} from 'react-admin';
import type { Viewer } from '../../core/permissions';
import type { Row, Values } from '../../core/resource';
import type { OneTimePassword, Page, Query, Report, UploadedFile } from '../../core/wire';
import { useObserved, type Observable } from '../browser/observable';

export interface CallOptions {
  readonly query?: Query;
  readonly body?: unknown;
  readonly headers?: Readonly<Record<string, string>>;
  readonly signal?: AbortSignal;
  /** Shows no toast. A lost session or changed permissions are still acted on. */
  readonly quiet?: boolean;
  /** Shows no loading bar either, for a call that a page repeats by itself. */
  readonly background?: boolean;
  /** Hears how far the server has come, if the call is slow. */
  readonly onProgress?: Report;
}

/** What react-admin's `meta` may carry. */
export interface Meta {
  /** Asks for ids and names only, which needs the lesser `lookup` right. */
  readonly lookup?: boolean;
  /** With `lookup`: also the names beyond the user's scope that the manifest offers. */
  readonly wide?: boolean;
  readonly requestId?: string;
  readonly quiet?: boolean;
  /** For a deletion. */
  readonly onProgress?: Report;
}

export interface ListParams {
  readonly pagination?: PaginationPayload & { readonly cursor?: string };
  readonly sort?: SortPayload;
  readonly filter?: Query;
  readonly meta?: Meta;
  readonly signal?: AbortSignal;
}

export interface Transfer {
  /** A failure is not shown. */
  readonly quiet?: boolean;
  readonly signal?: AbortSignal;
  /** From 0 to 1. */
  readonly onProgress?: (share: number) => void;
}

/**
 * The data provider with the methods that the engine adds. Each returns a promise, which
 * `useDataProvider` demands, and rejects with an `ApiError` that it has shown unless told to be quiet.
 */
export interface Api extends DataProvider {
  /** Any call of the API. Gives the answer's data. */
  readonly call: <Data>(
    method: 'GET' | 'POST' | 'PUT' | 'DELETE',
    path: string,
    options?: CallOptions,
  ) => Promise<Data>;
  /** Like `getList`, but gives the page as it came, with the cursor of the next. */
  readonly getPage: (resource: string, params: ListParams) => Promise<Page<Row>>;
  /**
   * Runs an action that the manifest declares, and gives the row as it is afterwards. Without an
   * id, the answers say which row.
   */
  readonly runAction: (
    resource: string,
    id: Identifier | undefined,
    action: string,
    answers?: Values,
  ) => Promise<{ data: Row & Partial<OneTimePassword> }>;
  /** After a `call` that has changed a resource's rows, has its lists read again. */
  readonly announceWrite: (resource: string) => Promise<void>;
  readonly upload: (file: File, transfer?: Transfer) => Promise<UploadedFile>;
  /** Sends a file to be imported or previewed. The caller shows a refusal. */
  readonly sendSpreadsheet: <Result>(
    path: string,
    fields: Readonly<Record<string, string | undefined>>,
    file: File,
    onProgress?: Report,
  ) => Promise<Result>;
  /** The file's address for now. A private file's may have expired since its row was read. */
  readonly freshAddress: (file: Pick<UploadedFile, 'key' | 'url'>) => Promise<string>;
  /** Saves the file on the user's computer, or says that it could not. */
  readonly downloadFile: (file: UploadedFile) => Promise<void>;
}

export function useApi(): Api {
  return useDataProvider<Api>();
}

/** The part of the session that the engine reads. */
interface SessionFacts {
  readonly viewer: Viewer;
  /** `years` are the school years on offer, latest first. */
  readonly dictionaries: { readonly years: readonly number[] };
}

/** react-admin's own auth hooks answer a render late, so the session is also offered directly. */
export interface SessionProvider extends AuthProvider {
  readonly session: Omit<Observable<SessionFacts>, 'set'>;
}

function useSessionFacts(): SessionFacts {
  const provider = useAuthProvider<SessionProvider>();
  if (!provider) {
    throw new Error('The session was read outside the admin.');
  }
  return useObserved(provider.session);
}

export function useViewer(): Viewer {
  return useSessionFacts().viewer;
}

export function useSchoolYears(): readonly number[] {
  return useSessionFacts().dictionaries.years;
}
