import type { ReactNode } from 'react';
import { toothEntries, type Teeth } from '../../../../dental/teeth';
import { useSay } from '../../../../engine/web/i18n/say';
import { lookOf, LOOKS } from './looks';
import { ToothFigure } from './ToothFigure';
import './teeth.css';

/** A lower first molar, which can bear every mark. */
const SAMPLE = 46;

/** What the chart's marks mean: all of them, or just those that `teeth` has. */
export function ToothLegend({ teeth }: { readonly teeth?: Teeth | null }): ReactNode {
  const say = useSay();
  const used = new Set<unknown>(
    toothEntries(teeth).map(([number, tooth]) => lookOf(number, tooth)),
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
