// Chinese is typed as pinyin that the input method then turns into characters. Until it has, the
// letters in the box and the keys that steer it are the input method's, not the page's.
import { useEffect, useState, type DOMAttributes, type KeyboardEvent } from 'react';

export function isComposing(event: KeyboardEvent): boolean {
  // Safari ends the composition before the key that ends it, which only its key code gives away.
  return event.nativeEvent.isComposing || event.keyCode === 229;
}

type CompositionHandlers = Pick<DOMAttributes<Element>, 'onCompositionStart' | 'onCompositionEnd'>;

/**
 * `text` once typing has paused for `delay` ms, and never while it is half-typed. The handlers go
 * on the input that the text comes from.
 */
export function useSettledText(text: string, delay: number): [string, CompositionHandlers] {
  const [composing, setComposing] = useState(false);
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = composing ? undefined : setTimeout(() => setSettled(text), delay);
    return () => clearTimeout(timer);
  }, [text, composing, delay]);
  return [
    settled,
    {
      onCompositionStart: () => setComposing(true),
      onCompositionEnd: () => setComposing(false),
    },
  ];
}

/** The Enter that confirms an input method's text must not submit the form. */
export function ignoreComposingEnter(event: KeyboardEvent): void {
  if (event.key === 'Enter' && isComposing(event)) {
    event.preventDefault();
  }
}
