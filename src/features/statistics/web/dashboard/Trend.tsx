import type { BarSeriesOption, LineSeriesOption } from 'echarts';
import type { ReactElement } from 'react';
import { addMonths, today } from '../../../../config/calendar';
import type { Label } from '../../../../config/label';
import { COUNTS, doneTowardQuota, sumCounts } from '../../../../dental/counts';
import { useSay } from '../../../../engine/web/i18n/say';
import type { Say } from '../../../../engine/web/kinds/renderer';
import { Chart, type ChartBox, type ChartOption } from '../../../../engine/web/widgets/chart/Chart';
import { monthRows, monthsOver, schoolYearEnds } from '../chartOptions';
import { BOTH_ROUNDS, overBothRounds, qualified, roundName } from '../figures';
import type { Line } from '../report';
import type { Board } from './board';
import { COLOURS, EmptyNote, Panel, tooltipLook } from './gauges';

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

export function Trend(props: TrendProps): ReactElement {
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
