import Button from '@mui/material/Button';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { formatTime } from '../../../../config/calendar';
import type { Label } from '../../../../config/label';
import { call } from '../../../../dataProvider/client';
import { announceWrite } from '../../../../dataProvider/rows';
import { confirm } from '../../../../engine/web/feedback';
import { useSay } from '../../../../engine/web/i18n/say';
import { PagedTable } from '../../../../engine/web/import/PagedTable';
import { ToneChip } from '../../../../engine/web/widgets/marks';
import { Awaited, Notice } from '../../../../engine/web/widgets/Placeholder';
import { caseResource } from '../../../../resources/case';
import { PROGRAMME_CALLS, withId, type RosterImport, type UndoResult } from '../../calls';

interface ImportsProps {
  readonly modelId: number;
  readonly onUndone: () => void;
}

function undoQuestion({ fileName }: RosterImport): Label {
  return [
    `撤销“${fileName}”的导入吗？新增的儿童将连同其知情同意记录一起移除，转入的儿童回到原模型；已检查的儿童保留。`,
    `Undo the import of “${fileName}”? The children it added are removed, with their consent records, and those it moved go back. Examined children stay.`,
  ];
}

function undoneMessage({ removed, movedBack, kept }: UndoResult): Label {
  return [
    `已撤销导入：移除 ${removed} 人，转回 ${movedBack} 人，保留 ${kept} 人。`,
    `Import undone: ${removed} removed, ${movedBack} moved back, ${kept} kept.`,
  ];
}

/** A model's earlier imports, each of which can be undone. */
export function Imports({ modelId, onUndone }: ImportsProps): ReactElement {
  const say = useSay();
  const imports = useQuery({
    // With `getList` in its key, it is fetched again after any write.
    queryKey: ['rosterImport', 'getList', modelId],
    queryFn: ({ signal }) =>
      call<RosterImport[]>('GET', withId(PROGRAMME_CALLS.rosterImports, modelId), { signal }),
  });
  const undo = useMutation({
    mutationFn({ id }: RosterImport) {
      const path = withId(PROGRAMME_CALLS.undoImport, modelId).replace(':importId', String(id));
      return call<UndoResult>('POST', path, { body: {} });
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
        [['导入人', 'By'], ({ createdBy }) => createdBy],
        [['时间', 'Time'], ({ createdAt }) => formatTime(createdAt)],
        [['操作', 'Actions'], action],
      ]}
    >
      {undo.data && (
        <Notice severity={undo.data.kept > 0 ? 'warning' : 'success'} onClose={() => undo.reset()}>
          {say(undoneMessage(undo.data))}
        </Notice>
      )}
    </PagedTable>
  );
}
