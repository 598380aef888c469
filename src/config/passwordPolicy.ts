/** `strict` serves sites under 等保. The server's operator chooses. */
export const PASSWORD_POLICIES = ['standard', 'strict'] as const;

export type PasswordPolicy = (typeof PASSWORD_POLICIES)[number];

export const STRICT = { minLength: 8, kinds: 3, lifeDays: 90, idleMinutes: 30 } as const;

/** Why a password must be changed before anything else. */
export type PasswordDue = 'oneTime' | 'weak' | 'expired';
