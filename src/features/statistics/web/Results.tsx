import QueryStats from '@mui/icons-material/QueryStats';
import Refresh from '@mui/icons-material/Refresh';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Paper from '@mui/material/Paper';
import ToggleButton from '@mui/material/ToggleButton';
import ToggleButtonGroup from '@mui/material/ToggleButtonGroup';
import { keepPreviousData, useQuery, useQueryClient } from '@tanstack/react-query';
import { LinkBase, useNavigate } from 'ra-core';
import { useState, type ReactElement } from 'react';
import { ExportTrigger } from '../../../engine/web/export/ExportTrigger';
import { useSay } from '../../../engine/web/i18n/say';
import { LoadFailure } from '../../../engine/web/LoadFailure';
import { Pager } from '../../../engine/web/widgets/Pagination';
import { LoadingLines, Placeholder } from '../../../engine/web/widgets/Placeholder';
import { ToolButton } from '../../../engine/web/widgets/ToolButton';
import { ALL_YEARS, filterOf, type Selection } from './address';
import { CasesDialog, type Asked } from './CasesDialog';
import { Charts } from './Charts';
import { filterOfLine, nameOf } from './drill';
import { qualified, type Figure } from './figures';
import { FigureTable } from './FigureTable';
import { Headlines } from './Headlines';
import { Notes } from './Notes';
import { readReport, type Line, type Request } from './report';
import { Trail } from './Trail';
import type { RowKind } from './views';
import { GROUPING_LABELS, TOTAL } from './wording';

interface ResultsProps {
  readonly request: Request;
  readonly addressAfter: (change: Partial<Selection>) => string;
}

function casesAsked(selection: Selection, figure: Figure, line?: Line): Asked | undefined {
  const row = line ? nameOf(line, selection.by) : TOTAL;
  const label = qualified(figure.label, figure.qualifier);
  return (
    figure.cases && {
      ...figure.cases,
      title: [`${row[0]} · ${label[0]}`, `${row[1]} · ${label[1]}`],
      filter: { ...filterOf(selection), ...(line && filterOfLine(line, selection.by)) },
    }
  );
}

function Toolbar({ request, addressAfter }: ResultsProps): ReactElement {
  const { view, selection } = request;
  const say = useSay();
  const navigate = useNavigate();
  const queries = useQueryClient();
  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1, pb: 1.5 }}>
      <Box sx={{ mr: 'auto' }}>
        <Trail view={view} selection={selection} addressAfter={addressAfter} />
      </Box>
      {view.by.length > 1 && (
        <ToggleButtonGroup
          exclusive
          color="primary"
          size="small"
          aria-label={say(['统计方式', 'Grouping'])}
          value={selection.by}
          onChange={(_, by: RowKind | null) => by && navigate(addressAfter({ by }))}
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
      <ExportTrigger prepare={async () => (await import('./workbook')).exportTask(request)} />
      <ToolButton label={['刷新', 'Refresh']} onClick={() => void queries.invalidateQueries()}>
        <Refresh fontSize="small" />
      </ToolButton>
    </Box>
  );
}

function NoData({ request, addressAfter }: ResultsProps): ReactElement {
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
        <Button variant="outlined" component={LinkBase} to={addressAfter({ year: ALL_YEARS })}>
          {say(['查看全部年度', 'Show all years'])}
        </Button>
      )}
    </Placeholder>
  );
}

/** All that stands below the filters. */
export function Results(props: ResultsProps): ReactElement {
  const { request, addressAfter } = props;
  const navigate = useNavigate();
  const [asked, setAsked] = useState<Asked>();
  const { data, error, isPlaceholderData, refetch } = useQuery({
    // A tab refetches its `getList` queries after any write.
    queryKey: ['statistics', 'getList', request.selection],
    // The last figures stay while the next load, and must keep the filters that they came from.
    queryFn: async ({ signal }) => ({ request, report: await readReport(request, signal) }),
    placeholderData: keepPreviousData,
  });
  const shown = !error && data && data.report.total > 0 ? data : undefined;
  const go = (change: Partial<Selection>): void => navigate(addressAfter(change));
  const showCases = (figure: Figure, line?: Line): void =>
    setAsked(shown && casesAsked(shown.request.selection, figure, line));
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
      {shown && (
        <Headlines
          figures={shown.report.layout.headlines}
          sum={shown.report.sum}
          onCases={showCases}
        />
      )}
      <Paper sx={{ p: { xs: 1.5, sm: 2 } }}>
        <Toolbar {...props} />
        {error && <LoadFailure error={error} onRetry={() => void refetch()} />}
        {!error &&
          !shown &&
          (data && !isPlaceholderData ? <NoData {...props} /> : <LoadingLines />)}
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
          <Charts {...shown} />
          <Notes layout={shown.report.layout} approvedOnly={shown.request.selection.approvedOnly} />
        </>
      )}
      {asked && <CasesDialog asked={asked} onClose={() => setAsked(undefined)} />}
    </Box>
  );
}
