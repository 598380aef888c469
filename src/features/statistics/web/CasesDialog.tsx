import { Dialog, DialogContent, Tab, Tabs, Typography } from '@mui/material';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-admin';
import { useSession } from '@/authProvider/session';
import { DEFAULT_PAGE_SIZE, type Label } from '@/config';
import { classLabel } from '@/dental/child';
import { COUNTS, type CountName } from '@/dental/counts';
import { pathTo } from '@/engine/core/paths';
import { useSay } from '@/engine/web/i18n/say';
import { generatedColumns } from '@/engine/web/list/columns';
import type { OverlayProps } from '@/engine/web/widgets/Boundary';
import { OverlayTitle } from '@/engine/web/widgets/dialogs';
import { Pager } from '@/engine/web/widgets/Pagination';
import { Awaited } from '@/engine/web/widgets/Placeholder';
import { PlainTable, type Column } from '@/engine/web/widgets/PlainTable';
import { caseResource } from '@/resources/case';
import type { CasesQuery, CountedCase } from '../calls';
import type { Filter } from './address';
import { formatValue, roundName } from './figures';
import { readCases } from './queries';

export interface ClickedCount {
  readonly title: Label;
  readonly filter: Filter;
  readonly count: CountName;
  /** The rounds that the count is summed over. Each gets a tab. */
  readonly rounds: readonly number[];
}

const FIELDS = ['schoolId', 'examDate', 'examinerId', 'operatorId', 'status', 'verify'];

function CaseTable({ cases, count }: { cases: CountedCase[]; count: CountName }): ReactElement {
  const say = useSay();
  const all = generatedColumns(caseResource, useSession().viewer);
  const columns: Column<CountedCase>[] = [
    {
      title: caseResource.fields.name.label,
      cell: ({ id, name }) => <Link to={pathTo(caseResource, 'show', id)}>{name}</Link>,
    },
    { title: COUNTS[count], align: 'right', cell: (row) => row.counted },
    {
      title: caseResource.fields.className.label,
      cell: (row) => say(classLabel(row.schoolType, row.grade, row.className)),
    },
    ...FIELDS.flatMap((field) => all.filter(({ name }) => name === field)).map(
      ({ label, display }) => ({ title: label, cell: (row: CountedCase) => display?.(row) }),
    ),
  ];
  return <PlainTable label={caseResource.menu.label} columns={columns} rows={cases} />;
}

function Cases({ query }: { readonly query: CasesQuery }): ReactElement {
  const say = useSay();
  const [paging, setPaging] = useState({ page: 1, perPage: DEFAULT_PAGE_SIZE });
  const cases = useQuery({
    queryKey: ['countedCases', 'getList', query, paging],
    queryFn: ({ signal }) => readCases({ ...query, ...paging }, signal),
    placeholderData: keepPreviousData,
  });
  const { data, error } = cases;
  if (error || !data) {
    return <Awaited query={cases} />;
  }
  const [zh, en] = COUNTS[query.count];
  const [sum, total] = [data.sum, data.total].map(formatValue);
  return (
    <>
      <Typography role="status" sx={{ mb: 1.5 }}>
        {say([`${zh} ${sum}，来自 ${total} 个个案`, `${en}: ${sum}. Cases: ${total}.`])}
        {data.elsewhere > 0 &&
          say([
            `；另有 ${data.elsewhere} 名儿童已转学到您的权限范围之外，仍计入此数`,
            ` It also counts children who have been transferred out of your scope: ${data.elsewhere}.`,
          ])}
      </Typography>
      {data.total > 0 && (
        <>
          <CaseTable cases={data.list} count={query.count} />
          <Pager
            {...paging}
            total={data.total}
            setPage={(page) => setPaging({ ...paging, page })}
            setPerPage={(perPage) => setPaging({ page: 1, perPage })}
          />
        </>
      )}
    </>
  );
}

/** The cases behind a count, each with its contribution to the count. */
export function CasesDialog(props: ClickedCount & OverlayProps): ReactElement {
  const say = useSay();
  const { title, filter, count, rounds, onClose } = props;
  const [yearType, setYearType] = useState(rounds[0] ?? 0);
  return (
    <Dialog open fullWidth maxWidth="lg" onClose={onClose}>
      <OverlayTitle label={title} onClose={onClose} />
      {rounds.length > 1 && (
        <Tabs value={yearType} onChange={(_, round: number) => setYearType(round)} sx={{ px: 3 }}>
          {rounds.map((round) => (
            <Tab key={round} value={round} label={say(roundName(round))} />
          ))}
        </Tabs>
      )}
      <DialogContent>
        <Cases key={yearType} query={{ ...filter, yearType, count }} />
      </DialogContent>
    </Dialog>
  );
}
