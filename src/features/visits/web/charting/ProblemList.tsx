import Alert from '@mui/material/Alert';
import type { ReactNode } from 'react';
import type { Label } from '../../../../config/label';
import type { Fields } from '../../../../engine/core/fields';
import type { Problems } from '../../../../engine/core/problems';
import { useSay } from '../../../../engine/web/i18n/say';
import { caseResource } from '../../../../resources/case';

export function caseFieldLabel(name: string): Label {
  const fields: Fields = caseResource.fields;
  return fields[name]?.label ?? [name, name];
}

export function ProblemList({ problems }: { readonly problems: Problems }): ReactNode {
  const say = useSay();
  const lines = Object.entries(problems).map(([name, problem]) => (
    <div key={name}>{say(caseFieldLabel(name)) + say(['：', ': ']) + say(problem)}</div>
  ));
  return lines.length > 0 && <Alert severity="error">{lines}</Alert>;
}
