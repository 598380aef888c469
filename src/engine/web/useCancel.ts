import type { SyntheticEvent } from 'react';
import { confirm } from './feedback';
import { useSay } from './i18n/say';

/** What a dialog does on Escape, × and cancel: it closes, but asks first while `dirty`. */
export function useCancel(dirty: boolean, close: () => void): (event?: SyntheticEvent) => void {
  const say = useSay();
  const askToDiscard = (): Promise<boolean> =>
    confirm({
      message: say([
        '所填内容尚未保存，确定放弃吗？',
        'What you entered is not saved. Discard it?',
      ]),
      ok: say(['放弃', 'Discard']),
      cancel: say(['继续编辑', 'Keep editing']),
      danger: true,
    });
  return (event) => {
    // Or the browser would go on to dismiss, with the same Escape, the question it raised.
    event?.preventDefault();
    return dirty ? void askToDiscard().then((agreed) => agreed && close()) : close();
  };
}
