import { useEffect, useId, useRef, type ReactNode } from 'react';
import { useSay } from '../i18n/say';
import type { Question } from './confirm';
import { StatusIcon } from './StatusIcon';

/** A native modal makes the rest of the page inert, so an open MUI dialog cannot take the focus. */
export function ConfirmBox({ question }: { readonly question: Question }): ReactNode {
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
