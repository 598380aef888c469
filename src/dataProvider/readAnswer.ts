import { Code, type Answer } from '../engine/core/wire/answer';
import { say } from '../engine/web/i18n/say';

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
function gistOf(text: string, json: unknown): string {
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
    const reason = said || gistOf(text, json).slice(0, MAX_SHOWN_LENGTH);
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
