// The keyboard of an exam sheet: single keys mark teeth, and arrows move among them.
import { useEffect, useEffectEvent, useRef, type ComponentProps } from 'react';
import { toothEntries } from '@/dental/teeth';
import { useTab } from '@/engine/web/useTab';
import { chartRows } from '../teeth/arches';
import type { Charting, ChartState } from './commands';
import { toothBeside } from './cursor';

type Press = Pick<KeyboardEvent, 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey' | 'repeat'>;

const SYNONYMS: Readonly<Record<string, string>> = {
  Delete: 'Backspace',
  Slash: '/',
  BracketLeft: 'PageUp',
  BracketRight: 'PageDown',
};

/**
 * Names a key by its place on the keyboard, since a Chinese input method reports every letter as
 * “Process”. The browser's shortcuts are left to it, and only keys that move may repeat.
 */
function keyName({ code, ctrlKey, metaKey, altKey, shiftKey, repeat }: Press): string | undefined {
  const key = SYNONYMS[code] ?? code.replace(/^(Key|Digit|Numpad)/, '');
  const shortcut = altKey || ((ctrlKey || metaKey) && (key !== 'Z' || shiftKey));
  return shortcut || (repeat && !/^(Arrow|Page)/.test(key)) ? undefined : key;
}

/** What a page does on its own keys. `since` is when the key was pressed. */
export type Actions = Readonly<Partial<Record<string, (since: number) => void>>>;

const ARROWS: Readonly<Partial<Record<string, readonly [right: number, down: number]>>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function chartAction<State extends ChartState>(
  key: string,
  exam: Charting<State>,
): (() => void) | undefined {
  const { current, dentition } = exam;
  const arrow = ARROWS[key];
  if (key === 'Z') {
    return exam.undo;
  }
  if (current && arrow) {
    const recorded = toothEntries(current.values.teeth).map(([number]) => number);
    const rows = chartRows(dentition, [...recorded, current.cursor]);
    return () => exam.point(toothBeside(rows, current.cursor, ...arrow));
  }
  const outcome = current && exam.outcomeOfKey(key, current);
  // Space must not scroll the page when no teeth remain.
  return outcome || key === 'Space' ? () => exam.apply(outcome) : undefined;
}

/** Listens for the sheet's keys while its tab shows. The props go on the sheet's outermost element. */
export function useKeys<State extends ChartState>(
  exam: Charting<State>,
  actions: Actions,
): ComponentProps<'div'> {
  const { active } = useTab();
  const ref = useRef<HTMLDivElement>(null);
  const takeFocus = (): void => ref.current?.focus({ preventScroll: true });
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { target } = event;
    const key = keyName(event);
    const inSheet =
      target instanceof Element && (target === document.body || ref.current?.contains(target));
    if (!key || !inSheet || event.isComposing) {
      return;
    }
    if (key === 'Escape') {
      return takeFocus();
    }
    const pressesButton =
      target.matches('button, a, summary') && (key === 'Enter' || key === 'Space');
    const action = actions[key] ?? chartAction(key, exam);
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
    // Focus returns to the sheet, or the button or select just used would get the next Enter.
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
