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
import { today, type Label } from '@/config';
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
import { CONSENT_CALLS, type ClassState, type Slip } from '@/features/consent/calls';
import { REPORT_CALLS, type Notice } from '@/features/families/calls';
import { VISIT_CALLS, withId, type Case, type Sheet } from '@/features/visits/calls';
import { caseResource } from '@/resources/case';
import { doctor } from '@/resources/doctor';
import { ParentCodes, TeacherCodes, tokenFor } from './ClassCodes';
import { Letters, Notices } from './Letters';
import { selectCases, type PaperProps } from './Paper';
import { PAPERS, type PaperName } from './papers';
import { PrintBar } from './PrintBar';
import { isRechecked, Rechecks } from './Rechecks';
import { Registers } from './Registers';
import { SignedSlips } from './SignedSlips';
import './print.css';

interface Layout {
  readonly Papers: ComponentType<PaperProps>;
  readonly mayBeBlank?: boolean;
  /** For a paper that some children do not get: who does, and what to say if nobody does. */
  readonly only?: readonly [takes: (row: Case, fetched: Fetched) => boolean, none: Label];
}

const ENDED: Label = [
  '本模型已结束，二维码不再有效。',
  'This model has ended, and its codes with it.',
];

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
      (row, { sheet }) => isRechecked(row, sheet),
      ['这些儿童没有封闭过的牙，无需复查。', 'These children have no sealed teeth to recheck.'],
    ],
  },
  p5: {
    Papers: ParentCodes,
    only: [(row, { classes }) => tokenFor('parent', classes, row) !== null, ENDED],
  },
  p6: {
    Papers: TeacherCodes,
    only: [(row, { classes }) => tokenFor('teacher', classes, row) !== null, ENDED],
  },
  p7: {
    Papers: SignedSlips,
    only: [
      ({ id }, { slips }) => slips.some(({ caseId }) => caseId === id),
      [
        '这些儿童的家长还没有在手机上签名。',
        'No guardian of these children has signed on a phone.',
      ],
    ],
  },
};

const NOBODY: Label = ['名单中没有符合条件的儿童。', 'The roster has no such children.'];
const LIST = pathTo(caseResource, 'list');

type Fetched = Pick<PaperProps, 'sheet' | 'notices' | 'operators' | 'classes' | 'slips'>;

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
  const [sheet, notices, slips] = await Promise.all([
    call<Sheet>('GET', withId(VISIT_CALLS.sheet, modelId), {
      ...options,
      query: { print: true },
    }),
    paper === 'p3' ? call<Notice[]>('POST', withId(REPORT_CALLS.notices, modelId), options) : [],
    paper === 'p7' ? call<Slip[]>('GET', withId(CONSENT_CALLS.slips, modelId), options) : [],
  ]);
  const hasCodes = ['p1', 'p5', 'p6'].includes(paper) && sheet.model.endDate >= today();
  return {
    sheet,
    notices,
    slips,
    operators: paper === 'p4' ? await firstOperators(sheet, signal) : [],
    classes: hasCodes
      ? await call<ClassState[]>('POST', withId(CONSENT_CALLS.classes, modelId), options)
      : [],
  };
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
    cases: chosen.filter((row) => takes(row, fetched)),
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
