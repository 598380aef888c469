// What plain code uses to tell or ask the user something. `FeedbackHost` draws it.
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

interface Wording {
  readonly message: string;
  readonly title?: string;
  readonly ok?: string;
  readonly cancel?: string;
  /** Makes the OK button red, and puts the focus on Cancel. */
  readonly danger?: boolean;
}

export interface Question extends Wording {
  readonly id: number;
  readonly answer: (agreed: boolean) => void;
}

/** Waiting for an answer. The first is on screen. */
export const questions = observable<readonly Question[]>([]);

let lastId = 0;

/** Asks in a modal box. Escape counts as Cancel. */
export function confirm(wording: Wording): Promise<boolean> {
  return new Promise((resolve) => {
    const id = ++lastId;
    const answer = (agreed: boolean): void => {
      questions.set(questions.get().filter((question) => question.id !== id));
      resolve(agreed);
    };
    questions.set([...questions.get(), { ...wording, id, answer }]);
  });
}

/** How many pieces of work hold the loading indicator open. */
export const pendingWork = observable(0);

/** Opens the loading indicator, and returns the function that lets go of it. */
export function startLoading(): () => void {
  pendingWork.set(pendingWork.get() + 1);
  return () => pendingWork.set(pendingWork.get() - 1);
}
