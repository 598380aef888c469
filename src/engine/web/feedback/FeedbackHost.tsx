import type { ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { useObserved } from '../browser/observable';
import { questions } from './confirm';
import { ConfirmBox } from './ConfirmBox';
import './feedback.css';
import { pendingWork } from './loading';
import { ToastList } from './ToastList';

/** Shows the loading indicator, toasts and confirm boxes. Mounted once, beside the page. */
export function FeedbackHost(): ReactNode {
  const loading = useObserved(pendingWork) > 0;
  const [question] = useObserved(questions);
  // An open MUI dialog hides the body's other children from screen readers, but never a <slot>.
  return createPortal(
    <slot>
      <div className="loading-bar" data-loading={loading} />
      <ToastList />
      {question && <ConfirmBox key={question.id} question={question} />}
    </slot>,
    document.body,
  );
}
