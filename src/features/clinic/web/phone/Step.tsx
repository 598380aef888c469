import { useState, type ReactNode } from 'react';
import type { Label } from '@/config';
import { useSay } from '@/engine/web/i18n/say';
import { Refused } from './parts';

interface StepProps {
  readonly label: Label;
  readonly confirm: Label;
  /** Undefined while something is still to be chosen. */
  readonly run: (() => Promise<unknown>) | undefined;
  readonly children?: ReactNode;
}

/** A button that first opens a question in its place. */
export function Step({ label, confirm, run, children }: StepProps): ReactNode {
  const say = useSay();
  const [stage, setStage] = useState<'closed' | 'open' | 'busy'>('closed');
  const [refusal, setRefusal] = useState<string>();
  function go(next: typeof stage, reason?: string): void {
    setStage(next);
    setRefusal(reason);
  }
  function start(): void {
    go('busy');
    run?.().then(
      () => go('closed'),
      (error: Error) => go('open', error.message),
    );
  }
  return stage === 'closed' ? (
    <button type="button" className="button" onClick={() => go('open')}>
      {say(label)}
    </button>
  ) : (
    <div className="clinic-step">
      {children}
      <Refused text={refusal} />
      <div className="clinic-buttons">
        <button type="button" className="button" onClick={() => go('closed')}>
          {say(['返回', 'Back'])}
        </button>
        <button
          type="button"
          className="button filled"
          disabled={!run || stage === 'busy'}
          onClick={start}
        >
          {say(confirm)}
        </button>
      </div>
    </div>
  );
}
