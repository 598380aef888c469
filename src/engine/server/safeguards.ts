// What an operator may tighten or loosen. docs/security.md gives the reasons for the defaults.
import type { PasswordPolicy } from '../../config/constants';

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

export interface Safeguards {
  readonly passwordPolicy: PasswordPolicy;
  readonly logLevel: (typeof LOG_LEVELS)[number];
  /** The proxies whose `X-Forwarded-` headers are believed: addresses and CIDR ranges. */
  readonly trustProxy?: string;
  /** Calls a minute by one account. */
  readonly accountRate: number;
  /** Calls without a session, and file transfers, a minute from one address. */
  readonly addressRate: number;
  /** Failed sign-ins from one address in 15 minutes. */
  readonly signInRate: number;
  /** Seconds for a whole request to arrive. */
  readonly requestTimeout: number;
  /** Seconds that a stop waits for the calls and jobs under way. */
  readonly stopTimeout: number;
}

export const DEFAULT_SAFEGUARDS: Safeguards = {
  passwordPolicy: 'standard',
  logLevel: 'info',
  accountRate: 12_000,
  addressRate: 6000,
  signInRate: 300,
  requestTimeout: 1800,
  stopTimeout: 25,
};
