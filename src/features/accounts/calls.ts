export const ACCOUNT_CALLS = {
  userNames: '/api/sys/user/name',
  user: '/user',
  doctor: '/doctor',
  skills: '/skills',
  factor: '/api/sys/user/factor',
  startFactor: '/api/sys/user/factor/start',
  confirmFactor: '/api/sys/user/factor/confirm',
  renewCodes: '/api/sys/user/factor/recovery',
  disableFactor: '/api/sys/user/factor/disable',
  sessions: '/api/sys/user/sessions',
} as const;

export interface FactorState {
  readonly enabled: boolean;
  /** The site's policy forbids turning it off. */
  readonly required: boolean;
  readonly recoveryCodesLeft: number;
}

/** Given once, before it is confirmed. */
export interface NewFactor {
  /** In Base32. */
  readonly secret: string;
  /** The `otpauth://` address, for a QR code. */
  readonly uri: string;
}

export interface RecoveryCodes {
  readonly recoveryCodes: readonly string[];
}

/** A session opened under 0.1.0 has no browser, address or time until it is used again. */
export interface OwnSession {
  readonly id: string;
  readonly browser: string | null;
  readonly address: string | null;
  /** To the minute. */
  readonly usedAt: string | null;
  readonly current: boolean;
}
