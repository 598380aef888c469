import { useEffect, useEffectEvent } from 'react';
import type { Option } from '../../core/wire/answer';

/** Calls `choose` when nothing is chosen and there is only one thing to choose. */
export function useSoleOption(
  options: readonly Option[],
  chosen: readonly Option[],
  choose: ((option: Option) => void) | undefined,
): void {
  const sole = choose && chosen.length === 0 && options.length === 1 ? options[0] : undefined;
  const chooseSole = useEffectEvent(() => sole && choose?.(sole));
  useEffect(() => {
    // Not at once: a form that is mounting resets its values after its inputs' effects have run.
    const timer = setTimeout(() => chooseSole());
    return () => clearTimeout(timer);
  }, [sole?.id]);
}
