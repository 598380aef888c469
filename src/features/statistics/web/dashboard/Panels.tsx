import { lazy, Suspense, useState, type ReactElement } from 'react';
import type { Label } from '../../../../config/label';
import { currentDeployment } from '../../../../engine/web/browser/site';
import { useSay } from '../../../../engine/web/i18n/say';
import { Boundary } from '../../../../engine/web/widgets/Boundary';
import { lineName } from '../drill';
import { formatValue, qualified, quotaFigures, targetLabel, type Value } from '../figures';
import { sortedBy } from '../report';
import { boardFigures, type Board } from './board';
import { EmptyNote, Gauge, Panel, RankedBars } from './gauges';
import { Trend } from './Trend';

const RegionMap = lazy(() => import('./RegionMap'));

interface BoardProps {
  readonly board: Board;
  readonly onRegion: (regionCode: string) => void;
}

function Ranking({ board, onRegion }: BoardProps): ReactElement {
  const say = useSay();
  const { places, placeKind, regionCode } = board;
  const { map } = currentDeployment();
  const figures = boardFigures(board.facts).rankings;
  const [chosen, choose] = useState<string>();
  const figure = figures.find(({ key }) => key === chosen) ?? figures[0];
  const caption = figure?.target === undefined ? figure?.qualifier : targetLabel(figure.target);
  const rows = places.map((line) => ({ ...line, name: say(lineName(line, placeKind)) }));
  return (
    <Panel
      title={
        placeKind === 'region' ? ['地区排名', 'Regions ranked'] : ['学校排名', 'Schools ranked']
      }
      className="wall-ranking"
      tools={
        <>
          {caption && <small>{say(caption)}</small>}
          {figures.map(({ key, label }) => (
            <button
              key={key}
              type="button"
              aria-pressed={key === figure?.key}
              onClick={() => choose(key)}
            >
              {say(label)}
            </button>
          ))}
        </>
      }
    >
      {figure && rows.length > 0 ? (
        <>
          {map && (
            <Boundary>
              <Suspense>
                <RegionMap map={map} regionCode={regionCode} figure={figure} rows={rows} />
              </Suspense>
            </Boundary>
          )}
          <RankedBars
            label={say(qualified(figure.label, figure.qualifier))}
            figure={figure}
            rows={sortedBy(rows, figure.read, true)}
            onChoose={placeKind === 'region' ? ({ id }) => onRegion(String(id)) : undefined}
          />
        </>
      ) : (
        <EmptyNote text={['本年度暂无数据', 'No figures for this year yet']} />
      )}
    </Panel>
  );
}

function Totals({ totals }: { totals: readonly (readonly [Label, Value])[] }): ReactElement {
  const say = useSay();
  return (
    <dl className="wall-totals">
      {totals.map(([label, value]) => (
        <div key={label[0]}>
          <dt>{say(label)}</dt>
          <dd>{formatValue(value)}</dd>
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
        <EmptyNote text={['本年度尚未下达任务量', 'No quota has been set for this year']} />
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

/** `busy` while `board` is still the previous subject's and the next is loading. */
export function Panels({ board, busy, onRegion }: BoardProps & { busy: boolean }): ReactElement {
  const { present, previous } = board;
  const { totals, gauges, done } = boardFigures(board.facts);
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
        <Ranking board={board} onRegion={onRegion} />
        <Trend board={board} done={done} />
      </div>
      <Quota board={board} />
    </main>
  );
}
