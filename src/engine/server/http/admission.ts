// Who is calling, and whether they have called too often.
import type { FastifyRequest } from 'fastify';
import { Refusal } from '../refusal';
import type { Services, Session } from './endpoint';
import { addressOf, networkOf } from './request';

/** Counts a call with no session against the address it came from. */
export function admitStranger({ rates }: Services, request: FastifyRequest): void {
  rates.admitNetwork(networkOf(addressOf(request)));
}

/** The caller's session. A call counts against its account, or with none against its address. */
export async function admitUser(services: Services, request: FastifyRequest): Promise<Session> {
  const session = await services.authentication
    .authenticate(services, request.headers)
    .catch((failure: unknown) => {
      if (failure instanceof Refusal) {
        admitStranger(services, request);
      }
      throw failure;
    });
  request.accountId = session.principal.accountId;
  services.rates.admitAccount(session.principal.accountId);
  return session;
}
