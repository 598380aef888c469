// What every call declares. The server enforces its access, and the permission table and the OpenAPI
// document are written from it.
import type { Label } from '@/config';
import type { Field, Fields } from './fields';
import type { Schema, Shape } from './openapi/schemas';
import { grantsFor, type Grant } from './permissions';
import type { Resource } from './resource';

/** `token` also lets in a session that must first change its password or reload its rights. */
export type UserAccess =
  | 'token'
  | 'session'
  | { readonly grants: readonly Grant[] }
  | { readonly right: string; readonly of: Resource };

/** `key` needs no login, but a secret in the request: a link's key, a permit or a child's details. */
export type CallAccess = 'anyone' | 'key' | UserAccess;

/** By name. A schema stands for a value that may be left out. */
export type Members = Readonly<Record<string, Field | Schema>>;

export interface Declaration<Data = unknown, Access extends CallAccess = CallAccess> {
  readonly method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  readonly path: string;
  /** The document's `operationId`, which is otherwise made of the method and path. */
  readonly id?: string;
  readonly summary: Label;
  readonly access: Access;
  /** The path's parameters that are not ids. */
  readonly params?: Members;
  /** Any other parameter is refused. */
  readonly query?: Members;
  /** The handler refuses unknown parameters itself, with a message of its own. */
  readonly checksQuery?: true;
  /** The body holds these, and fits `body` too. */
  readonly fields?: Members;
  readonly body?: Schema;
  /** A multipart form in place of a body. Such a call is not sealed. */
  readonly form?: Schema;
  /** The answer's `data`. */
  readonly answer: Shape<Data>;
  /** What an action may add to that. */
  readonly shows?: Fields;
  /** The media type of an answer that is sent as it is, with no `code`. Such a call is not sealed. */
  readonly bare?: 'application/json' | 'application/octet-stream' | 'text/plain';
}

/** Undefined if no role or tag is asked for. */
export function grantsOf(access: CallAccess): readonly Grant[] | undefined {
  if (typeof access === 'string') {
    return undefined;
  }
  return 'grants' in access ? access.grants : grantsFor(access.of, access.right);
}

export function needsLogin(access: CallAccess): access is UserAccess {
  return access !== 'anyone' && access !== 'key';
}

export function rightOf(access: CallAccess): Extract<CallAccess, { right: string }> | undefined {
  return typeof access === 'object' && 'right' in access ? access : undefined;
}

/** The path as OpenAPI writes it. */
export function templatePath(path: string): string {
  return path.replace(/:(\w+)/g, '{$1}').replace(/\*$/, '{key}');
}
