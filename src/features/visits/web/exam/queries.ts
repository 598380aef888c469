// Asks the user about what is allowed but unlikely, before it is queued. It needs no network.
import { joinWithCommas, verbatim, type Label } from '@/config';
import { readStored, writeStored } from '@/engine/web/browser/storage';
import { confirm } from '@/engine/web/feedback';
import { useSay } from '@/engine/web/i18n/say';
import type { Model } from '../../calls';
import type { Queries } from './saving';

export const CONFIRM_AND_SAVE: Label = ['确认无误，保存', 'Confirm and save'];

/** Calls `proceed` once the user agrees, or at once if there is nothing to ask. */
export type Ask = (queries: Queries, proceed: () => void) => void;

function outside({ startDate, endDate }: Model, days: readonly string[]): Label {
  const [zh, en] = joinWithCommas(days.map(verbatim));
  return [
    `${zh} 不在本模型的日期（${startDate} 至 ${endDate}）之内`,
    `${en} is outside this model's dates (${startDate} to ${endDate})`,
  ];
}

/** A date is asked about once in a model, however many children have it. */
export function useQueries(model: Model): Ask {
  const say = useSay();
  const key = `user:days-${model.id}` as const;
  return ({ doubts, unplanned }, proceed) => {
    const agreed = (readStored(key) ?? []) as string[];
    const days = [...new Set(unplanned)].filter((day) => !agreed.includes(day));
    const lines = [
      ...doubts.map(({ message }) => message),
      ...(days.length > 0 ? [outside(model, days)] : []),
    ];
    if (lines.length === 0) {
      return proceed();
    }
    // `danger` keeps the focus off OK, where the next child's Enter would land.
    void confirm({
      title: say(['请核实', 'Please check']),
      message: lines.map((line) => say(line) + say(['。', '. '])).join(''),
      ok: say(CONFIRM_AND_SAVE),
      cancel: say(['返回修改', 'Go back']),
      danger: true,
    }).then((yes) => {
      if (yes) {
        writeStored(key, [...agreed, ...days]);
        proceed();
      }
    });
  };
}
