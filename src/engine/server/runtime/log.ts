// The log: one JSON object a line, on standard error. No code logs a URL, a header or a body, but
// an error's message may quote one, so every line is also searched on its way out.
import type { FastifyServerOptions } from 'fastify';
import type { Safeguards } from './settings';

const PERSONAL = new RegExp(
  [
    // Tokens, keys and hashes. A long name in code has no digit, and seldom both kinds of letter.
    /(?=[A-Za-z_-]{0,43}\d)[\w-]{20,}|(?=[a-z_-]{0,43}[A-Z])[\w-]{40,}/,
    // ID numbers and phones, whole or in groups. A date with its hour has ten digits.
    /\p{Nd}(?:[ -]?\p{Nd}){10,}[Xx]?|\p{Nd}{7,}/u,
    // The log is in English, so Chinese in it is a user's: a name, or a search.
    /[\p{Script=Han}·]+|(?:%[\dA-Fa-f]{2})+/u,
    // A value that the database or a parser quotes. Names in code start with a small letter.
    /(?<=: ").*(?=")|(?<=\)=\().*(?=\))|(?<=[\s.]["'])\p{Lu}.*(?=["'])/u,
    // A query, and the password in an address.
    /\?\w+=[^\s"]*|(?<=:\/\/)[^\s/@"]+(?=@)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);

/** Blanks whatever looks like an ID number, a phone, a token or a name. */
export function scrub(text: string): string {
  return text.replace(PERSONAL, '[hidden]');
}

/** Value by value, since a blank in place of a number or an escape would break the JSON. */
function scrubLine(line: string): string {
  const scrubValue = (key: string, value: unknown): unknown =>
    typeof value === 'string' && key !== 'reqId' && key !== 'hostname' ? scrub(value) : value;
  // In JSON a value's quotes are escaped, which the search would miss.
  const isClean = !line.includes('\\"') && line.search(PERSONAL) < 0;
  return isClean ? line : `${JSON.stringify(JSON.parse(line), scrubValue)}\n`;
}

export function logOptions(level: Safeguards['logLevel']): FastifyServerOptions['logger'] {
  return {
    level,
    stream: process.stderr,
    timestamp: () => `,"time":"${new Date().toISOString()}"`,
    formatters: { level: (label) => ({ level: label }) },
    serializers: {
      // The stack only: a database error's other properties quote the row.
      err: ({ name, message, stack = '' }) => ({ type: name, message, stack }),
      req: ({ method }) => ({ method }),
    },
    hooks: { streamWrite: scrubLine },
  };
}
