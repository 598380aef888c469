// The two kinds of chart on a statistics page.
import type { BarSeriesOption } from 'echarts';
import { addMonths } from '@/config';
import type { Say } from '@/engine/web/i18n/say';
import type { ChartBox, ChartOption } from '@/engine/web/widgets/chart/Chart';
import {
  formatFraction,
  formatValue,
  isRatio,
  magnitude,
  missesTarget,
  qualified,
  targetLabel,
  type Figure,
  type Numbers,
} from './figures';
import type { Line } from './report';

export interface Palette {
  readonly series: readonly string[];
  readonly alarm: string;
  readonly text: string;
  readonly grid: string;
}

interface Plot {
  readonly figures: readonly Figure[];
  readonly rows: readonly (Numbers & { readonly name: string })[];
  readonly palette: Palette;
  readonly say: Say;
}

/** A mistyped year must not stretch the axis over centuries of empty months. */
const MAX_FILLED_MONTHS = 120;

/** Every month from the earliest of those named to the latest. */
export function monthsOver(named: readonly string[]): string[] {
  const months = [...new Set(named)].sort();
  const [first, last = ''] = [months[0], months.at(-1)];
  const filled = Array.from({ length: first ? MAX_FILLED_MONTHS : 0 }, (_, index) =>
    addMonths(`${first}-01`, index).slice(0, 7),
  );
  return filled.includes(last) ? filled.slice(0, filled.indexOf(last) + 1) : months;
}

/** The first and last month of a school year. */
export function schoolYearEnds(year: number): string[] {
  return [`${year}-09`, `${year + 1}-08`];
}

/** Months without work are rows too, so that time runs evenly. */
export function monthRows(lines: readonly Line[], months: readonly string[]): Plot['rows'] {
  return months.map((name) => ({ ...lines.find(({ id }) => id === name), name }));
}

function barSeries(figure: Figure, { rows, palette, say }: Plot): BarSeriesOption {
  const values = rows.map(figure.read);
  return {
    type: 'bar',
    name: say(qualified(figure.label, figure.qualifier)),
    barMaxWidth: 18,
    itemStyle: { borderRadius: 2 },
    data: values.map((value) => ({
      value: magnitude(value),
      label: {
        formatter: `${missesTarget(figure, value) ? '▼' : ''}${formatValue(value)}`,
        color: missesTarget(figure, value) ? palette.alarm : palette.text,
      },
    })),
    tooltip: {
      valueFormatter(_, index) {
        const value = values[index] ?? null;
        return isRatio(value)
          ? `${formatValue(value)}  (${formatFraction(value)})`
          : formatValue(value);
      },
    },
  };
}

function sharedOptions({ figures, palette }: Plot): ChartOption {
  const legend = figures.length > 1;
  return {
    color: [...palette.series],
    legend: { show: legend, bottom: 0, itemWidth: 12, itemHeight: 12 },
    tooltip: { trigger: 'axis', axisPointer: { type: 'shadow' } },
    grid: { top: 24, left: 4, right: 12, bottom: legend ? 32 : 4, outerBoundsMode: 'same' },
  };
}

/** A bar for each row, against the target's line. */
export function comparisonOption(plot: Plot, { width }: ChartBox): ChartOption {
  const { figures, rows, palette, say } = plot;
  const percent = figures.some(({ formula }) => formula !== undefined);
  const frame = sharedOptions(plot);
  return {
    ...frame,
    grid: { ...frame.grid, right: 64 },
    xAxis: {
      type: 'value',
      minInterval: 1,
      max: percent ? ({ max }) => Math.max(Math.ceil(max / 20) * 20 || 0, 100) : undefined,
      axisLabel: { formatter: percent ? '{value}%' : undefined, hideOverlap: true },
      splitLine: { lineStyle: { color: palette.grid } },
    },
    yAxis: {
      type: 'category',
      inverse: true,
      data: rows.map(({ name }) => name),
      axisLine: { lineStyle: { color: palette.grid } },
      axisLabel: { interval: 0, width: width / 3, overflow: 'truncate', color: palette.text },
    },
    series: figures.map((figure, index) => ({
      ...barSeries(figure, plot),
      label: { show: true, position: 'right', backgroundColor: '#fff', padding: [1, 2] },
      markLine:
        figure.target === undefined || index > 0
          ? undefined
          : {
              silent: true,
              symbol: 'none',
              z: 1,
              data: [{ xAxis: figure.target }],
              lineStyle: { color: palette.alarm, type: 'dashed' },
              label: {
                formatter: say(targetLabel(figure.target)),
                position: 'start',
                color: palette.alarm,
              },
            },
    })),
  };
}

export function trendOption(plot: Plot): ChartOption {
  const { figures, rows, palette } = plot;
  return {
    ...sharedOptions(plot),
    xAxis: {
      type: 'category',
      data: rows.map(({ name }) => name),
      axisLine: { lineStyle: { color: palette.grid } },
      axisLabel: { color: palette.text },
    },
    yAxis: { type: 'value', minInterval: 1, splitLine: { lineStyle: { color: palette.grid } } },
    series: figures.map((figure) => ({ ...barSeries(figure, plot), barMaxWidth: 28 })),
  };
}
