import { genders } from '@/config';
import type { Fields } from '@/engine/core/fields';
import { choice, longText, references, region, text } from '@/manifest';
import { avatar } from '@/resources/doctor';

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

const personal = {
  avatar_image: avatar,
  name: text(['昵称', 'Nickname'], {
    required: true,
    requiredMessage: ['请输入昵称', 'Enter a nickname'],
    max: 50,
  }),
  gender: choice(['性别', 'Gender'], genders, {
    required: true,
    requiredMessage: ['请选择性别', 'Choose a gender'],
  }),
  region_code: region(['所在地', 'Location'], {
    required: true,
    requiredMessage: ['请选择所在地', 'Choose a location'],
    anyLevel: true,
    anywhere: true,
  }),
};

const skillIds = references(['擅长技能', 'Skills'], 'skills', {
  required: true,
  requiredMessage: ['请选择擅长技能', 'Choose your skills'],
});

const introduction = longText(['个人简介', 'Introduction'], {
  required: true,
  requiredMessage: ['请输入个人简介', 'Enter an introduction'],
});

/** What users may change about themselves, under the names that `PUT /user` takes. */
export function profileFields(isDoctor: boolean): Fields {
  return { ...personal, ...(isDoctor && { skillIds }), introduction };
}
