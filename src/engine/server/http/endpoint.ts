// What an API call is, and its way in: admit the caller, open the envelope, run the handler.
import type { IncomingHttpHeaders } from 'node:http';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { inLanguage, type Deployment, type Label, type Language } from '@/config';
import {
  grantsOf,
  needsLogin,
  type CallAccess,
  type Declaration,
  type UserAccess,
} from '../../core/call';
import { isGranted } from '../../core/permissions';
import type { Values } from '../../core/resource';
import { DEVICE_HEADER, type BackupPlan, type Report } from '../../core/wire';
import type { BackupKeeper } from '../backup/keeper';
import type { Database } from '../database';
import type { FileService } from '../files/service';
import type { Context, UserPrincipal } from '../gateway';
import { UNKNOWN_PARAMETER } from '../gateway/filters';
import type { Job } from '../jobs';
import { Code, noPermission, Refusal, refuseUnknown } from '../refusal';
import type { Safeguards } from '../runtime/settings';
import { openEnvelope, type EnvelopeKey } from './envelope';
import type { Rates } from './limits';
import { answering } from './progress';
import {
  asBody,
  callerAddress,
  languageOf,
  limitedNetwork,
  queryOf,
  requestDeployment,
} from './request';

declare module 'fastify' {
  interface FastifyContextConfig {
    readonly declared?: Declaration;
  }
}

/** Who is calling. The feature that signs users in may keep more in it. */
export interface Session {
  readonly principal: UserPrincipal;
  /** The answer to most calls while the user must first change their password or reload their rights. */
  readonly notReady?: Refusal;
}

/** What the engine asks of the feature that keeps the accounts. */
export interface Authentication {
  /** Refuses a request that has no valid session. With `lapsedToo`, one that only ran out will do. */
  readonly authenticate: (
    services: Services,
    headers: IncomingHttpHeaders,
    address: string,
    lapsedToo?: boolean,
  ) => Promise<Session>;
  /** Whether the account exists and may work, for an upload that has a permit but no session. */
  readonly isActive: (db: Database, accountId: number) => Promise<boolean>;
}

/** With the contents of its map's file, if it names one. */
export type LoadedDeployment = Deployment & { readonly geoJson?: unknown };

/** How this server was started. */
interface Installation {
  readonly calls: readonly Declaration[];
  readonly jobs: readonly Job[];
  readonly plan: BackupPlan;
  readonly keeper: BackupKeeper;
  readonly database: 'embedded' | 'postgres';
}

/** What a running server is made of. */
export interface Services {
  readonly authentication: Authentication;
  readonly db: Database;
  readonly key: EnvelopeKey;
  readonly deployments: readonly LoadedDeployment[];
  readonly behaviours: Context['behaviours'];
  readonly files: FileService;
  readonly installation: Installation;
  readonly safeguards: Safeguards;
  readonly rates: Rates;
}

/** A request with its envelope opened. */
export interface OpenCall {
  readonly db: Database;
  readonly behaviours: Context['behaviours'];
  readonly safeguards: Safeguards;
  /** The deployment of the host that the request came from. */
  readonly deployment: Deployment;
  readonly deployments: readonly Deployment[];
  readonly language: Language;
  /** The caller's IP address. */
  readonly ip: string;
  readonly userAgent: string | undefined;
  readonly deviceKey: string | undefined;
  readonly path: Readonly<Record<string, string>>;
  readonly query: Readonly<Record<string, string>>;
  readonly body: Values;
}

/** A signed-in user's call. It serves as the gateway's context; its deployment is the session's. */
export interface Call extends OpenCall, Context {
  readonly session: Session;
  readonly files: FileService;
  readonly installation: Installation;
}

interface Handled<Given, Data = unknown> {
  /** Shown to the user on success. */
  readonly message?: Label;
  /** Whether a session that has expired or gone idle may make the call with this query. */
  readonly takesLapsed?: (query: OpenCall['query']) => boolean;
  /** What it returns becomes the answer's `data`. */
  readonly handle: (call: Given) => Promise<NoInfer<Data>>;
}

export type UserEndpoint = Declaration<unknown, UserAccess> & Handled<Call>;

/** One call in the envelope. */
export type Endpoint = UserEndpoint | (Declaration<unknown, 'anyone' | 'key'> & Handled<OpenCall>);

/** A declaration that may leave its method to the function that takes it. */
export type Declared<Data, Access extends CallAccess = UserAccess> = Omit<
  Declaration<Data, Access>,
  'method'
> & { readonly method?: Declaration['method'] };

/** A signed-in user's call; a GET unless it says otherwise. */
export function endpoint<Data>(declared: Declared<Data> & Handled<Call, Data>): UserEndpoint {
  return { method: 'GET', ...declared };
}

/** A call that anyone may make. */
export function openEndpoint<Data>(
  declared: Declaration<Data, 'anyone'> & Handled<OpenCall, Data>,
): Endpoint {
  return declared;
}

interface Keyed<Opened, Data> {
  /** Refuses a wrong key, and gives what the right one opens. */
  readonly unlock: (call: OpenCall) => Promise<Opened>;
  readonly handle: (opened: NoInfer<Opened>, call: OpenCall) => Promise<NoInfer<Data>>;
}

/** A call that needs a key in place of a login. */
export function keyEndpoint<Opened, Data>({
  unlock,
  handle,
  ...declared
}: Declared<Data, 'key'> & Keyed<Opened, Data>): Endpoint {
  return {
    method: 'GET',
    ...declared,
    handle: async (call: OpenCall) => handle(await unlock(call), call),
  };
}

function isForUsers(one: Endpoint): one is UserEndpoint {
  return needsLogin(one.access);
}

function demandAccess({ principal, notReady }: Session, access: UserAccess): void {
  if (notReady && access !== 'token') {
    throw notReady;
  }
  const grants = grantsOf(access);
  if (grants && !isGranted(principal.viewer, grants)) {
    throw noPermission();
  }
}

/** For a call outside the envelope: the gateway's context for the user whose token it carries. */
export async function userContext(
  services: Services,
  request: FastifyRequest,
  access: UserAccess,
): Promise<Context & Pick<Session, 'principal'>> {
  const session = await admitUser(services, request);
  demandAccess(session, access);
  return { db: services.db, behaviours: services.behaviours, principal: session.principal };
}

function open(services: Services, declared: Endpoint, request: FastifyRequest): OpenCall {
  const { db, behaviours, key, deployments, safeguards } = services;
  const { headers } = request;
  const deployment = requestDeployment(request, deployments);
  const query = queryOf(request);
  const sealed = {
    keyHeader: headers.key,
    signHeader: headers.sign,
    query,
    body: request.body as string | undefined,
  };
  const body = asBody(openEnvelope(key, deployment.signOrder, sealed));
  if (!declared.checksQuery) {
    refuseUnknown(query, Object.keys(declared.query ?? {}), UNKNOWN_PARAMETER);
  }
  const path = request.params as OpenCall['path'];
  const caller = {
    ip: callerAddress(request),
    userAgent: headers['user-agent'],
    deviceKey: headers[DEVICE_HEADER.toLowerCase()]?.toString(),
    language: languageOf(request),
  };
  return { db, behaviours, safeguards, deployment, deployments, ...caller, path, query, body };
}

/** Admits the caller first, so that one who is refused costs no RSA decryption. */
async function serve(
  services: Services,
  declared: Endpoint,
  request: FastifyRequest,
  progress: Report | undefined,
): Promise<unknown> {
  if (!isForUsers(declared)) {
    admitAnonymous(services, request);
    return declared.handle(open(services, declared, request));
  }
  const session = await admitUser(services, request, declared.takesLapsed?.(queryOf(request)));
  const call = open(services, declared, request);
  demandAccess(session, declared.access);
  const { files, installation } = services;
  const { principal } = session;
  return declared.handle({
    ...call,
    deployment: principal.deployment,
    session,
    principal,
    files,
    installation,
    progress,
  });
}

export function addEndpoint(app: FastifyInstance, services: Services, declared: Endpoint): void {
  app.route({
    method: declared.method,
    url: declared.path,
    config: { declared },
    handler: (request, reply) =>
      answering(reply, async (progress) => {
        const data = (await serve(services, declared, request, progress)) ?? null;
        const message = declared.message ? inLanguage(declared.message, languageOf(request)) : '';
        return { code: Code.ok, message, data };
      }),
  });
}

/** Counts a call with no session against the address it came from. */
export function admitAnonymous({ rates }: Services, request: FastifyRequest): void {
  rates.admitNetwork(limitedNetwork(callerAddress(request)));
}

/** The caller's session. A call counts against its account, or with none against its address. */
async function admitUser(
  services: Services,
  request: FastifyRequest,
  lapsedToo?: boolean,
): Promise<Session> {
  const session = await services.authentication
    .authenticate(services, request.headers, callerAddress(request), lapsedToo)
    .catch((failure: unknown) => {
      if (failure instanceof Refusal) {
        admitAnonymous(services, request);
      }
      throw failure;
    });
  request.accountId = session.principal.accountId;
  services.rates.admitAccount(session.principal.accountId);
  return session;
}
