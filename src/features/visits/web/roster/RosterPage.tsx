import GroupsOutlined from '@mui/icons-material/GroupsOutlined';
import Button from '@mui/material/Button';
import Paper from '@mui/material/Paper';
import Typography from '@mui/material/Typography';
import { useGetOne, useNavigate, useParams } from 'ra-core';
import type { ReactElement } from 'react';
import { isId } from '../../../../engine/core/parse';
import type { Row } from '../../../../engine/core/resource';
import { useSay } from '../../../../engine/web/i18n/say';
import { ImportSteps, useImportSteps } from '../../../../engine/web/import/ImportSteps';
import { countOutcomes } from '../../../../engine/web/import/preview';
import { useTab, useUnsavedWork } from '../../../../engine/web/useTab';
import { PageFooter } from '../../../../engine/web/widgets/PageFooter';
import { ClosePageButton, PageHeader } from '../../../../engine/web/widgets/PageHeader';
import { Placeholder, RowAbsent, RowNotFound } from '../../../../engine/web/widgets/Placeholder';
import { caseResource } from '../../../../resources/case';
import { model as models } from '../../../../resources/model';
import { PROGRAMME_CALLS, withId, type RosterForm, type RosterResult } from '../../calls';
import { casesPath, examSheetPath, takesRoster } from '../models/links';
import { Imports } from './Imports';
import { Preview, Receipt } from './Preview';

function RosterImport({ model }: { readonly model: Row }): ReactElement {
  const say = useSay();
  const navigate = useNavigate();
  const { close } = useTab();
  const steps = useImportSteps<RosterForm, RosterResult>({
    path: PROGRAMME_CALLS.rosterUpload,
    resource: caseResource,
    form: { modelId: model.id, mapping: {}, withoutIdCard: [] },
  });
  const { pending, imported, busy } = steps;
  const children = pending?.result.children ?? [];
  useUnsavedWork(countOutcomes(children, 'added', 'moved') > 0);
  return (
    <>
      <ImportSteps
        steps={steps}
        label={['名单文件', 'Roster file']}
        template={{ path: withId(PROGRAMME_CALLS.rosterTemplate, model.id) }}
        heading={<Typography variant="h2">{model.displayName}</Typography>}
      >
        {pending && <Preview {...pending} busy={busy} onChange={steps.revise} />}
        {imported && <Receipt result={imported} />}
        <Imports modelId={model.id} onUndone={() => (pending ? steps.revise({}) : steps.clear())} />
      </ImportSteps>
      <PageFooter
        onCancel={() => close()}
        confirm={
          pending && {
            label: ['确认导入', 'Import'],
            busy,
            disabled: children.length === 0,
            onClick: steps.commit,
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
    <RosterImport model={data} />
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
