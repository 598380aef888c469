// The rules of the login and change-password forms. Kept apart from the field kinds, so that the
// login page stays small.
import { PASSWORD_LENGTH } from '../config/constants';
import type { Label } from '../config/label';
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

export function passwordProblem(password: string): Label | undefined {
  const { min, max } = PASSWORD_LENGTH;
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

export function confirmationProblem(password: string, confirmation: string): Label | undefined {
  if (!confirmation) {
    return ['请再次输入密码', 'Enter the password again'];
  }
  return confirmation === password
    ? undefined
    : ['两次输入密码不一致!', 'The two passwords differ!'];
}
