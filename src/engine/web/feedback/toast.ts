import { observable } from '../browser/observable';

export type ToastKind = 'success' | 'info' | 'warning' | 'error';

export interface Toast {
  readonly text: string;
  readonly kind: ToastKind;
}

const MAX_SHOWN = 4;
const CARRIED_KEY = 'toast';

export const toasts = observable<readonly Toast[]>([]);

/** Shows a message for a few seconds. One that is already showing starts its time again. */
export function toast(text: string, kind: ToastKind): void {
  const shown = toasts.get();
  toasts.set(
    shown.some((other) => other.text === text)
      ? shown.map((other) => (other.text === text ? { ...other } : other))
      : [...shown, { text, kind }].slice(-MAX_SHOWN),
  );
}

export function dismissToast({ text }: Toast): void {
  toasts.set(toasts.get().filter((other) => other.text !== text));
}

/** Keeps a message for the next page that this window loads. */
export function carryToast(carried: Toast): void {
  sessionStorage.setItem(CARRIED_KEY, JSON.stringify(carried));
}

export function showCarriedToast(): void {
  const carried = sessionStorage.getItem(CARRIED_KEY);
  if (carried) {
    sessionStorage.removeItem(CARRIED_KEY);
    const { text, kind } = JSON.parse(carried) as Toast;
    toast(text, kind);
  }
}
