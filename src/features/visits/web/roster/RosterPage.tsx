import GroupsOutlined from '@mui/icons-material/GroupsOutlined';
import { Button, Paper, Typography } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useGetOne, useNavigate, useParams } from 'react-admin';
import { formatTime, type Label } from '@/config';
import { callOnce } from '@/dataProvider/callOnce';
import { call } from '@/dataProvider/client';
import { announceWrite } from '@/dataProvider/rows';
import { isId } from '@/engine/core/parse';
import type { Row } from '@/engine/core/resource';
import { useProgress } from '@/engine/web/api/useProgress';
import { confirm } from '@/engine/web/feedback';
import { useSay } from '@/engine/web/i18n/say';
import { ImportSteps } from '@/engine/web/import/ImportSteps';
import { PagedTable } from '@/engine/web/import/PagedTable';
import { countOutcomes } from '@/engine/web/import/preview';
import { useTab, useUnsavedWork } from '@/engine/web/useTab';
import { ToneChip } from '@/engine/web/widgets/marks';
import { PageFooter } from '@/engine/web/widgets/PageFooter';
import { ClosePageButton, PageHeader } from '@/engine/web/widgets/PageHeader';
import {
  Awaited,
  Notice,
  Placeholder,
  RowAbsent,
  RowNotFound,
} from '@/engine/web/widgets/Placeholder';
import WorkProgress from '@/engine/web/widgets/WorkProgress';
import { caseResource } from '@/resources/case';
import { model as models } from '@/resources/model';
import { VISIT_CALLS, withId, type RosterImport, type UndoResult } from '../../calls';
import { casesPath, examSheetPath, takesRoster } from '../models/links';
import { isChanged } from './Children';
import { Preview, Receipt } from './Preview';
import { useRosterSteps } from './useRosterSteps';

interface ImportsProps {
  readonly modelId: number;
  readonly onUndone: () => void;
}

function undoQuestion({ fileName }: RosterImport): Label {
  return [
    `撤销“${fileName}”的导入吗？新增的儿童将连同其知情同意记录一起移除，转入的儿童回到原模型，变更过的资料恢复原样；已检查的儿童、家长的拒绝和补填的身份证号保留。`,
    `Undo the import of “${fileName}”? The children it added are removed, with their consent records, those it moved go back, and the details it changed are restored. Examined children, refusals and ID numbers that it filled in stay.`,
  ];
}

function undoneMessage({ removed, movedBack, kept }: UndoResult, { changed }: RosterImport): Label {
  const [zh, en] = changed
    ? ['未检查儿童的资料已恢复原样。', ' Unexamined children have their earlier details again.']
    : ['', ''];
  return [
    `已撤销导入：移除 ${removed} 人，转回 ${movedBack} 人，保留 ${kept} 人。${zh}`,
    `Import undone: ${removed} removed, ${movedBack} moved back, ${kept} kept.${en}`,
  ];
}

/** A model's earlier imports, each of which can be undone. */
function Imports({ modelId, onUndone }: ImportsProps): ReactElement {
  const say = useSay();
  const imports = useQuery({
    // With `getList` in its key, it is fetched again after any write.
    queryKey: ['rosterImport', 'getList', modelId],
    queryFn: ({ signal }) =>
      call<RosterImport[]>('GET', withId(VISIT_CALLS.rosterImports, modelId), { signal }),
  });
  const [progress, follow] = useProgress();
  const undo = useMutation({
    mutationFn({ id }: RosterImport) {
      const path = withId(VISIT_CALLS.undoImport, modelId).replace(':importId', String(id));
      return follow((onProgress) => callOnce<UndoResult>('POST', path, { body: {}, onProgress }));
    },
    onSuccess: onUndone,
    onSettled: () => announceWrite(caseResource.name),
  });
  const ask = async (entry: RosterImport): Promise<void> => {
    const message = say(undoQuestion(entry));
    if (await confirm({ message, ok: say(['撤销导入', 'Undo import']), danger: true })) {
      undo.mutate(entry);
    }
  };
  const action = (entry: RosterImport): ReactElement =>
    entry.undone ? (
      <ToneChip tone="neutral">{say(['已撤销', 'Undone'])}</ToneChip>
    ) : (
      <Button size="small" color="error" disabled={undo.isPending} onClick={() => void ask(entry)}>
        {say(['撤销', 'Undo'])}
      </Button>
    );
  if (imports.error) {
    return <Awaited query={imports} />;
  }
  return (
    <PagedTable
      title={['导入记录', 'Earlier imports']}
      items={imports.data ?? []}
      columns={[
        [['文件', 'File'], ({ fileName }) => fileName],
        [['新增', 'Added'], ({ added }) => added],
        [['转入', 'Moved here'], ({ moved }) => moved],
        [['资料变更', 'Changed'], ({ changed }) => changed],
        [['导入人', 'By'], ({ createdBy }) => createdBy],
        [['时间', 'Time'], ({ createdAt }) => formatTime(createdAt)],
        [['操作', 'Actions'], action],
      ]}
    >
      <WorkProgress progress={progress} />
      {undo.data && (
        <Notice severity={undo.data.kept > 0 ? 'warning' : 'success'} onClose={() => undo.reset()}>
          {say(undoneMessage(undo.data, undo.variables))}
        </Notice>
      )}
    </PagedTable>
  );
}

function RosterSteps({ model }: { readonly model: Row }): ReactElement {
  const say = useSay();
  const navigate = useNavigate();
  const { close } = useTab();
  const steps = useRosterSteps(model.id);
  const { pending, imported, busy, answers, behind } = steps;
  const children = pending?.result.children ?? [];
  useUnsavedWork(
    countOutcomes(children, 'added', 'moved') > 0 || children.some(isChanged) || answers.size > 0,
  );
  return (
    <>
      <ImportSteps
        steps={steps}
        label={['名单文件', 'Roster file']}
        template={{ path: withId(VISIT_CALLS.rosterTemplate, model.id) }}
        heading={<Typography variant="h2">{model.displayName}</Typography>}
      >
        {pending && (
          <Preview
            {...pending}
            {...{ busy, answers }}
            onChange={steps.revise}
            onAnswer={steps.answer}
          />
        )}
        {imported && <Receipt result={imported} />}
        <Imports modelId={model.id} onUndone={() => (pending ? steps.revise({}) : steps.clear())} />
      </ImportSteps>
      <PageFooter
        onCancel={() => close()}
        confirm={
          pending && {
            label: behind ? ['更新预览', 'Update the preview'] : ['确认导入', 'Import'],
            busy,
            disabled: children.length === 0 && !behind,
            onClick: behind ? () => steps.revise({}) : steps.commit,
          }
        }
      >
        <WorkProgress progress={steps.progress} />
        {!pending && (
          <>
            <Button variant="outlined" onClick={() => navigate(casesPath(model.id))}>
              {say(['个案', 'Cases'])}
            </Button>
            <Button variant="outlined" onClick={() => navigate(examSheetPath(model.id))}>
              {say(['录入检查', 'Examine'])}
            </Button>
          </>
        )}
      </PageFooter>
    </>
  );
}

function ModelRoster({ id, onClose }: { id: number; onClose: () => void }): ReactElement {
  const say = useSay();
  const { data, error, refetch } = useGetOne<Row>(models.name, { id, meta: { quiet: true } });
  if (!data) {
    return <RowAbsent error={error} onRetry={() => void refetch()} onClose={onClose} />;
  }
  return takesRoster(data) ? (
    <RosterSteps model={data} />
  ) : (
    <Placeholder
      icon={GroupsOutlined}
      title={say(['无需导入名单', 'No roster is needed'])}
      detail={say([
        '窝沟封闭复查只包含初诊时封闭过的儿童。',
        'A sealant revisit takes only children sealed at the first visit.',
      ])}
    />
  );
}

export default function RosterPage(): ReactElement {
  const say = useSay();
  const tab = useTab();
  const id = Number(useParams<{ modelId: string }>().modelId);
  const toList = (): void => tab.close({ to: models.route });
  return (
    <Paper sx={{ overflow: 'clip' }}>
      <PageHeader title={say(['导入名单', 'Import roster'])} parent={models.route}>
        <ClosePageButton />
      </PageHeader>
      {isId(id) ? <ModelRoster id={id} onClose={toList} /> : <RowNotFound onClose={toList} />}
    </Paper>
  );
}
