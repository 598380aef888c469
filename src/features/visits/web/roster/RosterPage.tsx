import GroupsOutlined from '@mui/icons-material/GroupsOutlined';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Paper from '@mui/material/Paper';
import Typography from '@mui/material/Typography';
import { useGetOne, useNavigate, useParams } from 'ra-core';
import type { ReactElement } from 'react';
import { isId } from '../../../../engine/core/parse';
import type { Row } from '../../../../engine/core/resource';
import { useSay } from '../../../../engine/web/i18n/say';
import { DropZone } from '../../../../engine/web/import/DropZone';
import { TemplateButton } from '../../../../engine/web/import/TemplateButton';
import { Notice } from '../../../../engine/web/Notice';
import { RowAbsent, RowNotFound } from '../../../../engine/web/RowAbsent';
import { useTab, useUnsavedWork } from '../../../../engine/web/useTab';
import { ClosePageButton } from '../../../../engine/web/widgets/ClosePageButton';
import { PageFooter } from '../../../../engine/web/widgets/PageFooter';
import { PageHeader } from '../../../../engine/web/widgets/PageHeader';
import { Placeholder } from '../../../../engine/web/widgets/Placeholder';
import { model as models } from '../../../../resources/model';
import { PROGRAMME_CALLS, withId } from '../../calls';
import { casesPath, examSheetPath, takesRoster } from '../models/links';
import { Imports } from './Imports';
import { Preview } from './Preview';
import { Problems } from './Problems';
import { countOf, Summary } from './Summary';
import { useRoster } from './useRoster';

const steps = {
  display: 'grid',
  gridTemplateColumns: 'minmax(0, 1fr)',
  gap: 2.5,
  p: { xs: 2, sm: 3 },
  '& > [role=alert]': { mb: 0 },
};

function Heading({ model }: { readonly model: Row }): ReactElement {
  return (
    <Box
      sx={{
        display: 'flex',
        flexWrap: 'wrap',
        justifyContent: 'space-between',
        alignItems: 'center',
        gap: 1,
      }}
    >
      <Typography variant="h2" sx={{ overflowWrap: 'anywhere' }}>
        {model.displayName}
      </Typography>
      <TemplateButton path={withId(PROGRAMME_CALLS.rosterTemplate, model.id)} />
    </Box>
  );
}

function ImportSteps({ model }: { readonly model: Row }): ReactElement {
  const say = useSay();
  const navigate = useNavigate();
  const { close } = useTab();
  const { reading, busy, error, choose, preview, commit, clear } = useRoster(model.id);
  const pending = reading?.imported === false ? reading : undefined;
  const joining = reading ? countOf(reading.result, 'added', 'moved') : 0;
  useUnsavedWork(pending !== undefined && joining > 0);
  return (
    <>
      <Box sx={steps}>
        <Heading model={model} />
        <DropZone
          label={['名单文件', 'Roster file']}
          fileName={pending?.upload.file.name}
          busy={busy}
          onChoose={choose}
        />
        {error && <Notice severity="error">{error.message}</Notice>}
        {pending && <Preview reading={pending} busy={busy} onChange={preview} />}
        {reading?.imported && (
          <>
            <Notice severity="success">
              {say([`已导入 ${joining} 名儿童。`, `Children imported: ${joining}.`])}
            </Notice>
            <Summary result={reading.result} />
            <Problems problems={reading.result.problems} disabled />
          </>
        )}
        <Imports
          modelId={model.id}
          onUndone={() => (pending ? preview(pending.upload) : clear())}
        />
      </Box>
      <PageFooter
        onCancel={() => close()}
        confirm={
          pending && {
            label: ['确认导入', 'Import'],
            busy,
            disabled: pending.result.children.length === 0,
            onClick: () => commit(pending.upload),
          }
        }
      >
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
    <ImportSteps model={data} />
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
