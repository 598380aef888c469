// The pieces that the dashboard's panels are made of.
import { useId, type ReactElement, type ReactNode } from 'react';
import type { Label } from '../../../../config/label';
import { useSay } from '../../../../engine/web/i18n/say';
import {
  fractionOf,
  isRatio,
  magnitude,
  misses,
  targetLabel,
  written,
  type Figure,
  type Numbers,
  type Value,
} from '../figures';
import { BELOW_TARGET } from '../wording';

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

export function Absent({ text }: { readonly text: Label }): ReactElement {
  return <p className="wall-absent">{useSay()(text)}</p>;
}

function Reading({ figure, value }: { figure: Figure; value: Value }): ReactElement {
  const say = useSay();
  return (
    <strong>
      {misses(figure, value) && (
        <span role="img" aria-label={say(BELOW_TARGET)}>
          ▼
        </span>
      )}
      {written(value)}
    </strong>
  );
}

function percentOf(value: Value): number {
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
      data-missed={misses(figure, value)}
      title={formula && say(formula)}
    >
      <div>
        <svg viewBox="0 0 100 100" aria-hidden>
          <circle {...ring} />
          {percentOf(value) > 0 && (
            <circle {...ring} className="arc" strokeDasharray={`${percentOf(value)} 100`} />
          )}
          {target !== undefined && (
            <line x1={88} x2={100} y1={50} y2={50} transform={`rotate(${target * 3.6} 50 50)`} />
          )}
        </svg>
        <Reading figure={figure} value={value} />
      </div>
      <figcaption>
        <b>{say(label)}</b>
        {isRatio(value) && <p>{fractionOf(value)}</p>}
        {qualifier && <small>{say(qualifier)}</small>}
        {target !== undefined && <small>{say(targetLabel(target))}</small>}
        {magnitude(earlier) !== null && (
          <small>{say([`上年度 ${written(earlier)}`, `Last year ${written(earlier)}`])}</small>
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
          <li key={row.id} data-missed={misses(figure, value)}>
            <i data-place={place}>{place}</i>
            {onChoose ? (
              <button type="button" title={row.name} onClick={() => onChoose(row)}>
                {row.name}
              </button>
            ) : (
              <span title={row.name}>{row.name}</span>
            )}
            <div className="track">
              <div style={{ width: `${percentOf(value)}%` }} />
              {figure.target !== undefined && <span style={{ left: `${figure.target}%` }} />}
            </div>
            <small>{isRatio(value) && fractionOf(value)}</small>
            <Reading figure={figure} value={value} />
          </li>
        );
      })}
    </ol>
  );
}
