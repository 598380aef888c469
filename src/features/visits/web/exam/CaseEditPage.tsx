import { Alert } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { useMemo, useState, type ReactNode } from 'react';
import { useGetOne, useParams } from 'react-admin';
import type { Label } from '@/config';
import { ERASED_NOTE, isErased } from '@/dental/case';
import { patiently } from '@/engine/web/api/contact';
import { toast } from '@/engine/web/feedback';
import { useSay } from '@/engine/web/i18n/say';
import { useTab } from '@/engine/web/useTab';
import { RowAbsent, RowNotFound } from '@/engine/web/widgets/Placeholder';
import { caseResource } from '@/resources/case';
import type { Case, Sheet } from '../../calls';
import { KeyButton } from '../charting/KeyButton';
import { useKeys } from '../charting/useKeys';
import { fetchSheet } from '../kept/keeping';
import { keptSheets } from '../kept/sheets';
import { sendNow, waitingSaves } from '../queue';
import { ChildInputs } from './ChildInputs';
import { Editor } from './Editor';
import { QueueNotice } from './saveAlerts';
import { SheetTeamInputs } from './team';
import { useExam } from './useExam';

const PATIENCE_MS = 20_000;
const SAVED: Label = ['已保存', 'Saved'];
const STILL_WAITING: Label = [
  '暂时连不上服务器。修改已存在本机，联网后自动上传',
  'The server is out of reach. The changes are on this device, and will be sent by themselves',
];

function CaseEditor({ sheet, row }: { readonly sheet: Sheet; readonly row: Case }): ReactNode {
  const say = useSay();
  const { close } = useTab();
  const exam = useExam(
    useMemo(() => ({ ...sheet, cases: [row] }), [sheet, row]),
    row.id,
  );
  const [isSending, setSending] = useState(false);
  // The page stays until the server has answered, so that a refusal appears in it.
  const leaveIf = async (kept: Promise<boolean>): Promise<void> => {
    if (!(await kept)) {
      return;
    }
    await patiently(sendNow(), PATIENCE_MS);
    const left = waitingSaves.get().filter(({ caseId }) => caseId === row.id);
    if (!left.some(({ hold }) => hold)) {
      toast(say(left.length > 0 ? STILL_WAITING : SAVED), left.length > 0 ? 'info' : 'success');
      close({ to: caseResource.route });
    }
  };
  const onQueued = (kept: Promise<boolean>): void => {
    setSending(true);
    void leaveIf(kept).finally(() => setSending(false));
  };
  const save = (): void => (isSending ? undefined : exam.save({ onQueued }));
  const root = useKeys(exam, { Enter: save });
  const { current } = exam;
  return (
    <div className="exam" {...root}>
      <div className="exam-bar">
        <h1>{sheet.model.displayName}</h1>
        <SheetTeamInputs exam={exam} />
        {current?.row.examDate && (
          <small className="exam-caption">
            {say([
              '这一栏只用于新记录的操作。已有的记录请在“本个案的记录”中更正。',
              'These go into new treatments only. Correct earlier ones under “As this case has it”.',
            ])}
          </small>
        )}
      </div>
      {current && (
        <Editor
          exam={exam}
          current={current}
          buttons={
            <>
              <KeyButton
                label={['取消', 'Cancel']}
                onClick={() => close({ to: caseResource.route })}
              />
              <KeyButton
                shortcut="Enter"
                data-primary
                aria-busy={isSending}
                label={isSending ? ['正在保存', 'Saving'] : ['保存', 'Save']}
                onClick={save}
              />
            </>
          }
        >
          <ChildInputs
            child={current.values}
            schoolType={sheet.schoolType}
            onChange={(changes) => exam.type(current, changes)}
          />
        </Editor>
      )}
      <QueueNotice storageFailed={exam.storageFailed} />
    </div>
  );
}

/** The sheet's editor for one child, whose own details can be corrected too. */
export default function CaseEditPage(): ReactNode {
  const say = useSay();
  const params = useParams<{ modelId: string; id: string }>();
  const { close } = useTab();
  const modelId = Number(params.modelId);
  // Correcting one case does not keep its whole school on the device.
  const sheet = useQuery({
    queryKey: [keptSheets.name, modelId],
    queryFn: ({ signal }) => fetchSheet(keptSheets, modelId, signal),
  });
  // The sheet has no ID number or phone. Reading the case shows them, and is logged.
  const row = useGetOne<Case>(caseResource.name, { id: Number(params.id), meta: { quiet: true } });
  const leave = (): void => close({ to: caseResource.route });
  if (!sheet.data || !row.data) {
    const retry = (): void => void Promise.all([sheet.refetch(), row.refetch()]);
    return <RowAbsent error={sheet.error ?? row.error} onRetry={retry} onClose={leave} />;
  }
  if (isErased(row.data)) {
    return <Alert severity="info">{say(ERASED_NOTE)}</Alert>;
  }
  return row.data.modelId === sheet.data.model.id ? (
    <CaseEditor sheet={sheet.data} row={row.data} />
  ) : (
    <RowNotFound onClose={leave} />
  );
}
