import { lazy, Suspense, useState, type ReactElement } from 'react';
import { currentDeployment } from '../../../../engine/web/browser/site';
import { useSay } from '../../../../engine/web/i18n/say';
import { Boundary } from '../../../../engine/web/widgets/Boundary';
import { nameOf } from '../drill';
import { qualified, targetLabel, type Figure } from '../figures';
import { sortedBy } from '../report';
import type { Board } from './board';
import { Absent, Panel, RankedBars } from './parts';

const RegionMap = lazy(() => import('./RegionMap'));

interface RankingProps {
  readonly board: Board;
  readonly figures: readonly Figure[];
  readonly onRegion: (regionCode: string) => void;
}

export function Ranking({ board, figures, onRegion }: RankingProps): ReactElement {
  const say = useSay();
  const { places, placeKind, regionCode } = board;
  const { map } = currentDeployment();
  const [chosen, choose] = useState<string>();
  const figure = figures.find(({ key }) => key === chosen) ?? figures[0];
  const caption = figure?.target === undefined ? figure?.qualifier : targetLabel(figure.target);
  const rows = places.map((line) => ({ ...line, name: say(nameOf(line, placeKind)) }));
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
        <Absent text={['本年度暂无数据', 'No figures for this year yet']} />
      )}
    </Panel>
  );
}
