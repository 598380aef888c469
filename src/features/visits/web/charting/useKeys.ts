import { useEffect, useEffectEvent, useRef, type MouseEvent, type RefObject } from 'react';
import { toothEntries } from '../../../../dental/teeth';
import { useTab } from '../../../../engine/web/useTab';
import { archesOf, type Dentition } from '../teeth/arches';
import type { Charting, Mouth } from './commands';
import { toothBeside } from './cursor';
import { keyOf } from './keys';

/** What a page does on its own keys. `since` is when the key was pressed. */
export type Actions = Readonly<Partial<Record<string, (since: number) => void>>>;

const ARROWS: Readonly<Partial<Record<string, readonly [right: number, down: number]>>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function actionOf<Seat extends Mouth>(
  key: string,
  exam: Charting<Seat>,
  dentition: Dentition,
): (() => void) | undefined {
  const { current } = exam;
  const arrow = ARROWS[key];
  if (key === 'Z') {
    return exam.undo;
  }
  if (current && arrow) {
    const recorded = toothEntries(current.values.teeth).map(([number]) => number);
    const rows = archesOf(dentition, [...recorded, current.cursor]);
    return () => exam.point(toothBeside(rows, current.cursor, ...arrow));
  }
  const outcome = current && exam.outcomeOfKey(key, current);
  // Space must not scroll the page when no teeth remain.
  return outcome || key === 'Space' ? () => exam.apply(outcome) : undefined;
}

interface RootProps {
  readonly ref: RefObject<HTMLDivElement | null>;
  readonly tabIndex: number;
  readonly onMouseDown: (event: MouseEvent) => void;
  readonly onChange: (event: { readonly target: EventTarget }) => void;
}

/** Listens for the sheet's keys while its tab shows. The props go on the sheet's outermost element. */
export function useKeys<Seat extends Mouth>(
  exam: Charting<Seat>,
  dentition: Dentition,
  actions: Actions,
): RootProps {
  const { active } = useTab();
  const ref = useRef<HTMLDivElement>(null);
  const takeFocus = (): void => ref.current?.focus({ preventScroll: true });
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { target } = event;
    const key = keyOf(event);
    const ours =
      target instanceof Element && (target === document.body || ref.current?.contains(target));
    if (!key || !ours || event.isComposing) {
      return;
    }
    if (key === 'Escape') {
      return takeFocus();
    }
    const pressesButton =
      target.matches('button, a, summary') && (key === 'Enter' || key === 'Space');
    const action = actions[key] ?? actionOf(key, exam, dentition);
    if (action && !pressesButton && !target.matches('input, textarea, select')) {
      event.preventDefault();
      takeFocus();
      action(event.timeStamp);
    }
  });
  useEffect(() => {
    if (!active) {
      return undefined;
    }
    const listener = (event: KeyboardEvent): void => onKey(event);
    ref.current?.focus({ preventScroll: true });
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, [active]);
  return {
    ref,
    tabIndex: -1,
    // A clicked button or a used list would otherwise take the next Enter for itself.
    onMouseDown(event) {
      const button = event.target instanceof Element && event.target.closest('button, summary');
      if (button && ref.current?.contains(button)) {
        event.preventDefault();
        takeFocus();
      }
    },
    onChange({ target }) {
      if (target instanceof HTMLSelectElement && ref.current?.contains(target)) {
        takeFocus();
      }
    },
  };
}
