import { useQuery } from '@tanstack/react-query';
import { useLocation, useNavigate, useParams } from 'ra-core';
import type { ComponentType, ReactElement } from 'react';
import type { Label } from '../../config/label';
import { call } from '../../dataProvider/client';
import { isForParents } from '../../dental/report';
import { useSay } from '../../i18n/say';
import { pathTo } from '../../manifest/paths';
import { PROGRAMME_CALLS, withId, type Case, type Sheet } from '../../protocol/programme';
import { diagnose } from '../../resources/diagnose';
import { RowAbsent } from '../../views/RowAbsent';
import { PageHeader } from '../../widgets/PageHeader';
import { Letters } from './Letters';
import { Notices } from './Notices';
import { NothingToPrint, type PaperProps } from './Paper';
import { PAPERS, type PaperName } from './papers';
import './print.css';
import { PrintBar } from './PrintBar';
import { isRechecked, Rechecks } from './Rechecks';
import { Registers } from './Registers';
import { selectedBy } from './selection';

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
const LIST = pathTo(diagnose, 'list');

function PrintPage({ paper }: { readonly paper: PaperName }): ReactElement {
  const say = useSay();
  const navigate = useNavigate();
  const address = new URLSearchParams(useLocation().search);
  const path = withId(PROGRAMME_CALLS.sheet, Number(useParams<{ modelId: string }>().modelId));
  const {
    data: sheet,
    error,
    refetch,
  } = useQuery({
    queryKey: [path, paper],
    queryFn: ({ signal }) =>
      call<Sheet>('GET', path, { query: { print: true }, signal, quiet: true }),
    gcTime: 0,
  });
  const { Papers, mayBeBlank = false, only } = LAYOUTS[paper];
  const chosen = selectedBy(address, sheet?.cases ?? []);
  const props = sheet && {
    sheet,
    cases: chosen.filter((row) => only?.[0](row, sheet) ?? true),
    blank: address.get('blank') === 'true',
  };
  return (
    <div className="print">
      <header>
        <PageHeader title={sheet?.model.displayName ?? say(PAPERS[paper])} parent={LIST} />
        {props && <PrintBar {...props} paper={paper} mayBeBlank={mayBeBlank} />}
      </header>
      <main>
        {!props && (
          <RowAbsent error={error} onRetry={() => void refetch()} onClose={() => navigate(LIST)} />
        )}
        {props?.cases.length === 0 && (
          <NothingToPrint why={only && chosen.length > 0 ? only[1] : NOBODY} />
        )}
        {props && props.cases.length > 0 && <Papers {...props} />}
      </main>
    </div>
  );
}

export function printPage(paper: PaperName): ComponentType {
  return () => <PrintPage paper={paper} />;
}
