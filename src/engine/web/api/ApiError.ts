import type { RefusalData } from '../../core/wire';

/** The status of a call that got no answer, or was never sent. */
export const NO_ANSWER = 0;

/** A failed call. It has the shape of react-admin's HttpError, so forms find `body.errors`. */
export class ApiError extends Error {
  override readonly name = 'ApiError';

  constructor(
    /** The answer's code, else the HTTP status. */
    readonly status: number,
    message: string,
    readonly body: RefusalData = {},
    /** It failed at the HTTP level, so a proxy or a filter may have answered in the API's place. */
    readonly intercepted: boolean = false,
  ) {
    super(message);
  }

  /** The API itself declined the call. After any other failure, a write may have been carried out. */
  get isRefusal(): boolean {
    return this.status >= 400 && this.status < 500 && !this.intercepted;
  }
}

/** Some rows of a bulk write failed. Those in `done` were written, and stay so. */
export class BulkError extends ApiError {
  constructor(
    status: number,
    message: string,
    readonly done: readonly (number | string)[],
  ) {
    super(status, message);
  }
}

/** Names one intended write, so that sending it twice does it once. */
export function newRequestId(): string {
  // crypto.randomUUID is missing over plain HTTP.
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
