import { Checkbox, Dialog, FormControlLabel } from '@mui/material';
import type { ReactElement } from 'react';
import type { Label } from '@/config';
import type { Resource } from '../../core/resource';
import {
  importPath,
  importTemplatePath,
  type ImportForm,
  type ImportResult,
} from '../../core/wire';
import { say as sayNow, useSay } from '../i18n/say';
import { useUnsavedWork } from '../useTab';
import type { OverlayProps } from '../widgets/Boundary';
import { OverlayTitle } from '../widgets/dialogs';
import { Hint } from '../widgets/marks';
import { PageFooter } from '../widgets/PageFooter';
import { Notice } from '../widgets/Placeholder';
import { useNarrow } from '../widgets/useNarrow';
import WorkProgress from '../widgets/WorkProgress';
import { ImportSteps, useImportSteps } from './ImportSteps';
import { Outcomes, saveTable } from './Outcomes';
import { AlertButton, countOutcomes } from './preview';

interface ResourceProps {
  readonly resource: Resource;
}

/** The handout's last column holds what was handed out, and names the file. */
function saveHandout({ label: [zh, en] }: Resource, { handout }: ImportResult): void {
  const what = handout[0]?.at(-1);
  if (what) {
    saveTable(sayNow([`${zh}${what}`, `${en} ${what.toLowerCase()}s`]), handout);
  }
}

function Receipt({ resource, result }: ResourceProps & { result: ImportResult }): ReactElement {
  const say = useSay();
  const added = countOutcomes(result.rows, 'added');
  const updated = countOutcomes(result.rows, 'updated');
  const what = result.handout[0]?.at(-1);
  return (
    <>
      <Notice severity="success">
        {say([
          `导入完成：新增 ${added} 条，更新 ${updated} 条。`,
          `Imported: ${added} added, ${updated} updated.`,
        ])}
      </Notice>
      {what && (
        <Notice
          severity="warning"
          action={
            <AlertButton
              label={['再次下载', 'Download again']}
              onClick={() => saveHandout(resource, result)}
            />
          }
        >
          {say([
            `${what}已下载为文件，关闭本窗口后无法再次获取。请分别告知本人，然后删除该文件。`,
            `The ${what.toLowerCase()}s have been saved as a file, and cannot be had again once this closes. Give each person theirs, then delete the file.`,
          ])}
        </Notice>
      )}
    </>
  );
}

function importLabel(rows: number): Label {
  return rows > 0
    ? [`确认导入 ${rows} 条`, rows === 1 ? 'Import 1 row' : `Import ${rows} rows`]
    : ['没有需要导入的', 'Nothing to import'];
}

export function ImportDialog({ resource, onClose }: OverlayProps & ResourceProps): ReactElement {
  const say = useSay();
  const steps = useImportSteps<ImportForm, ImportResult>({
    path: importPath(resource),
    resource,
    form: { addOnly: false },
    onImported: (result) => saveHandout(resource, result),
  });
  const { pending, imported, busy } = steps;
  const result = pending?.result ?? imported;
  const writes = countOutcomes(pending?.result.rows ?? [], 'added', 'updated');
  const most = resource.import?.maxRows.toLocaleString('en');
  // An import that is under way may answer with passwords, so the dialog stays open for it.
  const awaited = busy && pending !== undefined;
  useUnsavedWork(awaited);
  const close = (): void => (awaited ? undefined : onClose());
  const [zh, en] = resource.label;
  return (
    <Dialog
      open
      fullWidth
      fullScreen={useNarrow()}
      maxWidth="md"
      onClose={(_, by) => by === 'escapeKeyDown' && close()}
    >
      <OverlayTitle label={[`导入${zh}`, `Import: ${en}`]} onClose={close} />
      <ImportSteps
        steps={steps}
        label={['表格文件', 'Spreadsheet']}
        template={{ path: importTemplatePath(resource), query: { language: say(['zh', 'en']) } }}
        heading={
          <Hint>
            {say([
              `按模板填写，或使用列表导出的文件，一次最多 ${most} 行。已有的记录按表格更新，空白单元格不会清除原有内容。`,
              `Fill in the template, or use a file that the list exported, with up to ${most} rows. Records that exist are updated; an empty cell erases nothing.`,
            ])}
          </Hint>
        }
      >
        {imported && <Receipt resource={resource} result={imported} />}
        {pending && countOutcomes(pending.result.rows, 'updated', 'kept') > 0 && (
          <FormControlLabel
            sx={{ my: -1 }}
            label={say([
              '只新增，不更新已有的记录',
              'Only add, and leave existing records as they are',
            ])}
            disabled={busy}
            control={
              <Checkbox
                checked={pending.form.addOnly}
                onChange={(_, addOnly) => steps.revise({ addOnly })}
              />
            }
          />
        )}
        {result && <Outcomes resource={resource} result={result} />}
      </ImportSteps>
      <PageFooter
        onCancel={close}
        confirm={
          pending && {
            label: importLabel(writes),
            busy,
            disabled: writes === 0,
            onClick: steps.commit,
          }
        }
      >
        <WorkProgress progress={steps.progress} />
      </PageFooter>
    </Dialog>
  );
}
