import { useEffect, useId, useRef, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { useObserved } from '../browser/observable';
import { useSay } from '../i18n/say';
import {
  dismissToast,
  pendingWork,
  questions,
  toasts,
  type Question,
  type Toast,
  type ToastKind,
} from '.';
import './feedback.css';

const MARKS: Record<ToastKind, string> = {
  success: 'm7.5 12.3 3.2 3.2 5.8-6.5',
  info: 'M12 11v6m0-9.8v.1',
  warning: 'M12 7v6m0 3.8v.1',
  error: 'm8.5 8.5 7 7m0-7-7 7',
};

function StatusIcon({ kind }: { readonly kind: ToastKind }): ReactNode {
  return (
    <svg className={`status-icon ${kind}`} viewBox="0 0 24 24" aria-hidden>
      <circle cx="12" cy="12" r="11" fill="currentColor" />
      <path d={MARKS[kind]} />
    </svg>
  );
}

const SHORTEST_MS = 3000;
const LONGEST_MS = 12_000;
const MS_PER_CHARACTER = 100;

function ToastItem({ shown }: { readonly shown: Toast }): ReactNode {
  const { text, kind } = shown;
  useEffect(() => {
    const readingTime = Math.min(SHORTEST_MS + shown.text.length * MS_PER_CHARACTER, LONGEST_MS);
    const timer = setTimeout(() => dismissToast(shown), readingTime);
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <div className="toast" role={kind === 'warning' || kind === 'error' ? 'alert' : 'status'}>
      <StatusIcon kind={kind} />
      <span>{text}</span>
    </div>
  );
}

/** A native modal makes the rest of the page inert, so an open MUI dialog cannot take the focus. */
function ConfirmBox({ question }: { readonly question: Question }): ReactNode {
  const { message, title, ok, cancel, danger, answer } = question;
  const say = useSay();
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const okButton = useRef<HTMLButtonElement>(null);

  useEffect(() => {
    dialog.current?.showModal();
    if (!danger) {
      okButton.current?.focus();
    }
  }, [danger]);

  return (
    <dialog
      ref={dialog}
      className="confirm-box"
      role="alertdialog"
      aria-labelledby={`${id}-title`}
      aria-describedby={`${id}-message`}
      onClose={({ currentTarget }) => answer(currentTarget.returnValue === 'ok')}
    >
      <StatusIcon kind="warning" />
      <h2 id={`${id}-title`}>{title ?? say(['提示', 'Please confirm'])}</h2>
      <p id={`${id}-message`}>{message}</p>
      <div className="button-row">
        <button type="button" className="button" onClick={() => dialog.current?.close()}>
          {cancel ?? say(['取消', 'Cancel'])}
        </button>
        <button
          ref={okButton}
          type="button"
          className={danger ? 'button filled danger' : 'button filled'}
          onClick={() => dialog.current?.close('ok')}
        >
          {ok ?? say(['确定', 'OK'])}
        </button>
      </div>
    </dialog>
  );
}

/** Shows the loading indicator, toasts and confirm boxes. Mounted once, beside the page. */
export function FeedbackHost(): ReactNode {
  const loading = useObserved(pendingWork) > 0;
  const [question] = useObserved(questions);
  // An open MUI dialog hides the body's other children from screen readers, but never a <slot>.
  return createPortal(
    <slot>
      <div className="loading-bar" data-loading={loading} />
      <div className="toasts" aria-live="polite">
        {useObserved(toasts).map((shown) => (
          <ToastItem key={shown.text} shown={shown} />
        ))}
      </div>
      {question && <ConfirmBox key={question.id} question={question} />}
    </slot>,
    document.body,
  );
}
