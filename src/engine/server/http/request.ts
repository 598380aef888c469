// Reads the parts of an HTTP request that every call shares.
import { isIP } from 'node:net';
import type { FastifyRequest } from 'fastify';
import ipaddr from 'ipaddr.js';
import { deploymentFor, type Deployment, type Language } from '@/config';
import { hasBadCharacter, isId, isPlainObject } from '../../core/parse';
import { BAD_CHARACTER, NOT_TEXT, type Problems } from '../../core/problems';
import type { Resource, Values } from '../../core/resource';
import { cleanQuery, LANGUAGE_HEADER, type Query } from '../../core/wire';
import { notFound } from '../gateway';
import { Code, Refusal, refuseProblems, refuseUnknown } from '../refusal';

const MAX_NESTING = 16;

export function languageOf(request: FastifyRequest): Language {
  return request.headers[LANGUAGE_HEADER.toLowerCase()] === 'en' ? 'en' : 'zh';
}

/** The caller's IP address: the one that a trusted proxy reports, if it is valid. */
export function callerAddress({ ip, socket }: FastifyRequest): string {
  return isIP(ip) ? ip : (socket.remoteAddress ?? '');
}

/** What limits count by. One IPv6 subscriber has a whole /64 of addresses to choose from. */
export function limitedNetwork(ip: string): string {
  const address = ipaddr.IPv6.isValid(ip) ? ipaddr.process(ip) : ip;
  return address instanceof ipaddr.IPv6
    ? `${new ipaddr.IPv6([...address.parts.slice(0, 4), 0, 0, 0, 0]).toString()}/64`
    : address.toString();
}

export function hostOfOrigin(origin: string | undefined): string | undefined {
  return URL.parse(origin ?? '')?.hostname;
}

/** By `Origin`, else `Host`. The `Gov` and `Province` headers are ignored: a caller can forge them. */
export function requestDeployment(
  request: FastifyRequest,
  deployments: readonly Deployment[],
): Deployment {
  const host = hostOfOrigin(request.headers.origin) ?? request.hostname;
  const deployment = deploymentFor(host, deployments);
  if (!deployment) {
    throw new Refusal(Code.forbidden, [`域名 ${host} 未配置站点`, `No deployment serves ${host}`]);
  }
  return deployment;
}

/** A parameter that is given twice reads as a list. */
export function queryOf(request: FastifyRequest): Record<string, string> {
  return cleanQuery(request.query as Query);
}

/** The id in a call's path. One that could not be an id is not found, like any other. */
export function idIn(
  { path }: { readonly path: Readonly<Record<string, string>> },
  resource: Resource,
  name: string = 'id',
): number {
  const id = /^\d+$/.test(path[name] ?? '') ? Number(path[name]) : NaN;
  if (!isId(id)) {
    throw notFound(resource);
  }
  return id;
}

function nestsDeeper(value: unknown, levels: number): boolean {
  const isNested = typeof value === 'object' && value !== null;
  return (
    isNested && (levels === 0 || Object.values(value).some((item) => nestsDeeper(item, levels - 1)))
  );
}

export function asBody(json: unknown): Values {
  if (!isPlainObject(json)) {
    throw new Refusal(Code.invalid, ['请求内容必须是 JSON 对象', 'The body must be a JSON object']);
  }
  if (nestsDeeper(json, MAX_NESTING)) {
    throw new Refusal(Code.invalid, [
      `请求内容的嵌套不能超过${MAX_NESTING}层`,
      `The body may nest at most ${MAX_NESTING} levels deep`,
    ]);
  }
  return json;
}

/** A body of texts, untrimmed since some are passwords. One that is left out reads as empty. */
export function parseTexts<Name extends string>(
  body: Values,
  names: readonly Name[],
): Record<Name, string> {
  refuseUnknown(body, names);
  const texts = names.map((name) => [name, body[name] ?? ''] as const);
  const problems: Problems = {};
  for (const [name, text] of texts) {
    if (typeof text !== 'string' || hasBadCharacter(text)) {
      problems[name] = typeof text === 'string' ? BAD_CHARACTER : NOT_TEXT;
    }
  }
  refuseProblems(problems);
  return Object.fromEntries(texts) as Record<Name, string>;
}
