import { Alert } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { useMemo, type ReactNode } from 'react';
import { useGetOne, useParams } from 'react-admin';
import { ERASED_NOTE, isErased } from '@/dental/case';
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
import { ChildInputs } from './ChildInputs';
import { Editor } from './Editor';
import { QueueNotice } from './saveAlerts';
import { SheetTeamInputs } from './team';
import { useExam } from './useExam';

function CaseEditor({ sheet, row }: { readonly sheet: Sheet; readonly row: Case }): ReactNode {
  const say = useSay();
  const { close } = useTab();
  const exam = useExam(
    useMemo(() => ({ ...sheet, cases: [row] }), [sheet, row]),
    row.id,
  );
  const leaveIf = async (kept: Promise<boolean>): Promise<void> => {
    if (await kept) {
      toast(say(['已保存到本机，将自动上传', 'Saved on this device, and being sent']), 'success');
      close({ to: caseResource.route, force: true });
    }
  };
  const save = (): void => exam.save({ onQueued: (kept) => void leaveIf(kept) });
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
              <KeyButton shortcut="Enter" data-primary label={['保存', 'Save']} onClick={save} />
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
