import Check from '@mui/icons-material/Check';
import {
  Box,
  Button,
  Paper,
  Stack,
  Table,
  TableBody,
  TableCell,
  TableContainer,
  TableHead,
  TableRow,
  Typography,
} from '@mui/material';
import { useState, type ReactElement } from 'react';
import { editions, joinWithSemicolons, roles, type Deployment, type Label } from '@/config';
import { shippedDeployments } from '@/config/deployments';
import type { Resource } from '@/engine/core/resource';
import { OTHER_CALLS, type CallReview } from '@/engine/core/review/calls';
import type { FieldReview } from '@/engine/core/review/fieldRules';
import { reviewResource, type Review } from '@/engine/core/review/review';
import { HOLDINGS, tagRights, type Holding, type Right } from '@/engine/core/review/rights';
import { currentDeployment } from '@/engine/web/browser/site';
import { useSay, type Say } from '@/engine/web/i18n/say';
import { Hint, ToneChip } from '@/engine/web/widgets/marks';
import { AwaitedCard, Pairs, Part } from '@/engine/web/widgets/Part';
import { PlainTable, type Column } from '@/engine/web/widgets/PlainTable';
import { resources } from '@/resources';
import { useCalls, WHO_MAY_CALL } from './useCalls';

const PROVISOS: Readonly<Record<Exclude<Holding, 'yes' | 'no'>, Label>> = {
  deployment: ['站点授予', 'By the site'],
  supervise: ['督导专家', 'Supervisors'],
  programme: ['按项目', 'By programme'],
};

/** A line to the left of each edition's columns. */
function edgeAt(column: number): object {
  return column === 0 ? { borderLeft: 1, borderLeftColor: 'divider' } : {};
}

function Mark({ holding }: { readonly holding: Holding }): ReactElement {
  const say = useSay();
  const meaning = say(HOLDINGS[holding]);
  if (holding === 'yes') {
    return <Check color="success" titleAccess={meaning} sx={{ fontSize: 18, verticalAlign: -4 }} />;
  }
  return (
    <Box component="span" title={meaning} sx={{ color: 'text.secondary' }}>
      {holding === 'no' ? '–' : <ToneChip tone="warning">{say(PROVISOS[holding])}</ToneChip>}
    </Box>
  );
}

interface RightsTableProps {
  readonly title: Label;
  readonly rights: readonly Right[];
}

/** A row for each right, and a column for each role in each edition. */
function RightsTable({ title, rights }: RightsTableProps): ReactElement {
  const say = useSay();
  return (
    <TableContainer tabIndex={0}>
      <Table size="small" aria-label={say(title)} sx={{ whiteSpace: 'nowrap' }}>
        <TableHead>
          <TableRow>
            <TableCell rowSpan={2}>{say(title)}</TableCell>
            {editions.map(({ value, label }) => (
              <TableCell key={value} colSpan={roles.length} align="center" sx={edgeAt(0)}>
                {say(label)}
              </TableCell>
            ))}
          </TableRow>
          <TableRow sx={{ '& th': { whiteSpace: 'normal', wordBreak: 'keep-all' } }}>
            {editions.flatMap(({ value: edition }) =>
              roles.map(({ label }, index) => (
                <TableCell key={`${edition} ${index}`} align="center" sx={edgeAt(index)}>
                  {say(label)}
                </TableCell>
              )),
            )}
          </TableRow>
        </TableHead>
        <TableBody>
          {rights.map((right) => (
            <TableRow key={right.name} hover>
              <TableCell component="th" scope="row">
                {say(right.label)}
              </TableCell>
              {editions.flatMap(({ value: edition }) =>
                right[edition].map((holding, index) => (
                  <TableCell key={`${edition} ${index}`} align="center" sx={edgeAt(index)}>
                    <Mark holding={holding} />
                  </TableCell>
                )),
              )}
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </TableContainer>
  );
}

function joinPhrases(phrases: readonly Label[], say: Say): string {
  return say(joinWithSemicolons(phrases)) || '–';
}

function FieldTable({ fields }: { readonly fields: readonly FieldReview[] }): ReactElement {
  const say = useSay();
  const columns: Column<FieldReview>[] = [
    { title: ['字段', 'Field'], cell: ({ label }) => say(label) },
    { title: ['接口中的名称', 'Name in the API'], cell: ({ name }) => <code>{name}</code> },
    { title: ['类型', 'Kind'], cell: ({ kind }) => say(kind) },
    { title: ['规则', 'Rules'], wide: true, cell: ({ rules }) => joinPhrases(rules, say) },
  ];
  return <PlainTable columns={columns} rows={fields} />;
}

function Calls({
  title,
  resource,
}: {
  readonly title: Label;
  readonly resource: string | null;
}): ReactElement {
  const say = useSay();
  const query = useCalls();
  const columns: Column<CallReview>[] = [
    { title: ['接口', 'Call'], cell: ({ method, path }) => <code>{`${method} ${path}`}</code> },
    { title: ['用途', 'Does'], cell: ({ summary }) => say(summary) },
    { title: WHO_MAY_CALL, wide: true, cell: ({ who }) => say(who) },
  ];
  const rows = query.data?.filter((each) => each.resource === resource);
  return rows ? (
    <Part title={title}>
      <PlainTable columns={columns} rows={rows} />
    </Part>
  ) : (
    <AwaitedCard query={query} />
  );
}

function ResourceReview({ review }: { readonly review: Review }): ReactElement {
  const say = useSay();
  const { label, route, api, scope, personal, rules, fields, actions, rights } = review;
  return (
    <>
      <Part title={label}>
        <Pairs
          pairs={[
            [say(['页面', 'Route']), <code key="route">{route}</code>],
            [say(['接口', 'API']), <code key="api">{api}</code>],
            [say(['数据范围', 'Scope']), joinPhrases(scope, say)],
            [say(['个人信息', 'Personal data']), joinPhrases(personal, say)],
            [say(['规则', 'Rules']), joinPhrases(rules, say)],
          ]}
        />
      </Part>
      <Part title={['谁能做什么', 'Who may do what']}>
        <RightsTable title={['权限', 'Right']} rights={rights} />
      </Part>
      <Calls title={['接口', 'Calls']} resource={review.name} />
      <Part title={['字段', 'Fields']}>
        <FieldTable fields={fields} />
      </Part>
      {actions.map((action) => (
        <Part key={action.name} title={[`操作：${action.label[0]}`, `Action: ${action.label[1]}`]}>
          <Typography variant="body2" sx={{ '&:not(:last-child)': { mb: 1.5 } }}>
            {joinPhrases(action.rules, say)}
          </Typography>
          {action.fields.length > 0 && <FieldTable fields={action.fields} />}
        </Part>
      ))}
    </>
  );
}

const OVERVIEW: Label = ['总览', 'Overview'];

/** This site as its operator set it up, and the other edition as it is shipped. */
function reviewedDeployments(): Deployment[] {
  const current = currentDeployment();
  return [current, ...shippedDeployments.filter(({ gov }) => gov !== current.gov)];
}

function Overview(): ReactElement {
  const deployments = reviewedDeployments();
  const lists = resources.all.flatMap((resource) =>
    reviewResource(resource, resources, deployments)
      .rights.filter(({ name }) => name === 'read')
      .map((right) => ({ ...right, name: resource.name, label: resource.label })),
  );
  return (
    <>
      <Part title={['谁能查看什么', 'Who may read what']}>
        <RightsTable title={['资源', 'Resource']} rights={lists} />
      </Part>
      <Part title={['谁持有哪些权限标签', 'Who holds which tag']}>
        <RightsTable title={['标签', 'Tag']} rights={tagRights(deployments)} />
      </Part>
      <Calls title={OTHER_CALLS} resource={null} />
    </>
  );
}

/** What the manifests declare, for a reviewer. */
export default function ReviewPage(): ReactElement {
  const say = useSay();
  const [chosen, setChosen] = useState<Resource>();
  return (
    <Stack spacing={1.5}>
      <Paper sx={{ p: { xs: 1.5, sm: 2.5 } }}>
        <Hint sx={{ mb: 1.5 }}>
          {say([
            '各类记录的字段、规则和权限。服务器执行的正是这份声明；每项权限都只在该角色的数据范围内有效。',
            "Each resource's fields, rules and rights, from the declaration that the server enforces. A right holds only within the role's scope.",
          ])}
        </Hint>
        <Box
          role="group"
          aria-label={say(['资源', 'Resource'])}
          sx={{ display: 'flex', flexWrap: 'wrap', gap: 0.75 }}
        >
          {[undefined, ...resources.all].map((resource) => (
            <Button
              key={resource?.name ?? ''}
              size="small"
              variant={resource === chosen ? 'contained' : 'outlined'}
              aria-pressed={resource === chosen}
              onClick={() => setChosen(resource)}
            >
              {say(resource?.label ?? OVERVIEW)}
            </Button>
          ))}
        </Box>
      </Paper>
      {chosen ? (
        <ResourceReview review={reviewResource(chosen, resources, reviewedDeployments())} />
      ) : (
        <Overview />
      )}
    </Stack>
  );
}
