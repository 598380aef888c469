import QueryStats from '@mui/icons-material/QueryStats';
import Refresh from '@mui/icons-material/Refresh';
import { Box, Button, Paper, ToggleButton, ToggleButtonGroup, Typography } from '@mui/material';
import { keepPreviousData, useQuery, useQueryClient } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { LinkBase, useNavigate } from 'react-admin';
import { joinedBy, verbatim, type Label } from '@/config';
import { ExportButton } from '@/engine/web/export/ExportButton';
import { useSay } from '@/engine/web/i18n/say';
import { ToneChip } from '@/engine/web/widgets/marks';
import { Pager } from '@/engine/web/widgets/Pagination';
import { LoadFailure, LoadingLines, Placeholder } from '@/engine/web/widgets/Placeholder';
import { ToolButton } from '@/engine/web/widgets/ToolButton';
import { addressAfter, ALL_YEARS, selectionFilter, type Request, type Selection } from './address';
import { CasesDialog, type ClickedCount } from './CasesDialog';
import { ComparisonChart, TrendChart } from './Charts';
import { lineFilter, lineName } from './drill';
import { DrillPath } from './DrillPath';
import { isRatio, missesTarget, qualified, targetLabel, type Figure } from './figures';
import { FigureTable } from './FigureTable';
import { FigureValue } from './FigureValue';
import { formulaLines } from './layouts';
import { readReport, type Line, type Shown } from './report';
import type { RowKind } from './views';
import { GROUPING_LABELS, REVIEW_NOTES, TOTAL } from './wording';

interface HeadlinesProps extends Shown {
  readonly onCases: (figure: Figure) => void;
}

function Headlines({ report, onCases }: HeadlinesProps): ReactElement {
  const say = useSay();
  const figures = report.layout.headlines;
  return (
    <Box
      component="ul"
      aria-label={say(['主要指标', 'Headline figures'])}
      sx={{
        display: 'grid',
        gridTemplateColumns: {
          xs: 'repeat(2, minmax(0, 1fr))',
          sm: 'repeat(3, minmax(0, 1fr))',
          lg: `repeat(${figures.length}, minmax(0, 1fr))`,
        },
        gap: 1.5,
        m: 0,
        p: 0,
        listStyle: 'none',
      }}
    >
      {figures.map((figure) => {
        const { key, label, qualifier, target } = figure;
        const value = figure.read(report.sum);
        const met = isRatio(value) && value.denominator > 0 ? 'success' : 'neutral';
        return (
          <Paper component="li" key={key} sx={{ px: 2, py: 1.5 }}>
            <Typography color="textSecondary">{say(label)}</Typography>
            <Box sx={{ typography: 'h4', fontVariantNumeric: 'tabular-nums', mb: 0.5 }}>
              <FigureValue figure={figure} value={value} onCases={() => onCases(figure)} />
            </Box>
            {target !== undefined && (
              <ToneChip tone={missesTarget(figure, value) ? 'error' : met}>
                {say(targetLabel(target))}
              </ToneChip>
            )}
            {qualifier && (
              <Typography variant="caption" color="textSecondary">
                {say(qualifier)}
              </Typography>
            )}
          </Paper>
        );
      })}
    </Box>
  );
}

const LEGEND: Label = [
  '比率下方是分子和分母，▼ 表示未达标，— 表示分母为零。',
  'Under each rate are its numerator and denominator. ▼ is below target, and — has a denominator of zero.',
];

/** How the figures are made. */
function Notes({ request, report: { layout } }: Shown): ReactElement {
  const say = useSay();
  const formulas = formulaLines(layout);
  const notes = [
    REVIEW_NOTES[request.selection.approvedOnly ? 'approved' : 'all'],
    ...layout.notes,
    ...(formulas.length > 0 ? [LEGEND] : []),
  ];
  const list = (labels: readonly Label[]): ReactElement => (
    <Box component="ul" sx={{ flex: '1 1 360px', m: 0, pl: 2.5, '&:empty': { display: 'none' } }}>
      {labels.map((label) => (
        <li key={label[0]}>{say(label)}</li>
      ))}
    </Box>
  );
  return (
    <Paper sx={{ p: { xs: 1.5, sm: 2 } }}>
      <Typography variant="subtitle1" component="h2" gutterBottom>
        {say(['统计口径', 'How the figures are made'])}
      </Typography>
      <Box
        sx={{
          display: 'flex',
          flexWrap: 'wrap',
          columnGap: 3,
          color: 'text.secondary',
          lineHeight: 1.8,
        }}
      >
        {list(formulas)}
        {list(notes)}
      </Box>
    </Paper>
  );
}

function clickedCount(selection: Selection, figure: Figure, line?: Line): ClickedCount | undefined {
  const row = line ? lineName(line, selection.by) : TOTAL;
  const label = qualified(figure.label, figure.qualifier);
  return (
    figure.cases && {
      ...figure.cases,
      title: joinedBy(verbatim(' · '), [row, label]),
      filter: { ...selectionFilter(selection), ...(line && lineFilter(line, selection.by)) },
    }
  );
}

function Toolbar(request: Request): ReactElement {
  const { view, selection } = request;
  const say = useSay();
  const navigate = useNavigate();
  const queries = useQueryClient();
  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1, pb: 1.5 }}>
      <Box sx={{ mr: 'auto' }}>
        <DrillPath {...request} />
      </Box>
      {view.by.length > 1 && (
        <ToggleButtonGroup
          exclusive
          color="primary"
          size="small"
          aria-label={say(['统计方式', 'Grouping'])}
          value={selection.by}
          onChange={(_, by: RowKind | null) => by && navigate(addressAfter(request, { by }))}
        >
          {view.by.map((kind) => (
            <ToggleButton
              key={kind}
              value={kind}
              sx={{ px: 1.5, py: 0.5, color: 'text.secondary' }}
            >
              {say(GROUPING_LABELS[kind])}
            </ToggleButton>
          ))}
        </ToggleButtonGroup>
      )}
      <ExportButton prepare={async () => (await import('./workbook')).exportTask(request)} />
      <ToolButton label={['刷新', 'Refresh']} onClick={() => void queries.invalidateQueries()}>
        <Refresh fontSize="small" />
      </ToolButton>
    </Box>
  );
}

function NoData(request: Request): ReactElement {
  const say = useSay();
  return (
    <Placeholder
      icon={QueryStats}
      title={say(['暂无统计数据', 'No figures yet'])}
      detail={say([
        '所选条件下还没有个案。导入名单或录入检查后，这里立即更新。',
        'No case matches these filters. Figures appear as soon as a roster is imported or an exam is saved.',
      ])}
    >
      {request.selection.year !== ALL_YEARS && (
        <Button
          variant="outlined"
          component={LinkBase}
          to={addressAfter(request, { year: ALL_YEARS })}
        >
          {say(['查看全部年度', 'Show all years'])}
        </Button>
      )}
    </Placeholder>
  );
}

/** Everything under the filters: headlines, table, charts and notes. */
export function Results(request: Request): ReactElement {
  const navigate = useNavigate();
  const [clicked, setClicked] = useState<ClickedCount>();
  const { data, error, isPlaceholderData, refetch } = useQuery({
    // A tab refetches its `getList` queries after any write.
    queryKey: ['statistics', 'getList', request.selection],
    // The previous report stays on screen while the next loads, so each is kept with its request.
    queryFn: async ({ signal }) => ({ request, report: await readReport(request, signal) }),
    placeholderData: keepPreviousData,
  });
  const shown = !error && data && data.report.total > 0 ? data : undefined;
  const go = (change: Partial<Selection>): void => navigate(addressAfter(request, change));
  const showCases = (figure: Figure, line?: Line): void =>
    setClicked(shown && clickedCount(shown.request.selection, figure, line));
  return (
    <Box
      aria-busy={isPlaceholderData}
      sx={{
        display: 'grid',
        gridTemplateColumns: 'minmax(0, 1fr)',
        gap: 1.5,
        '&[aria-busy=true]': { opacity: 0.6, transition: 'opacity 0s 0.2s' },
      }}
    >
      {shown && <Headlines {...shown} onCases={showCases} />}
      <Paper sx={{ p: { xs: 1.5, sm: 2 } }}>
        <Toolbar {...request} />
        {error && <LoadFailure error={error} onRetry={() => void refetch()} />}
        {!error &&
          !shown &&
          (data && !isPlaceholderData ? <NoData {...request} /> : <LoadingLines />)}
        {shown && (
          <>
            <FigureTable {...shown} onOrder={(order) => go({ order })} onCases={showCases} />
            <Pager
              page={request.selection.page}
              perPage={request.selection.perPage}
              total={shown.report.total}
              setPage={(page) => go({ page })}
              setPerPage={(perPage) => go({ perPage })}
            />
          </>
        )}
      </Paper>
      {shown && (
        <>
          <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1.5 }}>
            <ComparisonChart {...shown} />
            <TrendChart {...shown} />
          </Box>
          <Notes {...shown} />
        </>
      )}
      {clicked && <CasesDialog {...clicked} onClose={() => setClicked(undefined)} />}
    </Box>
  );
}
