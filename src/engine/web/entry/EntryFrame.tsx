import { useEffect, type ReactNode } from 'react';
import { Logo } from '../browser/Logo';
import { changeSettings, saveSettings, useSettings } from '../browser/settings';
import { currentDeployment } from '../browser/site';
import { useSay } from '../i18n/say';
import { Illustration } from './Illustration';
import { LineIcon } from './LineIcon';
import './entryFrame.css';

export function LanguageSwitch(): ReactNode {
  const other = useSettings().language === 'zh' ? 'en' : 'zh';
  const change = (): void => {
    changeSettings({ language: other });
    saveSettings(['language']);
  };
  return (
    <button type="button" className="button entry-language" lang={other} onClick={change}>
      <LineIcon name="globe" />
      {other === 'en' ? 'English' : '中文'}
    </button>
  );
}

interface Props {
  /** The page's part of the browser tab's title. */
  readonly pageTitle: string;
  readonly heading: string;
  readonly lead: string;
  readonly children: ReactNode;
}

/** The deployment's front door, around the form of a page that comes before the admin. */
export function EntryFrame({ pageTitle, heading, lead, children }: Props): ReactNode {
  const say = useSay();
  const { dynamicTitle } = useSettings();
  const { appName, title, loginTitle, copyright, filing, gov } = currentDeployment();

  useEffect(() => {
    document.title = dynamicTitle ? `${pageTitle} - ${say(title)}` : say(title);
  }, [dynamicTitle, pageTitle, say, title]);

  return (
    <div className="entry">
      <header>
        <div className="entry-brand">
          <Logo size={36} />
          {say(appName)}
        </div>
        <LanguageSwitch />
        <div className="entry-welcome">
          <h1>{say(loginTitle)}</h1>
          <p>
            {gov
              ? say([
                  '口腔检查 · 窝沟封闭 · 局部涂氟 · 质量督导',
                  'Exams · Sealants · Fluoride · Supervision',
                ])
              : say(['口腔检查 · 预约就诊 · 健康服务', 'Exams · Appointments · Care'])}
          </p>
          <Illustration />
        </div>
      </header>
      <main>
        <h2>{heading}</h2>
        <p className="entry-lead">{lead}</p>
        {children}
      </main>
      <footer>
        <div>{say(copyright)}</div>
        {filing && <div>{filing}</div>}
      </footer>
    </div>
  );
}
