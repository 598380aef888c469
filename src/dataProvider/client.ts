import { REQUEST_TIMEOUT_MS, type Label } from '@/config';
import {
  Code,
  latestProgress,
  type Answer,
  type RefusalData,
  type Report,
} from '@/engine/core/wire';
import { ApiError, NO_ANSWER } from '@/engine/web/api/ApiError';
import { inContact, isWorkingOffline } from '@/engine/web/api/contact';
import type { CallOptions } from '@/engine/web/api/providers';
import { observable } from '@/engine/web/browser/observable';
import { startLoading, toast } from '@/engine/web/feedback';
import { say } from '@/engine/web/i18n/say';
import { buildRequest, type Method } from './request';

const MAX_SHOWN_LENGTH = 200;

export type ReadAnswer = Answer & { readonly intercepted?: boolean };

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** What a failure's body says. A proxy's error page is reduced to its title. */
function failureText(text: string, json: unknown): string {
  if (typeof json === 'string') {
    return json;
  }
  return text.trimStart().startsWith('<')
    ? new DOMParser().parseFromString(text, 'text/html').title
    : text.trim();
}

/** Brings whatever came back, from the API or from a proxy on the way, to the form of an answer. */
export function readAnswer(
  { ok, status }: Pick<Response, 'ok' | 'status'>,
  text: string,
): ReadAnswer {
  const json = parseJson(text);
  const { code, message, data }: Partial<Answer> = typeof json === 'object' ? { ...json } : {};
  const said = typeof message === 'string' ? message : '';
  if (!ok) {
    const reason = said || failureText(text, json).slice(0, MAX_SHOWN_LENGTH);
    return {
      code: status,
      intercepted: true,
      message: reason || say([`服务器出错（${status}）`, `The server failed (${status})`]),
      data,
    };
  }
  if (json === undefined) {
    return {
      code: Code.failed,
      message: say(['无法识别服务器的响应', "The server's answer could not be read"]),
      data: null,
    };
  }
  return code
    ? { code: Number(code), message: said, data }
    : { code: Code.ok, message: '', data: json };
}

/** Reads come in runs, and the pause keeps the indicator from flickering between them. */
const LOADING_LINGER_MS = 100;

/** While working offline, a read on a network that hangs gives up this soon. */
const OFFLINE_PATIENCE_MS = 15_000;

const UNBUILT: Label = [
  '请求未能发出，请检查网络和输入，或刷新页面',
  'The request was not sent. Check the network and your input, or reload the page.',
];
const UNREACHABLE: Label = [
  '无法连接服务器，请检查网络后重试',
  'The server cannot be reached. Check the network and try again.',
];
const INTERRUPTED: Label = [
  '上传中断，请检查网络后重试',
  'The upload was interrupted. Check the network and try again.',
];
const TIMED_OUT: Label = ['请求超时，请稍后重试', 'The request timed out. Try again later.'];

const takeovers = new Map<number, (error: ApiError) => void>();

/** Gives every refusal with this code to `handler`, in place of the usual warning. */
export function takeOverRefusals(code: Code, handler: (error: ApiError) => void): void {
  takeovers.set(code, handler);
}

/** Counts the refusals which show that the screen is behind: a row has gone, or has moved on. */
export const contradictions = observable(0);

function noAnswer(reason: Label): Answer {
  return { code: NO_ANSWER, message: say(reason), data: null };
}

async function textOf(response: Response, onProgress?: Report): Promise<string> {
  if (!onProgress || !response.body) {
    return response.text();
  }
  const [reader, decoder] = [response.body.getReader(), new TextDecoder()];
  let text = '';
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    text += decoder.decode(part.value, { stream: true });
    const progress = latestProgress(text);
    if (progress) {
      onProgress(progress);
    }
  }
  return text;
}

async function exchange(method: Method, path: string, options: CallOptions): Promise<Answer> {
  const timeout = AbortSignal.timeout(
    method === 'GET' && isWorkingOffline() ? OFFLINE_PATIENCE_MS : REQUEST_TIMEOUT_MS,
  );
  const signal = options.signal ? AbortSignal.any([options.signal, timeout]) : timeout;
  let request: Request;
  try {
    request = await buildRequest(method, path, options);
  } catch {
    return noAnswer(UNBUILT);
  }
  try {
    const response = await fetch(request, { signal });
    const text = await textOf(response, options.onProgress);
    // A Wi-Fi sign-in page or a proxy may have answered instead.
    inContact.set(response.ok && !text.trimStart().startsWith('<'));
    return readAnswer(response, text);
  } catch {
    options.signal?.throwIfAborted();
    inContact.set(false);
    return noAnswer(timeout.aborted ? TIMED_OUT : UNREACHABLE);
  }
}

/** Acts on a refusal, and gives the error to reject with. */
export function refusal(
  { code, message, data, intercepted }: ReadAnswer,
  quiet: boolean,
): ApiError {
  const body: RefusalData = typeof data === 'object' ? { ...data } : {};
  const error = new ApiError(code, message || say(['出错了', 'error']), body, intercepted);
  if (code === Code.notFound || code === Code.conflict) {
    contradictions.set(contradictions.get() + 1);
  }
  const takeover = takeovers.get(code);
  if (takeover) {
    takeover(error);
  } else if (!quiet && !body.earlier) {
    // A form settles for itself a try that got through earlier.
    toast(error.message, 'warning');
  }
  return error;
}

export function interruption(quiet: boolean): ApiError {
  return refusal(noAnswer(INTERRUPTED), quiet);
}

/** The answer's data. A refusal is thrown, and is shown unless `quiet`. */
export function dataIn<Data>(answer: ReadAnswer, quiet: boolean): Data {
  if (answer.code !== Code.ok) {
    throw refusal(answer, quiet);
  }
  return answer.data as Data;
}

/**
 * Calls the API and gives the answer's data. Any message is shown as a toast. A failure rejects
 * with an `ApiError`; an aborted call rejects with its signal's reason, and shows nothing.
 */
export async function call<Data>(
  method: Method,
  path: string,
  options: CallOptions = {},
): Promise<Data> {
  const { quiet = false } = options;
  const stopLoading = options.background ? () => undefined : startLoading();
  const answer = await exchange(method, path, options).finally(() =>
    method === 'GET' ? setTimeout(stopLoading, LOADING_LINGER_MS) : stopLoading(),
  );
  const data = dataIn<Data>(answer, quiet);
  if (answer.message && !quiet) {
    toast(answer.message, 'success');
  }
  return data;
}
