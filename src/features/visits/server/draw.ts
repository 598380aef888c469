import { randomInt } from 'node:crypto';
import type { Case } from '../calls';

/** `size` of the cases, each as likely as any other, oldest first. */
export function drawn(cases: readonly Case[], size: number): Case[] {
  const pool = [...cases];
  return Array.from({ length: size }, () => pool.splice(randomInt(pool.length), 1))
    .flat()
    .sort((one, other) => one.id - other.id);
}
