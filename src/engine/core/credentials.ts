// The rules of the login and change-password forms. Kept apart from the field kinds, so that the
// login page stays small.
import { PASSWORD_LENGTH, STRICT, type Label, type PasswordPolicy } from '@/config';
import { formats } from './formats';

export function normalisePhone(phone: string): string {
  return formats.phone.normalise?.(phone) ?? phone;
}

export function phoneProblem(phone: string): Label | undefined {
  const typed = normalisePhone(phone);
  if (!typed) {
    return formats.phone.requiredMessage;
  }
  return formats.phone.test(typed) ? undefined : formats.phone.message;
}

export function passwordProblem(
  password: string,
  min: number = PASSWORD_LENGTH.min,
): Label | undefined {
  const { max } = PASSWORD_LENGTH;
  const length = Array.from(password).length;
  if (!password.trim()) {
    return ['请输入密码', 'Enter the password'];
  }
  if (length < min) {
    return [`密码长度不足${min}位`, `The password needs at least ${min} characters`];
  }
  return length > max
    ? [`密码长度不能超过${max}位`, `The password can have at most ${max} characters`]
    : undefined;
}

export function codeProblem(code: string): Label | undefined {
  return code.trim() ? undefined : ['请输入验证码', 'Enter the code'];
}

const CHARACTER_KINDS = [/[A-Z]/, /[a-z]/, /\d/, /[^A-Za-z\d\s]/];

export const KINDS_RULE: Label = [
  `须含大写字母、小写字母、数字、符号中的至少${STRICT.kinds}种`,
  `Use at least ${STRICT.kinds} of: capitals, small letters, digits, signs`,
];

export function shortestPassword(policy: PasswordPolicy): number {
  return policy === 'strict' ? STRICT.minLength : PASSWORD_LENGTH.min;
}

/** For a password that is being chosen. One in use may date from a laxer policy. */
export function newPasswordProblem(password: string, policy: PasswordPolicy): Label | undefined {
  const kinds = CHARACTER_KINDS.filter((kind) => kind.test(password)).length;
  return (
    passwordProblem(password, shortestPassword(policy)) ??
    (policy === 'strict' && kinds < STRICT.kinds ? KINDS_RULE : undefined)
  );
}

export function confirmationProblem(password: string, confirmation: string): Label | undefined {
  if (!confirmation) {
    return ['请再次输入密码', 'Enter the password again'];
  }
  return confirmation === password
    ? undefined
    : ['两次输入密码不一致!', 'The two passwords differ!'];
}
