import Table from '@mui/material/Table';
import TableBody from '@mui/material/TableBody';
import TableCell from '@mui/material/TableCell';
import TableContainer from '@mui/material/TableContainer';
import TableHead from '@mui/material/TableHead';
import TableRow from '@mui/material/TableRow';
import Typography from '@mui/material/Typography';
import type { ReactElement } from 'react';
import { clausesOf, type Label } from '../../config/label';
import { useSay } from '../../i18n/say';
import type { FieldReview } from '../../review/fieldRules';
import type { Review } from '../../review/review';
import type { Say } from '../../views/kinds/renderer';
import { Pairs, Part } from '../../widgets/Part';
import { RightsTable } from './RightsTable';

const HEADINGS: readonly Label[] = [
  ['字段', 'Field'],
  ['接口中的名称', 'Name in the API'],
  ['类型', 'Kind'],
  ['规则', 'Rules'],
];

function inLine(phrases: readonly Label[], say: Say): string {
  return say(clausesOf(phrases)) || '–';
}

function FieldTable({ fields }: { readonly fields: readonly FieldReview[] }): ReactElement {
  const say = useSay();
  return (
    <TableContainer tabIndex={0}>
      <Table size="small" sx={{ whiteSpace: 'nowrap' }}>
        <TableHead>
          <TableRow>
            {HEADINGS.map((heading) => (
              <TableCell key={heading[1]}>{say(heading)}</TableCell>
            ))}
          </TableRow>
        </TableHead>
        <TableBody>
          {fields.map(({ name, label, kind, rules }) => (
            <TableRow key={name} hover>
              <TableCell>{say(label)}</TableCell>
              <TableCell>
                <code>{name}</code>
              </TableCell>
              <TableCell>{say(kind)}</TableCell>
              <TableCell sx={{ whiteSpace: 'normal', width: '100%', minWidth: 260 }}>
                {inLine(rules, say)}
              </TableCell>
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </TableContainer>
  );
}

export function ResourceReview({ review }: { readonly review: Review }): ReactElement {
  const say = useSay();
  const { label, route, api, scope, personal, rules, fields, actions, rights } = review;
  return (
    <>
      <Part title={label}>
        <Pairs
          pairs={[
            [say(['页面', 'Route']), <code key="route">{route}</code>],
            [say(['接口', 'API']), <code key="api">{api}</code>],
            [say(['数据范围', 'Scope']), inLine(scope, say)],
            [say(['个人信息', 'Personal data']), inLine(personal, say)],
            [say(['规则', 'Rules']), inLine(rules, say)],
          ]}
        />
      </Part>
      <Part title={['谁能做什么', 'Who may do what']}>
        <RightsTable title={['权限', 'Right']} rights={rights} />
      </Part>
      <Part title={['字段', 'Fields']}>
        <FieldTable fields={fields} />
      </Part>
      {actions.map((action) => (
        <Part key={action.name} title={[`操作：${action.label[0]}`, `Action: ${action.label[1]}`]}>
          <Typography variant="body2" sx={{ '&:not(:last-child)': { mb: 1.5 } }}>
            {inLine(action.rules, say)}
          </Typography>
          {action.fields.length > 0 && <FieldTable fields={action.fields} />}
        </Part>
      ))}
    </>
  );
}
