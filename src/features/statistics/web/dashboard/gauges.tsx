// What the dashboard's panels are made of: a frame, gauges, ranked bars and the charts' colours.
import { useId, type ReactElement, type ReactNode } from 'react';
import type { Label } from '@/config';
import { useSay } from '@/engine/web/i18n/say';
import {
  formatFraction,
  formatValue,
  isRatio,
  magnitude,
  missesTarget,
  targetLabel,
  type Figure,
  type Numbers,
  type Value,
} from '../figures';
import { BELOW_TARGET } from '../wording';

/** The style sheet's colours again, because the charts cannot read CSS variables. */
export const COLOURS = {
  text: '#e8f1ff',
  soft: '#9db4d6',
  line: '#223a63',
  ground: '#0c1c3a',
  blue: '#3d8bff',
  violet: '#9b8cff',
  teal: '#35e0c8',
} as const;

export function tooltipLook(em: number): object {
  return {
    backgroundColor: COLOURS.ground,
    borderColor: COLOURS.line,
    textStyle: { color: COLOURS.text, fontSize: em },
  };
}

interface PanelProps {
  readonly title: Label;
  readonly className: string;
  readonly tools?: ReactNode;
  readonly children: ReactNode;
}

export function Panel({ title, className, tools, children }: PanelProps): ReactElement {
  const say = useSay();
  const id = useId();
  return (
    <section className={`wall-panel ${className}`} aria-labelledby={id}>
      <header>
        <h2 id={id}>{say(title)}</h2>
        {tools}
      </header>
      <div>{children}</div>
    </section>
  );
}

export function EmptyNote({ text }: { readonly text: Label }): ReactElement {
  return <p className="wall-absent">{useSay()(text)}</p>;
}

function Reading({ figure, value }: { figure: Figure; value: Value }): ReactElement {
  const say = useSay();
  return (
    <strong>
      {missesTarget(figure, value) && (
        <span role="img" aria-label={say(BELOW_TARGET)}>
          ▼
        </span>
      )}
      {formatValue(value)}
    </strong>
  );
}

function cappedPercent(value: Value): number {
  return Math.min(magnitude(value) ?? 0, 100);
}

interface GaugeProps {
  readonly figure: Figure;
  readonly numbers: Numbers;
  readonly lastYear?: Numbers;
}

/** A rate as a ring, with a tick at its target. */
export function Gauge({ figure, numbers, lastYear }: GaugeProps): ReactElement {
  const say = useSay();
  const { label, qualifier, target, formula } = figure;
  const value = figure.read(numbers);
  const earlier = lastYear ? figure.read(lastYear) : null;
  const ring = { cx: 50, cy: 50, r: 44, pathLength: 100 };
  return (
    <figure
      className="wall-gauge"
      data-missed={missesTarget(figure, value)}
      title={formula && say(formula)}
    >
      <div>
        <svg viewBox="0 0 100 100" aria-hidden>
          <circle {...ring} />
          {cappedPercent(value) > 0 && (
            <circle {...ring} className="arc" strokeDasharray={`${cappedPercent(value)} 100`} />
          )}
          {target !== undefined && (
            <line x1={88} x2={100} y1={50} y2={50} transform={`rotate(${target * 3.6} 50 50)`} />
          )}
        </svg>
        <Reading figure={figure} value={value} />
      </div>
      <figcaption>
        <b>{say(label)}</b>
        {isRatio(value) && <p>{formatFraction(value)}</p>}
        {qualifier && <small>{say(qualifier)}</small>}
        {target !== undefined && <small>{say(targetLabel(target))}</small>}
        {magnitude(earlier) !== null && (
          <small>
            {say([`上年度 ${formatValue(earlier)}`, `Last year ${formatValue(earlier)}`])}
          </small>
        )}
      </figcaption>
    </figure>
  );
}

export interface Ranked extends Numbers {
  readonly id: number | string;
  readonly name: string;
}

interface BarsProps {
  readonly label: string;
  readonly figure: Figure;
  /** In order. */
  readonly rows: readonly Ranked[];
  readonly onChoose?: (row: Ranked) => void;
}

/** A rate for each row, with a tick at its target. Equal rates share a place. */
export function RankedBars({ label, figure, rows, onChoose }: BarsProps): ReactElement {
  const sizes = rows.map((row) => magnitude(figure.read(row)));
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- A long list scrolls, also by keyboard.
    <ol className="wall-bars" aria-label={label} tabIndex={0}>
      {rows.map((row) => {
        const value = figure.read(row);
        const place = magnitude(value) === null ? '' : sizes.indexOf(magnitude(value)) + 1;
        return (
          <li key={row.id} data-missed={missesTarget(figure, value)}>
            <i data-place={place}>{place}</i>
            {onChoose ? (
              <button type="button" title={row.name} onClick={() => onChoose(row)}>
                {row.name}
              </button>
            ) : (
              <span title={row.name}>{row.name}</span>
            )}
            <div className="track">
              <div style={{ width: `${cappedPercent(value)}%` }} />
              {figure.target !== undefined && <span style={{ left: `${figure.target}%` }} />}
            </div>
            <small>{isRatio(value) && formatFraction(value)}</small>
            <Reading figure={figure} value={value} />
          </li>
        );
      })}
    </ol>
  );
}
