import Typography from '@mui/material/Typography';
import type { ReactElement } from 'react';
import { joinWithSemicolons, type Label } from '../../../config/label';
import type { FieldReview } from '../../../engine/core/review/fieldRules';
import type { Review } from '../../../engine/core/review/review';
import { useSay } from '../../../engine/web/i18n/say';
import type { Say } from '../../../engine/web/kinds/renderer';
import { Pairs, Part } from '../../../engine/web/widgets/Part';
import { PlainTable, type Column } from '../../../engine/web/widgets/PlainTable';
import { RightsTable } from './RightsTable';

function inLine(phrases: readonly Label[], say: Say): string {
  return say(joinWithSemicolons(phrases)) || '–';
}

function FieldTable({ fields }: { readonly fields: readonly FieldReview[] }): ReactElement {
  const say = useSay();
  const columns: Column<FieldReview>[] = [
    { title: ['字段', 'Field'], cell: ({ label }) => say(label) },
    { title: ['接口中的名称', 'Name in the API'], cell: ({ name }) => <code>{name}</code> },
    { title: ['类型', 'Kind'], cell: ({ kind }) => say(kind) },
    { title: ['规则', 'Rules'], wide: true, cell: ({ rules }) => inLine(rules, say) },
  ];
  return <PlainTable columns={columns} rows={fields} />;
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
