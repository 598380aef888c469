import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Checkbox from '@mui/material/Checkbox';
import Dialog from '@mui/material/Dialog';
import FormControlLabel from '@mui/material/FormControlLabel';
import Typography from '@mui/material/Typography';
import type { ReactElement } from 'react';
import type { Label } from '../../../config/label';
import type { Resource } from '../../core/resource';
import { importTemplatePath, type ImportResult } from '../../core/wire/import';
import { useSay } from '../i18n/say';
import { Notice } from '../Notice';
import { useUnsavedWork } from '../useTab';
import type { OverlayProps } from '../widgets/OnDemand';
import { OverlayTitle } from '../widgets/OverlayTitle';
import { PageFooter } from '../widgets/PageFooter';
import { useNarrow } from '../widgets/useNarrow';
import { DropZone } from './DropZone';
import { Outcomes } from './Outcomes';
import { TemplateButton } from './TemplateButton';
import { countOf, saveHandout, useImport } from './useImport';

const steps = {
  display: 'grid',
  gridTemplateColumns: 'minmax(0, 1fr)',
  alignContent: 'start',
  flex: 1,
  gap: 2,
  p: { xs: 2, sm: 3 },
  overflowY: 'auto',
  '& > [role=alert]': { mb: 0 },
};

interface ResourceProps {
  readonly resource: Resource;
}

function Introduction({ resource }: ResourceProps): ReactElement {
  const say = useSay();
  const most = resource.import?.maxRows.toLocaleString('en');
  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1.5 }}>
      <Typography variant="body2" color="textSecondary" sx={{ flex: '1 1 280px' }}>
        {say([
          `按模板填写，或使用列表导出的文件，一次最多 ${most} 行。已有的记录按表格更新，空白单元格不会清除原有内容。`,
          `Fill in the template, or use a file that the list exported, with up to ${most} rows. Records that exist are updated; an empty cell erases nothing.`,
        ])}
      </Typography>
      <TemplateButton path={importTemplatePath(resource)} query={{ language: say(['zh', 'en']) }} />
    </Box>
  );
}

function Receipt({ resource, result }: ResourceProps & { result: ImportResult }): ReactElement {
  const say = useSay();
  const [added, updated] = [countOf(result, 'added'), countOf(result, 'updated')];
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
            <Button
              color="inherit"
              size="small"
              sx={{ whiteSpace: 'nowrap' }}
              onClick={() => saveHandout(resource, result)}
            >
              {say(['再次下载', 'Download again'])}
            </Button>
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
  const { reading, busy, error, choose, preview, commit } = useImport(resource);
  const pending = reading?.imported === false ? reading : undefined;
  const writes = pending ? countOf(pending.result, 'added', 'updated') : 0;
  // An import that is under way may answer with passwords, so it is waited for.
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
      <Box sx={steps}>
        <Introduction resource={resource} />
        <DropZone
          label={['表格文件', 'Spreadsheet']}
          fileName={pending?.upload.file.name}
          busy={busy}
          onChoose={choose}
        />
        {error && <Notice severity="error">{error.message}</Notice>}
        {reading?.imported && <Receipt resource={resource} result={reading.result} />}
        {pending && countOf(pending.result, 'updated', 'kept') > 0 && (
          <FormControlLabel
            sx={{ my: -1 }}
            label={say([
              '只新增，不更新已有的记录',
              'Only add, and leave existing records as they are',
            ])}
            disabled={busy}
            control={
              <Checkbox
                checked={pending.upload.addOnly}
                onChange={(_, addOnly) => preview({ ...pending.upload, addOnly })}
              />
            }
          />
        )}
        {reading && <Outcomes resource={resource} result={reading.result} />}
      </Box>
      <PageFooter
        onCancel={close}
        confirm={
          pending && {
            label: importLabel(writes),
            busy,
            disabled: writes === 0,
            onClick: () => commit(pending.upload),
          }
        }
      />
    </Dialog>
  );
}
