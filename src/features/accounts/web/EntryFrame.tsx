import { useEffect, type ReactNode } from 'react';
import { Logo } from '@/engine/web/browser/Logo';
import { useSettings } from '@/engine/web/browser/settings';
import { currentDeployment } from '@/engine/web/browser/site';
import { LanguageSwitch } from '@/engine/web/entry/controls';
import { useSay } from '@/engine/web/i18n/say';
import './entryFrame.css';

const TOOTH =
  'M32 16c-3 0-5-3-10-3-6 0-9 5-9 11 0 7 4 10 5 17 1 6 2 11 6 11 5 0 3-11 8-11s3 11 8 11c4 0 5-5 6-11 1-7 5-10 5-17 0-6-3-11-9-11-5 0-7 3-10 3Z';
const SPARKLE = 'M0-10Q1.5-1.5 10 0 1.5 1.5 0 10-1.5 1.5-10 0-1.5-1.5 0-10Z';
const BAR_HEIGHTS = [18, 28, 24, 40, 52];

/** A smiling tooth among a chart, a checklist and a shield. */
function Illustration(): ReactNode {
  return (
    <svg
      className="entry-art"
      viewBox="0 0 560 400"
      fill="none"
      strokeLinecap="round"
      strokeLinejoin="round"
      aria-hidden
    >
      <circle
        cx="280"
        cy="200"
        r="192"
        stroke="#fff"
        strokeOpacity=".28"
        strokeDasharray="2 9"
        strokeWidth="1.5"
      />
      <circle cx="280" cy="200" r="158" fill="#fff" fillOpacity=".07" />
      <circle cx="280" cy="200" r="122" fill="#fff" fillOpacity=".09" />
      <ellipse cx="280" cy="316" rx="76" ry="9" fill="#041c4d" fillOpacity=".2" />
      <g transform="translate(114 35) scale(5.2)">
        <path d={TOOTH} fill="#cfe4ff" />
        <path d={TOOTH} fill="#fff" transform="translate(.5 .35) scale(.965 .975)" />
        <path d="M26 26v1.2M38 26v1.2" stroke="#173b78" strokeWidth="2.2" />
        <path d="M28.5 31q3.5 3.8 7 0" stroke="#173b78" strokeWidth="1.1" />
        <path d="M21.5 31h1.6M40.9 31h1.6" stroke="#ffc2c7" strokeWidth="2.8" />
      </g>
      <g transform="translate(22 214)">
        <rect width="136" height="104" rx="14" fill="#fff" />
        <path d="M20 20h40" stroke="#c9d8ee" strokeWidth="6" />
        {BAR_HEIGHTS.map((height, index) => (
          <rect
            key={height}
            x={18 + index * 21.5}
            y={88 - height}
            width="14"
            height={height}
            rx="4"
            fill="var(--primary)"
            fillOpacity={0.36 + index * 0.16}
          />
        ))}
      </g>
      <g transform="translate(404 62)">
        <rect width="136" height="104" rx="14" fill="#fff" />
        {[26, 52, 78].map((y) => (
          <g key={y} transform={`translate(26 ${y})`}>
            <circle r="8.5" fill="#2fc9a0" />
            <path d="m-3.5 0 2.5 2.8 4.5-5.3" stroke="#fff" strokeWidth="2" />
            <path d={`M21 0h${y === 52 ? 46 : 68}`} stroke="#c9d8ee" strokeWidth="6" />
          </g>
        ))}
      </g>
      <g transform="translate(404 282)">
        <path
          d="M0-38q16 11 33 11v27q0 27-33 41Q-33 27-33 0v-27q17 0 33-11Z"
          fill="#2fc9a0"
          stroke="#fff"
          strokeWidth="5"
        />
        <path d="M0-12v26M-13 1h26" stroke="#fff" strokeWidth="8" />
      </g>
      <path d={SPARKLE} fill="#ffd666" transform="translate(150 92) scale(1.9)" />
      <path d={SPARKLE} fill="#fff" transform="translate(120 128) scale(.9)" />
      <path d={SPARKLE} fill="#ffd666" transform="translate(486 226)" />
    </svg>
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
