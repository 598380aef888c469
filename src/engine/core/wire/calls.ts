// The hand-written calls that the engine and the providers make. A feature's own are in its calls.ts.
import type { Deployment, PasswordDue, PasswordPolicy } from '@/config';
import type { UploadedFile } from './files';

export const CALLS = {
  site: '/deployments.json',
  health: '/healthz',
  login: '/api/login/password',
  logout: '/api/logout',
  userInfo: '/api/sys/user/info',
  changePassword: '/api/home/update',
  areaTree: '/api/sys/area/tree',
  areaNames: '/api/sys/area/names',
} as const;

/** `GET /deployments.json`: plain JSON, outside the envelope, so a static host can serve it. */
export interface Site {
  /** PEM. */
  readonly publicKey: string;
  readonly deployments: readonly Deployment[];
}

export interface UserInfo {
  readonly id: number;
  /** The profile's nickname, else `realName`. */
  readonly name: string;
  /** The name on records and in logs. */
  readonly realName: string;
  readonly phone: string;
  readonly role: number;
  /** 1 for a doctor, 0 for an admin. */
  readonly type: 0 | 1;
  /** The code of the user's own province if it has one, else the deployment's. */
  readonly province: string;
  readonly gov: boolean;
  readonly supervise: boolean;
  readonly gender: 0 | 1 | null;
  /** Where the user lives, from their profile. */
  readonly region_code: string | null;
  readonly introduction: string | null;
  /** The address of `avatar_image`. */
  readonly avatar: string | null;
  readonly avatar_image: UploadedFile | null;
  readonly hospitalId: number | null;
  /** As in `Viewer`. */
  readonly territory: string | null;
  /** The name of the user's hospital or territory; empty for the whole country. */
  readonly workplace: string;
  /** Until it is changed, other calls are refused. */
  readonly mustChangePassword: boolean;
  /** Why it must be. */
  readonly passwordDue?: PasswordDue;
  /** Until a second factor is set up, other calls are refused. */
  readonly mustAddFactor: boolean;
  readonly passwordPolicy: PasswordPolicy;
  /** 256 bits in hex, the same at every sign-in. Encrypts what the browser keeps between sessions. */
  readonly draftKey: string;
}

/** Added to the answer that creates an account or resets its password, and to no other. */
export interface OneTimePassword {
  readonly oneTimePassword: string;
}
