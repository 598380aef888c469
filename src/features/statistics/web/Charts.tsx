import { Box, MenuItem, Paper, Select, Typography, useTheme } from '@mui/material';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement, type ReactNode } from 'react';
import { joinWithCommas } from '@/config';
import { useSay } from '@/engine/web/i18n/say';
import { Chart } from '@/engine/web/widgets/chart/Chart';
import { Awaited } from '@/engine/web/widgets/Placeholder';
import { selectionFilter } from './address';
import {
  comparisonOption,
  monthRows,
  monthsOver,
  schoolYearEnds,
  trendOption,
  type Palette,
} from './chartOptions';
import { lineName } from './drill';
import { readRounds, type Shown } from './report';

interface CardProps {
  readonly title: string;
  readonly tool?: ReactNode;
  readonly height: number;
  readonly children: ReactNode;
}

const HEIGHT = { least: 260, stretched: 400, axes: 80, bar: 26 };

function usePalette(): Palette {
  const { primary, error, text, divider } = useTheme().palette;
  return {
    series: [primary.light, '#f2a93b'],
    alarm: error.main,
    text: text.secondary,
    grid: divider,
  };
}

function Card({ title, tool, height, children }: CardProps): ReactElement {
  return (
    <Paper
      sx={{
        flex: '1 1 420px',
        minWidth: 0,
        display: 'grid',
        gridTemplate: 'auto 1fr / minmax(0, 1fr)',
        maxHeight: Math.max(height, HEIGHT.stretched) + HEIGHT.axes,
        p: { xs: 1.5, sm: 2 },
      }}
    >
      <Box sx={{ display: 'flex', alignItems: 'center', gap: 2, minHeight: 36 }}>
        <Typography variant="subtitle1" component="h2" sx={{ flex: '1 0 auto' }}>
          {title}
        </Typography>
        {tool}
      </Box>
      <Box sx={{ minHeight: height, typography: 'caption' }}>{children}</Box>
    </Paper>
  );
}

export function ComparisonChart({ request, report }: Shown): ReactNode {
  const say = useSay();
  const palette = usePalette();
  const [chosen, choose] = useState<string>();
  const { charts } = report.layout;
  const chart = charts.find(({ label }) => label[0] === chosen) ?? charts[0];
  if (!chart) {
    return null;
  }
  const { figures, label } = chart;
  const rows = report.list.map((line) => ({
    ...line,
    name: say(lineName(line, request.selection.by)),
  }));
  const title = say(['本页对比', 'This page compared']);
  return (
    <Card
      title={title}
      height={Math.max(HEIGHT.least, HEIGHT.axes + HEIGHT.bar * rows.length * figures.length)}
      tool={
        <Select
          value={label[0]}
          onChange={({ target }) => choose(target.value)}
          inputProps={{ 'aria-label': say(['图表指标', 'Figure to chart']) }}
          sx={{ minWidth: 0 }}
        >
          {charts.map((each) => (
            <MenuItem key={each.label[0]} value={each.label[0]}>
              {say(each.label)}
            </MenuItem>
          ))}
        </Select>
      }
    >
      <Chart
        label={`${title}: ${say(label)}`}
        option={(box) => comparisonOption({ figures, rows, palette, say }, box)}
      />
    </Card>
  );
}

export function TrendChart({ request, report }: Shown): ReactElement {
  const say = useSay();
  const palette = usePalette();
  const filter = selectionFilter(request.selection);
  const months = useQuery({
    queryKey: ['statistics', 'getList', 'months', filter],
    queryFn: ({ signal }) => readRounds({ ...filter, by: 'month' }, signal),
    placeholderData: keepPreviousData,
  });
  const figures = report.layout.trend;
  const lines = months.data?.list ?? [];
  const { year, dateFrom, dateTo } = filter;
  const wholeYear = year === undefined || dateFrom || dateTo ? [] : schoolYearEnds(year);
  const rows = monthRows(lines, monthsOver([...wholeYear, ...lines.map(({ id }) => String(id))]));
  const title = say(['按月趋势', 'By month']);
  return (
    <Card title={title} height={HEIGHT.least}>
      {months.error || !months.data ? (
        <Awaited query={months} />
      ) : (
        <Chart
          label={`${title}: ${say(joinWithCommas(figures.map(({ label }) => label)))}`}
          option={() => trendOption({ figures, rows, palette, say })}
        />
      )}
    </Card>
  );
}
