// Who is calling, and whether they have called too often.
import type { FastifyRequest } from 'fastify';
import { authenticate, type Session } from '../../../features/accounts/server/sessions';
import { keepAwake } from '../../../features/accounts/server/strictPolicy';
import { IDLE_HEADER } from '../../core/wire/envelope';
import { Refusal } from '../refusal';
import type { Services } from './endpoint';
import { addressOf, networkOf } from './request';

async function sessionOf(services: Services, { headers }: FastifyRequest): Promise<Session> {
  const { db, deployments, safeguards } = services;
  const session = await authenticate(db, headers.authorization, deployments);
  if (safeguards.passwordPolicy === 'strict') {
    await keepAwake(db, session, headers[IDLE_HEADER.toLowerCase()]);
  }
  return session;
}

/** Counts a call with no session against the address it came from. */
export function admitStranger({ rates }: Services, request: FastifyRequest): void {
  rates.admitNetwork(networkOf(addressOf(request)));
}

/** The caller's session. A call counts against its account, or with none against its address. */
export async function admitUser(services: Services, request: FastifyRequest): Promise<Session> {
  const session = await sessionOf(services, request).catch((failure: unknown) => {
    if (failure instanceof Refusal) {
      admitStranger(services, request);
    }
    throw failure;
  });
  request.accountId = session.account.id;
  services.rates.admitAccount(session.account.id);
  return session;
}
