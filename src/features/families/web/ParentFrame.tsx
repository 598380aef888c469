// What the families' pages share. They load outside the admin, so they use no MUI or react-admin.
import { useEffect, type ComponentType, type ReactNode } from 'react';
import type { Label } from '@/config';
import { roundLabel } from '@/dental/form';
import type { Report } from '@/dental/report';
import { teethCounting } from '@/dental/teeth';
import { Logo } from '@/engine/web/browser/Logo';
import { currentDeployment } from '@/engine/web/browser/site';
import { LanguageSwitch } from '@/engine/web/entry/controls';
import { useSay } from '@/engine/web/i18n/say';
import type { ReportKey } from '../calls';
import { ReportFacts, ReportView } from './ReportView';
import './parent.css';

interface FrameProps {
  /** Never a child's name: browsers keep the title, and chat apps show it. */
  readonly title?: Label;
  readonly children: ReactNode;
}

export function ParentFrame({ title, children }: FrameProps): ReactNode {
  const say = useSay();
  const { appName, copyright, filing } = currentDeployment();
  useEffect(() => {
    document.title = say(title ?? ['口腔检查结果', 'Dental exam result']);
  }, [say, title]);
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

/** Says why a page cannot be shown. */
export function ParentMessage({ title, text, children }: MessageProps): ReactNode {
  return (
    <div className="parent-card">
      <h1>{title}</h1>
      <p role="alert">{text}</p>
      {children}
    </div>
  );
}

export interface ReportPartProps {
  readonly reportKey: ReportKey;
}

export interface ReportPageProps {
  /** A later feature's part, for a report that has found decay. */
  readonly DecayPart: ComponentType<ReportPartProps>;
}

export function ParentReport({
  report,
  reportKey,
  DecayPart,
}: ReportPageProps & ReportPartProps & { readonly report: Report }): ReactNode {
  const say = useSay();
  const { name, hospitalTelephone } = report;
  return (
    <>
      <article className="parent-card">
        <h1>{say([`${name}的口腔检查结果`, `Dental exam of ${name}`])}</h1>
        <p className="parent-lead">{say(roundLabel(report))}</p>
        <ReportView report={report}>
          {teethCounting(report.teeth, 'decayed').length > 0 && <DecayPart reportKey={reportKey} />}
        </ReportView>
      </article>
      <div className="parent-card">
        <ReportFacts report={report} />
        {hospitalTelephone && (
          <a className="button" href={`tel:${hospitalTelephone}`}>
            {say([`咨询医院 ${hospitalTelephone}`, `Call the hospital: ${hospitalTelephone}`])}
          </a>
        )}
      </div>
    </>
  );
}
