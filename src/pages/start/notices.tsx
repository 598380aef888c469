// Whole-page messages. They use nothing of the deployment, which may be what failed to load.
import type { ReactNode } from 'react';
import { leaveSession } from '../../authProvider/leave';
import { Logo } from '../../browser/Logo';
import { readStored } from '../../browser/storage';
import { useSay } from '../../i18n/say';
import './notices.css';

interface NoticeProps {
  readonly title: string;
  readonly text: string;
  readonly children?: ReactNode;
}

function Notice({ title, text, children }: NoticeProps): ReactNode {
  return (
    <main className="page-notice">
      <div>
        <Logo size={56} />
        <h1>{title}</h1>
        <p role="alert">{text}</p>
        {children}
      </div>
    </main>
  );
}

export function PageUnavailable(): ReactNode {
  const say = useSay();
  return (
    <Notice
      title={say(['页面暂未开放', 'This page is not yet available'])}
      text={say(['大数据平台尚未上线', 'The big-data platform has not opened yet.'])}
    >
      <div className="button-row">
        <button type="button" className="button filled" onClick={() => location.assign('/')}>
          {say(['返回首页', 'Go to Home'])}
        </button>
      </div>
    </Notice>
  );
}

export function StartFailure({ reason }: { readonly reason: string }): ReactNode {
  const say = useSay();
  return (
    <Notice title={say(['系统暂时无法打开', 'The site could not start'])} text={reason}>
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
    </Notice>
  );
}
