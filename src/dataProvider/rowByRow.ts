import type { Identifier } from 'ra-core';
import type { Label } from '@/config';
import { Code } from '@/engine/core/wire';
import { ApiError, BulkError, NO_ANSWER } from '@/engine/web/api/ApiError';
import { toast } from '@/engine/web/feedback';
import { say } from '@/engine/web/i18n/say';

const MAX_REASONS = 3;

/** These refusals concern one row. After any other, the remaining rows would fail the same way. */
const ROW_REFUSALS: readonly number[] = [
  Code.invalid,
  Code.forbidden,
  Code.notFound,
  Code.conflict,
];

function summary(
  [zh, en]: Label,
  done: number,
  total: number,
  errors: readonly ApiError[],
): string {
  // A write whose answer was lost may have been carried out.
  const unknown = errors.filter(({ status }) => status === NO_ANSWER).length;
  const left = total - done - unknown;
  const counts: Label[] = [[`已${zh} ${done} 条`, `${done} ${en}`]];
  if (left > 0) {
    counts.push([`${left} 条未${zh}`, `${left} not ${en}`]);
  }
  if (unknown > 0) {
    counts.push([`${unknown} 条结果未知`, `${unknown} unconfirmed`]);
  }
  const reasons = [...new Set(errors.map(({ message }) => message))];
  const shown = reasons.length > MAX_REASONS ? [...reasons.slice(0, MAX_REASONS), '…'] : reasons;
  return say([
    `${counts.map(say).join('，')}：${shown.join('；')}`,
    `${counts.map(say).join(', ')}: ${shown.join('; ')}`,
  ]);
}

/** Writes each row in turn, since a bulk call needs the rows' versions. `verb` is a past participle. */
export async function rowByRow<Id extends Identifier>(
  ids: readonly Id[],
  write: (id: Id) => Promise<unknown>,
  { verb, quiet }: { readonly verb: Label; readonly quiet?: boolean },
): Promise<Id[]> {
  const done: Id[] = [];
  const errors: ApiError[] = [];
  for (const id of ids) {
    try {
      await write(id);
      done.push(id);
    } catch (error) {
      if (!(error instanceof ApiError)) {
        throw error;
      }
      errors.push(error);
      if (!ROW_REFUSALS.includes(error.status)) {
        break;
      }
    }
  }
  const last = errors.at(-1);
  if (!last) {
    return done;
  }
  const message = ids.length === 1 ? last.message : summary(verb, done.length, ids.length, errors);
  if (!quiet) {
    toast(message, 'warning');
  }
  throw new BulkError(last.status, message, done);
}
