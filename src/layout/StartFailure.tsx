// This page reads nothing of the deployment's settings, which may be what failed to load.
import type { ReactNode } from 'react';
import { leaveSession } from '@/authProvider/leave';
import { Logo } from '@/engine/web/browser/Logo';
import { readStored } from '@/engine/web/browser/storage';
import { useSay } from '@/engine/web/i18n/say';
import './startFailure.css';

export function StartFailure({ reason }: { readonly reason: string }): ReactNode {
  const say = useSay();
  return (
    <main className="page-notice">
      <div>
        <Logo size={56} />
        <h1>{say(['系统暂时无法打开', 'The site could not start'])}</h1>
        <p role="alert">{reason}</p>
        <div className="button-row">
          {readStored('token') && (
            <button type="button" className="button" onClick={() => leaveSession()}>
              {say(['重新登录', 'Sign in again'])}
            </button>
          )}
          <button type="button" className="button filled" onClick={() => location.reload()}>
            {say(['重试', 'Try again'])}
          </button>
        </div>
      </div>
    </main>
  );
}
