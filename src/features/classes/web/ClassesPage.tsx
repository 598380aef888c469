// A model's classes: how far each has answered, its codes, and its papers.
import { Alert, Button, Paper } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Link, useNavigate } from 'react-admin';
import { today, type Label } from '@/config';
import { call } from '@/dataProvider/client';
import { classLabel } from '@/dental/child';
import { RowHeading } from '@/engine/web/detail/RowHeading';
import { RowScreen } from '@/engine/web/detail/RowScreen';
import { useSay } from '@/engine/web/i18n/say';
import { useTab } from '@/engine/web/useTab';
import { AwaitedCard } from '@/engine/web/widgets/Part';
import { PlainTable, type Column } from '@/engine/web/widgets/PlainTable';
import { ProgressBar } from '@/engine/web/widgets/ProgressBar';
import { CONSENT_CALLS, type ClassState } from '@/features/consent/calls';
import { classQuery, printPath, type Reader } from '@/features/printing/web';
import { withId, type Model } from '@/features/visits/calls';
import { WORK_PATH } from '@/features/visits/web';
import { model as models } from '@/resources/model';
import { CodeDialog } from './CodeDialog';
import { responsesPath } from './links';

const REFRESH_MS = 30_000;

function Heading({ model }: { readonly model: Model }): ReactElement {
  const say = useSay();
  const navigate = useNavigate();
  const ended = model.endDate < today();
  const print = (paper: string, label: Label): ReactElement => (
    <Button variant="outlined" onClick={() => navigate(printPath(paper, model.id))}>
      {say(label)}
    </Button>
  );
  return (
    <RowHeading
      name={model.displayName}
      hint={`${model.startDate} – ${model.endDate}`}
      buttons={
        <>
          {print('p1', ['打印告家长书', 'Print the letters'])}
          {!ended && print('p5', ['打印家长二维码', "Print the parents' codes"])}
          {!ended && print('p6', ['打印班主任二维码', "Print the teachers' codes"])}
          {print('p7', ['打印已签回执', 'Print the signed slips'])}
        </>
      }
    >
      {ended && (
        <Alert severity="info" sx={{ width: '100%' }}>
          {say([
            '本模型已结束，不再接收回执。需要继续收集的，请先延后模型的结束日期。',
            "This model has ended, and takes no more responses. To go on, move the model's end date.",
          ])}
        </Alert>
      )}
    </RowHeading>
  );
}

function Classes({ model }: { readonly model: Model }): ReactElement {
  const say = useSay();
  const navigate = useNavigate();
  const [shown, show] = useState<{ reader: Reader; row: ClassState }>();
  const path = withId(CONSENT_CALLS.classes, model.id);
  const query = useQuery({
    // Keyed as a list, so that it is read again after any write.
    queryKey: [path, 'getList'],
    queryFn: ({ signal }) =>
      call<ClassState[]>('GET', path, { signal, quiet: true, background: true }),
    enabled: useTab().active,
    refetchInterval: REFRESH_MS,
  });
  if (!query.data) {
    return <AwaitedCard query={query} />;
  }
  const name = ({ schoolType, grade, className }: ClassState): string =>
    say(classLabel(schoolType, grade, className));
  const responses = ({ grade, className }: ClassState, status?: string): string =>
    responsesPath({ modelId: model.id, grade, className, status });
  const waiting = (row: ClassState, status: 'disputed' | 'unmatched'): ReactNode =>
    row[status] > 0 ? <Link to={responses(row, status)}>{row[status]}</Link> : 0;
  const code = (row: ClassState, reader: Reader, label: Label): ReactNode =>
    (model.endDate >= today() || row[`${reader}Token`]) && (
      <Button onClick={() => show({ reader, row })}>{say(label)}</Button>
    );
  const print = (row: ClassState, paper: string, label: Label): ReactElement => (
    <Button onClick={() => navigate(`${printPath(paper, model.id)}?${classQuery(row)}`)}>
      {say(label)}
    </Button>
  );
  const columns: Column<ClassState>[] = [
    { title: ['班级', 'Class'], cell: (row) => <Link to={responses(row)}>{name(row)}</Link> },
    {
      title: ['已回复', 'Answered'],
      cell: ({ answered, total }) => (
        <ProgressBar label={say(['已回复', 'Answered'])} done={answered} total={total}>
          {`${answered} / ${total}`}
        </ProgressBar>
      ),
    },
    { title: ['同意', 'Agree'], align: 'right', cell: ({ given }) => given },
    { title: ['不同意', 'Refuse'], align: 'right', cell: (row) => row.refused - row.disputed },
    { title: ['意见不一致', 'Disputed'], align: 'right', cell: (row) => waiting(row, 'disputed') },
    { title: ['待关联', 'To link'], align: 'right', cell: (row) => waiting(row, 'unmatched') },
    { title: ['已看结果', 'Result opened'], align: 'right', cell: ({ opened }) => opened },
    {
      title: ['二维码', 'Codes'],
      cell: (row) => (
        <>
          {code(row, 'parent', ['家长', 'Parents'])}
          {code(row, 'teacher', ['班主任', 'Teacher'])}
        </>
      ),
    },
    {
      title: ['打印', 'Print'],
      cell: (row) => (
        <>
          {print(row, 'p1', ['告家长书', 'Letters'])}
          {print(row, 'p7', ['已签回执', 'Signed slips'])}
        </>
      ),
    },
  ];
  return (
    <Paper sx={{ p: 1.5 }}>
      {query.data.length > 0 ? (
        <PlainTable label={['班级', 'Classes']} columns={columns} rows={query.data} />
      ) : (
        <Alert severity="info">
          {say([
            '名单还是空的。导入名单后，每个班有自己的二维码。',
            'The roster is empty. Once it is imported, each class has its codes.',
          ])}
        </Alert>
      )}
      {shown && (
        <CodeDialog
          {...shown}
          model={model}
          name={name(shown.row)}
          onClose={() => show(undefined)}
        />
      )}
    </Paper>
  );
}

export default function ClassesPage(): ReactElement {
  return (
    <RowScreen
      resource={models}
      title={['班级与二维码', 'Classes and codes']}
      list={WORK_PATH}
      heading={(model) => <Heading model={model} />}
    >
      {(model) => <Classes model={model} />}
    </RowScreen>
  );
}
