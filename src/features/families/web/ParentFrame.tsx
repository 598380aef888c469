import { useEffect, type ReactNode } from 'react';
import { Logo } from '../../../engine/web/browser/Logo';
import { currentDeployment } from '../../../engine/web/browser/site';
import { LanguageSwitch } from '../../../engine/web/entry/EntryFrame';
import { useSay } from '../../../engine/web/i18n/say';
import './parent.css';

export function ParentFrame({ children }: { readonly children: ReactNode }): ReactNode {
  const say = useSay();
  const { appName, copyright, filing } = currentDeployment();
  useEffect(() => {
    // The child's name stays out of the title, which browsers keep and chat apps show.
    document.title = say(['口腔检查结果', 'Dental exam result']);
  }, [say]);
  return (
    <div className="parent">
      <header>
        <Logo size={28} />
        <span>{say(appName)}</span>
        <LanguageSwitch />
      </header>
      <main>{children}</main>
      <footer>
        <div>{say(copyright)}</div>
        {filing && <div>{filing}</div>}
      </footer>
    </div>
  );
}

interface MessageProps {
  readonly title: string;
  readonly text: string;
  readonly children?: ReactNode;
}

/** Stands in for a report that cannot be shown. */
export function ParentMessage({ title, text, children }: MessageProps): ReactNode {
  return (
    <div className="parent-card">
      <h1>{title}</h1>
      <p role="alert">{text}</p>
      {children}
    </div>
  );
}
