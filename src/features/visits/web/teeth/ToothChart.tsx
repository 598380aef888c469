import { memo, type ReactNode } from 'react';
import { describeTooth } from '@/dental/describe';
import { isUpper, toothEntries, type Teeth, type Tooth } from '@/dental/teeth';
import { useSay } from '@/engine/web/i18n/say';
import { chartRows, type Dentition } from './arches';
import { LOOKS, ToothFigure, toothLook } from './ToothFigure';
import './teeth.css';

interface CellProps {
  readonly number: number;
  readonly tooth: Tooth | undefined;
  readonly last: Tooth | undefined;
  readonly selected: boolean;
  readonly differs: boolean;
  readonly onSelect: ((number: number) => void) | undefined;
}

const Cell = memo(function Cell(props: CellProps): ReactNode {
  const { number, tooth, last, selected, differs, onSelect } = props;
  const say = useSay();
  const look = toothLook(number, tooth);
  const lastLook = toothLook(number, last);
  const earlier = say(describeTooth(number, last));
  const label = `${number} ${say(describeTooth(number, tooth))}${last ? say([`；上次：${earlier}`, `; last time: ${earlier}`]) : ''}`;
  const content = (
    <>
      <span className="tooth-number">{number}</span>
      <ToothFigure number={number} tooth={tooth ?? last} faint={!tooth && last && true} />
      <span className="tooth-words">
        <span data-look={look}>{look && say(LOOKS[look].word)}</span>
        {lastLook && <span className="tooth-last">{say(LOOKS[lastLook].word)}</span>}
      </span>
    </>
  );
  return onSelect ? (
    <button
      type="button"
      className="tooth"
      aria-label={label}
      aria-pressed={selected}
      // The arrow keys move among the teeth, so Tab need not stop at each.
      tabIndex={-1}
      onClick={() => onSelect(number)}
    >
      {content}
    </button>
  ) : (
    <span
      className="tooth"
      role="img"
      aria-label={differs ? label + say(['（有差异）', ' (differs)']) : label}
      data-differs={differs || undefined}
    >
      {content}
    </span>
  );
});

interface Props {
  readonly teeth: Teeth | null;
  /** The child's last exam, which shows faintly. */
  readonly last?: Teeth | null;
  /** The teeth of a chart that stands beside this one, so that both get the same rows. */
  readonly beside?: Teeth | null;
  /** The teeth to mark as differing from that chart's. */
  readonly differing?: readonly number[];
  /** The teeth that are always shown. The chart grows to hold any other that is recorded. */
  readonly dentition?: Dentition;
  readonly selected?: number;
  /** Without it the chart is read-only. */
  readonly onSelect?: (number: number) => void;
}

/** A child's mouth as the dentist faces it. It fills the width that it is given. */
export function ToothChart(props: Props): ReactNode {
  const { teeth, last, beside, differing, dentition = 'primary', selected, onSelect } = props;
  const say = useSay();
  const recorded = [teeth, last, beside].flatMap(toothEntries).map(([number]) => number);
  const rows = chartRows(dentition, selected ? [...recorded, selected] : recorded);
  return (
    <figure
      className="tooth-chart"
      aria-label={say(['牙位图', 'Tooth chart'])}
      data-with-last={last ? '' : undefined}
      style={{ '--columns': rows[0]?.length } as object}
    >
      <div className="tooth-sides">
        <span>{say(['儿童右侧', "Child's right"])}</span>
        <span>{say(['儿童左侧', "Child's left"])}</span>
      </div>
      <div className="tooth-arches">
        {rows.map((row) => (
          <div key={Math.min(...row)} className="tooth-arch" data-upper={row.some(isUpper)}>
            {row.map((number) => (
              <Cell
                key={number}
                number={number}
                tooth={teeth?.[number]}
                last={last?.[number]}
                selected={number === selected}
                differs={differing?.includes(number) ?? false}
                onSelect={onSelect}
              />
            ))}
          </div>
        ))}
      </div>
    </figure>
  );
}

/** A lower first molar, which can bear every mark. */
const SAMPLE = 46;

/** What the chart's marks mean: all of them, or just those that `teeth` has. */
export function ToothLegend({ teeth }: { readonly teeth?: Teeth | null }): ReactNode {
  const say = useSay();
  const used = new Set<unknown>(
    toothEntries(teeth).map(([number, tooth]) => toothLook(number, tooth)),
  );
  const shown = Object.entries(LOOKS).filter(([name]) => teeth === undefined || used.has(name));
  return (
    <ul className="tooth-legend" aria-label={say(['图例', 'Legend'])}>
      {shown.map(([name, { word, sample }]) => (
        <li key={name}>
          <ToothFigure number={SAMPLE} tooth={sample} />
          {say(word)}
        </li>
      ))}
      <li>
        <ToothFigure number={SAMPLE} tooth={undefined} />
        {say(['未记录', 'Not charted'])}
      </li>
    </ul>
  );
}
