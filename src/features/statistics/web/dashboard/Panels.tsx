import type { BarSeriesOption, LineSeriesOption } from 'echarts';
import { lazy, Suspense, useState, type ReactElement } from 'react';
import { addMonths, today, type Label } from '@/config';
import { COUNTS, doneTowardQuota, sumCounts } from '@/dental/counts';
import { currentDeployment } from '@/engine/web/browser/site';
import { useSay, type Say } from '@/engine/web/i18n/say';
import { Boundary } from '@/engine/web/widgets/Boundary';
import { Chart, type ChartBox, type ChartOption } from '@/engine/web/widgets/chart/Chart';
import { monthRows, monthsOver, schoolYearEnds } from '../chartOptions';
import { lineName } from '../drill';
import {
  BOTH_ROUNDS,
  formatValue,
  overBothRounds,
  qualified,
  quotaFigures,
  roundName,
  targetLabel,
  type Value,
} from '../figures';
import { sortedBy, type Line } from '../report';
import { boardFigures, type Board } from './board';
import { COLOURS, EmptyNote, Gauge, Panel, RankedBars, tooltipLook } from './gauges';

interface TrendProps {
  readonly board: Board;
  readonly done: Label;
}

function monthLabel(month: string): Label {
  const named = (locale: string): string =>
    new Date(month).toLocaleString(locale, { month: 'short', timeZone: 'UTC' });
  return [named('zh'), named('en')];
}

function doneBy(lines: readonly Line[], month: string): number {
  return doneTowardQuota(
    sumCounts(lines.filter(({ id }) => String(id) <= month).map(overBothRounds)),
  );
}

/** Exams as bars, and the work done so far against last year's, over the school year. */
function chartOption({ board, done }: TrendProps, say: Say, { em, width }: ChartBox): ChartOption {
  const { year, present, previous } = board;
  const worked = present.list.map(({ id }) => String(id));
  const months = monthsOver([...schoolYearEnds(year), ...worked]);
  const rows = monthRows(present.list, months);
  const exams = BOTH_ROUNDS.map((round): BarSeriesOption => ({
    type: 'bar',
    name: say(qualified(COUNTS.examined, roundName(round))),
    data: rows.map(({ rounds }) => rounds?.[round]?.examined ?? 0),
    barMaxWidth: 1.3 * em,
    itemStyle: { borderRadius: [em / 4, em / 4, 0, 0] },
  }));
  const line = { type: 'line', yAxisIndex: 1, symbol: 'circle', symbolSize: em / 2 } as const;
  const soFar: LineSeriesOption = {
    ...line,
    name: say(done),
    data: months.map((month) => (month <= today() ? doneBy(present.list, month) : null)),
    lineStyle: { width: em / 5 },
    areaStyle: { opacity: 0.1 },
  };
  const lastYear: LineSeriesOption = {
    ...line,
    name: say(['上年同期', 'A year before']),
    data: months.map((month) => doneBy(previous.list, addMonths(`${month}-01`, -12).slice(0, 7))),
    showSymbol: false,
    lineStyle: { width: em / 9, type: 'dashed' },
  };
  const legendWraps = width < 55 * em;
  const text = { color: COLOURS.soft, fontSize: em };
  const axis = {
    type: 'value',
    minInterval: 1,
    splitNumber: 4,
    axisLabel: text,
    nameGap: em,
    nameTextStyle: text,
  } as const;
  return {
    color: [COLOURS.blue, COLOURS.violet, COLOURS.teal, COLOURS.soft],
    legend: {
      top: 0,
      textStyle: text,
      itemWidth: 1.4 * em,
      itemHeight: 0.7 * em,
      itemGap: 1.4 * em,
    },
    tooltip: { trigger: 'axis', ...tooltipLook(em) },
    grid: {
      top: (legendWraps ? 7 : 3.6) * em,
      left: 0,
      right: 0,
      bottom: em / 3,
      outerBoundsMode: 'same',
    },
    xAxis: {
      type: 'category',
      data: months,
      axisLabel: { ...text, margin: em / 2, formatter: (month) => say(monthLabel(month)) },
      axisLine: { lineStyle: { color: COLOURS.line } },
    },
    yAxis: [
      {
        ...axis,
        name: say(['当月', 'In month']),
        splitLine: { lineStyle: { color: COLOURS.line, type: 'dashed' } },
      },
      { ...axis, name: say(['累计', 'So far']), alignTicks: true, splitLine: { show: false } },
    ],
    series: [...exams, soFar, ...(previous.list.length > 0 ? [lastYear] : [])],
  };
}

function Trend(props: TrendProps): ReactElement {
  const say = useSay();
  const title: Label = ['按月趋势', 'By month'];
  return (
    <Panel title={title} className="wall-trend">
      {props.board.present.list.length > 0 ? (
        <Chart
          label={`${say(title)}: ${say(COUNTS.examined)}, ${say(props.done)}`}
          option={(box) => chartOption(props, say, box)}
        />
      ) : (
        <EmptyNote text={['本年度暂无数据', 'No figures for this year yet']} />
      )}
    </Panel>
  );
}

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
                <RegionMap
                  map={map}
                  regionCode={regionCode}
                  names={board.regionNames}
                  merges={board.merges}
                  figure={figure}
                  rows={rows}
                />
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
      {quotas.sum.quota === 0 ? (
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
