import type { ReactElement } from 'react';
import type { Label } from '../../../../config/label';
import { useSay } from '../../../../engine/web/i18n/say';
import { qualified, quotaFigures, written, type Value } from '../figures';
import { sortedBy } from '../report';
import type { Board } from './board';
import { contentsOf } from './contents';
import { Absent, Gauge, Panel, RankedBars } from './parts';
import { Ranking } from './Ranking';
import { Trend } from './Trend';

interface PanelsProps {
  readonly board: Board;
  /** The board is of the last subject, while the next one loads. */
  readonly busy: boolean;
  readonly onRegion: (regionCode: string) => void;
}

function Totals({ totals }: { totals: readonly (readonly [Label, Value])[] }): ReactElement {
  const say = useSay();
  return (
    <dl className="wall-totals">
      {totals.map(([label, value]) => (
        <div key={label[0]}>
          <dt>{say(label)}</dt>
          <dd>{written(value)}</dd>
        </div>
      ))}
    </dl>
  );
}

function Quota({ board: { quotas, facts } }: { readonly board: Board }): ReactElement {
  const say = useSay();
  const [amount, done, rate] = quotaFigures(facts.programme);
  const sum = { quota: quotas.sum };
  const rows = quotas.list.map((quota) => ({ id: quota.id ?? '', name: quota.name ?? '', quota }));
  return (
    <Panel title={['任务进度', 'Quota progress']} className="wall-quota">
      {rows.length === 0 ? (
        <Absent text={['本年度尚未下达任务量', 'No quota has been set for this year']} />
      ) : (
        <>
          <Gauge figure={rate} numbers={sum} />
          <Totals totals={[done, amount].map(({ label, read }) => [label, read(sum)])} />
          <RankedBars
            label={say(rate.label)}
            figure={rate}
            rows={sortedBy(rows, rate.read, true)}
          />
        </>
      )}
    </Panel>
  );
}

export function Panels({ board, busy, onRegion }: PanelsProps): ReactElement {
  const { present, previous } = board;
  const { totals, gauges, rankings, done } = contentsOf(board.facts);
  return (
    <main className="wall-panels" aria-busy={busy}>
      <Totals
        totals={[
          [['执行医院数', 'Hospitals at work'], board.hospitals],
          [['覆盖学校数', 'Schools reached'], board.schools],
          ...totals.map(
            ({ label, qualifier, read }) =>
              [qualified(label, qualifier), read(present.sum)] as const,
          ),
        ]}
      />
      <div className="wall-column">
        {gauges.map(({ label, figures }) => (
          <Panel key={label[0]} title={label} className="wall-gauges">
            {figures.map((figure) => (
              <Gauge
                key={figure.key}
                figure={figure}
                numbers={present.sum}
                lastYear={previous.sum}
              />
            ))}
          </Panel>
        ))}
      </div>
      <div className="wall-column">
        <Ranking board={board} figures={rankings} onRegion={onRegion} />
        <Trend board={board} done={done} />
      </div>
      <Quota board={board} />
    </main>
  );
}
