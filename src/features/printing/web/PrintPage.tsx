import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import {
  memo,
  useDeferredValue,
  useMemo,
  type ComponentType,
  type ReactElement,
  type ReactNode,
} from 'react';
import { useLocation, useNavigate, useParams } from 'react-admin';
import type { Label } from '@/config';
import { call } from '@/dataProvider/client';
import { listRows } from '@/dataProvider/rows';
import { isErased } from '@/dental/case';
import { isForParents } from '@/dental/report';
import { sittingsIn } from '@/dental/teeth';
import { pathTo } from '@/engine/core/paths';
import type { Option } from '@/engine/core/wire';
import { useSay } from '@/engine/web/i18n/say';
import { PageHeader } from '@/engine/web/widgets/PageHeader';
import { RowAbsent } from '@/engine/web/widgets/Placeholder';
import { REPORT_CALLS, type Notice } from '@/features/families/calls';
import { VISIT_CALLS, withId, type Case, type Sheet } from '@/features/visits/calls';
import { caseResource } from '@/resources/case';
import { doctor } from '@/resources/doctor';
import { Letters, Notices } from './Letters';
import { selectCases, type PaperProps } from './Paper';
import { PAPERS, type PaperName } from './papers';
import { PrintBar } from './PrintBar';
import { isRechecked, Rechecks } from './Rechecks';
import { Registers } from './Registers';
import './print.css';

interface Layout {
  readonly Papers: ComponentType<PaperProps>;
  readonly mayBeBlank?: boolean;
  /** For a paper that some children do not get: who does, and what to say if nobody does. */
  readonly only?: readonly [takes: (row: Case, sheet: Sheet) => boolean, none: Label];
}

const LAYOUTS: Readonly<Record<PaperName, Layout>> = {
  p1: { Papers: Letters },
  p2: { Papers: Registers, mayBeBlank: true },
  p3: {
    Papers: Notices,
    only: [
      isForParents,
      [
        '没有可打印的结果：这些儿童尚未检查，或记录已被驳回。',
        'No result to print: these children are unexamined, or their cases were rejected.',
      ],
    ],
  },
  p4: {
    Papers: Rechecks,
    mayBeBlank: true,
    only: [
      isRechecked,
      ['这些儿童没有封闭过的牙，无需复查。', 'These children have no sealed teeth to recheck.'],
    ],
  },
};

const NOBODY: Label = ['名单中没有符合条件的儿童。', 'The roster has no such children.'];
const LIST = pathTo(caseResource, 'list');

type Fetched = Pick<PaperProps, 'sheet' | 'notices' | 'operators'>;

/** Those whom the user may look up, which leaves out another hospital's. */
async function firstOperators({ lastVisits }: Sheet, signal: AbortSignal): Promise<Option[]> {
  const sittings = Object.values(lastVisits).flatMap((exam) => sittingsIn(exam?.teeth));
  const ids = [...new Set(sittings.flatMap(({ operatorId }) => operatorId ?? []))];
  if (ids.length === 0) {
    return [];
  }
  const { list } = await listRows<Option>(doctor.name, {
    filter: { ids },
    pagination: { page: 1, perPage: ids.length },
    meta: { lookup: true, quiet: true },
    signal,
  });
  return list;
}

async function fetchFor(paper: PaperName, modelId: number, signal: AbortSignal): Promise<Fetched> {
  const options = { signal, quiet: true };
  const [sheet, notices] = await Promise.all([
    call<Sheet>('GET', withId(VISIT_CALLS.sheet, modelId), {
      ...options,
      query: { print: true },
    }),
    paper === 'p3' ? call<Notice[]>('POST', withId(REPORT_CALLS.notices, modelId), options) : [],
  ]);
  return { sheet, notices, operators: paper === 'p4' ? await firstOperators(sheet, signal) : [] };
}

interface Job extends PaperProps {
  readonly paper: PaperName;
  /** Said when there is nothing to print. */
  readonly none: Label;
}

function printJob(paper: PaperName, fetched: Fetched, address: URLSearchParams): Job {
  const [takes, none] = LAYOUTS[paper].only ?? [() => true, NOBODY];
  const blank = address.get('blank') === 'true';
  // Erased children are printed only on a filled register, which must add up to the statistics.
  const isRecord = paper === 'p2' && !blank;
  const chosen = selectCases(address, fetched.sheet.cases).filter(
    (row) => isRecord || !isErased(row),
  );
  return {
    ...fetched,
    paper,
    cases: chosen.filter((row) => takes(row, fetched.sheet)),
    blank,
    none: chosen.length > 0 ? none : NOBODY,
  };
}

const Sheets = memo(function Sheets({ job }: { readonly job: Job }): ReactElement {
  const say = useSay();
  const { Papers } = LAYOUTS[job.paper];
  return job.cases.length > 0 ? (
    <Papers {...job} />
  ) : (
    <p className="print-nothing" role="status">
      {say(job.none)}
    </p>
  );
});

interface PrintFrameProps {
  readonly title: string;
  /** The list that the page leads back to. */
  readonly list: string;
  readonly query: UseQueryResult;
  readonly bar: ReactNode;
  /** The sheets, once there are any. Until then the frame shows how `query` is doing. */
  readonly children: ReactNode;
}

export function PrintFrame({ title, list, query, bar, children }: PrintFrameProps): ReactElement {
  const navigate = useNavigate();
  const retry = (): void => void query.refetch();
  return (
    <div className="print">
      <header>
        <PageHeader title={title} parent={list} />
        {bar}
      </header>
      <main>
        {children ?? (
          <RowAbsent error={query.error} onRetry={retry} onClose={() => navigate(list)} />
        )}
      </main>
    </div>
  );
}

export function PrintPage({ paper }: { readonly paper: PaperName }): ReactElement {
  const say = useSay();
  const { search } = useLocation();
  const modelId = Number(useParams<{ modelId: string }>().modelId);
  const query = useQuery({
    queryKey: ['print', paper, modelId],
    queryFn: ({ signal }) => fetchFor(paper, modelId, signal),
    gcTime: 0,
  });
  const { data } = query;
  const job = useMemo(
    () => data && printJob(paper, data, new URLSearchParams(search)),
    [paper, data, search],
  );
  // A whole school takes seconds to draw, and a class can be picked meanwhile.
  const drawn = useDeferredValue(job);
  const { mayBeBlank = false } = LAYOUTS[paper];
  return (
    <PrintFrame
      title={data?.sheet.model.displayName ?? say(PAPERS[paper])}
      list={LIST}
      query={query}
      bar={job && <PrintBar {...job} mayBeBlank={mayBeBlank} drawn={drawn === job} />}
    >
      {drawn && <Sheets job={drawn} />}
    </PrintFrame>
  );
}
