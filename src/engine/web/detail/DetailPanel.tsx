import { Box, Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { CanAccess, Labeled, Show, useNavigate, useShowContext } from 'react-admin';
import { authorLabel, formatTime } from '@/config';
import { copyPath } from '../../core/paths';
import type { Row } from '../../core/resource';
import { useViewer } from '../api/providers';
import { useExtension } from '../extension';
import { useSay } from '../i18n/say';
import { cellOf, FieldValue, isWide } from '../kinds';
import { fieldsOfRow } from '../kinds/shownFields';
import { PageFooter } from '../widgets/PageFooter';
import { RowAbsent } from '../widgets/Placeholder';
import { ChangeHistory } from './ChangeHistory';
import { MoveButtons } from './MoveButtons';
import { BARE_VIEW, ROW_QUERY, type PanelProps } from './panel';
import { Sections } from './Sections';
import { WorkflowSteps } from './WorkflowSteps';

interface DetailPanelProps extends PanelProps {
  readonly id: number;
  readonly onEdit: (row: Row) => void;
}

const grid = {
  display: 'grid',
  gridTemplateColumns: 'repeat(auto-fill, minmax(min(100%, max(340px, 40%)), 1fr))',
  columnGap: 4,
  m: 0,
  typography: 'body2',
  '& > div': {
    flexDirection: 'row',
    gap: 2,
    m: 0,
    py: 1.5,
    borderBottom: 1,
    borderColor: 'divider',
  },
  '& dt': { flex: '0 0 8em' },
  '& > .table': {
    flexDirection: { xs: 'column', sm: 'row' },
    '& dt': { flexBasis: { xs: 'auto', sm: '8em' } },
  },
  '& > .table > dd': { flex: 1 },
  '& dd': { m: 0, minWidth: 0, whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' },
};

function Authors({ row }: { readonly row: Row }): ReactElement {
  const say = useSay();
  const [creator, updater] = [say(authorLabel(row.createdBy)), say(authorLabel(row.updatedBy))];
  const [created, updated] = [formatTime(row.createdAt), formatTime(row.updatedAt)];
  return (
    <Typography
      variant="caption"
      component="p"
      color="textSecondary"
      sx={{ display: 'flex', flexWrap: 'wrap', columnGap: 3, mt: 2 }}
    >
      <span>{say([`${creator} 创建于 ${created}`, `Created by ${creator} at ${created}`])}</span>
      {row.version > 1 && (
        <span>{say([`${updater} 更新于 ${updated}`, `Updated by ${updater} at ${updated}`])}</span>
      )}
    </Typography>
  );
}

function Detail({ resource, onDone, onEdit }: DetailPanelProps): ReactElement {
  const say = useSay();
  const viewer = useViewer();
  const navigate = useNavigate();
  const { AboveDetail, UnderDetail, DetailButtons, allows } = useExtension();
  const { record, error, refetch } = useShowContext<Row>();
  if (error || !record) {
    return <RowAbsent error={error} onRetry={() => void refetch()} onClose={onDone} />;
  }
  return (
    <>
      <Box sx={{ maxWidth: 1080, mx: 'auto', px: { xs: 2, sm: 3 }, py: 2.5 }}>
        <Typography variant="h2" sx={{ mb: 1, overflowWrap: 'anywhere' }}>
          {record.displayName}
        </Typography>
        {AboveDetail && <AboveDetail values={record} />}
        {/* Not `SimpleShowLayout`, whose spans do not tell a screen reader what labels what. */}
        <Sections
          sections={resource.sections}
          fields={fieldsOfRow(resource, viewer, record)}
          heading="h3"
        >
          {(fields) => (
            <Box component="dl" sx={grid}>
              {fields.map(([name, field]) => (
                <Labeled
                  key={name}
                  label={say(field.label)}
                  component="div"
                  className={field.kind === 'table' ? 'table' : undefined}
                  TypographyProps={{ component: 'dt' }}
                  sx={{ gridColumn: isWide(field) ? '1 / -1' : undefined }}
                >
                  <Box component="dd">
                    <FieldValue inDetail cell={cellOf(record, name, field)} />
                  </Box>
                </Labeled>
              ))}
            </Box>
          )}
        </Sections>
        {UnderDetail && <UnderDetail values={record} />}
        {resource.workflow && (
          <Box sx={{ mt: 2.5 }}>
            <WorkflowSteps resource={resource} row={record} />
          </Box>
        )}
        {!resource.log && (
          <>
            <Authors row={record} />
            <ChangeHistory resource={resource} row={record} />
          </>
        )}
      </Box>
      <PageFooter onCancel={onDone}>
        {DetailButtons && <DetailButtons values={record} onChanged={() => void refetch()} />}
        {resource.workflow && <MoveButtons resource={resource} row={record} />}
        {resource.copy && allows?.('create', record) !== false && (
          <CanAccess resource={resource.name} action="create">
            <Button
              variant="outlined"
              onClick={() =>
                navigate(copyPath(resource, record), { replace: resource.pages === 'dialog' })
              }
            >
              {say(['复制', 'Copy'])}
            </Button>
          </CanAccess>
        )}
        <CanAccess resource={resource.name} action="update">
          {allows?.('update', record) !== false && (
            <Button variant="contained" onClick={() => onEdit(record)}>
              {say(['编辑', 'Edit'])}
            </Button>
          )}
        </CanAccess>
      </PageFooter>
    </>
  );
}

export function DetailPanel(props: DetailPanelProps): ReactElement {
  return (
    <Show<Row> resource={props.resource.name} id={props.id} queryOptions={ROW_QUERY} {...BARE_VIEW}>
      <Detail {...props} />
    </Show>
  );
}
