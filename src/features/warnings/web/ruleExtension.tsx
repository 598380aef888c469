import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { labelsOf } from '../../../config/enumerations';
import { joinWithCommas, type Label } from '../../../config/label';
import { roles } from '../../../config/roles';
import { WARNINGS } from '../../../dental/warnings';
import { parseField } from '../../../engine/core/parse';
import type { Values } from '../../../engine/core/resource';
import type { Extension } from '../../../engine/web/extension';
import { say } from '../../../engine/web/i18n/say';
import { thresholdFieldOf } from '../../../resources/warningRule';
import type { WarningRule } from '../calls';
import { EvaluateButton } from './EvaluateButton';
import { sentenceColumn } from './sentenceColumn';

function ruleOf(row: Values): Label {
  const { kind, threshold, minSample } = row as WarningRule;
  return WARNINGS[kind].rule(threshold, minSample);
}

function responsibleFor(row: Values): Label {
  const { responsible } = WARNINGS[(row as WarningRule).kind];
  return joinWithCommas(labelsOf(roles, responsible));
}

/** The rule as the form now has it, which also tells the threshold's unit. */
function Reading({ values }: { readonly values: Values }): ReactNode {
  const { kind, threshold, minSample } = values as WarningRule;
  const field = thresholdFieldOf(kind);
  const { value, problem } = parseField(field, threshold);
  const meant = problem ? WARNINGS[kind].defaults.threshold : value;
  return (
    <Alert severity="info" role="note" sx={{ mb: 1.5 }}>
      {say(ruleOf({ kind, threshold: meant, minSample: minSample || 1 }))}
      {!field.required && (
        <Box>
          {say([
            '阈值为百分数；留空则采用各模型类型的目标。',
            "The threshold is a percentage. Empty means each model type's target.",
          ])}
        </Box>
      )}
    </Alert>
  );
}

export const ruleExtension: Extension = {
  columns: (generated) =>
    generated.flatMap((column) =>
      column.name === 'kind'
        ? [
            column,
            sentenceColumn('rule', ['触发条件', 'Raised when'], ruleOf),
            sentenceColumn('responsible', ['通知对象', 'Who is told'], responsibleFor),
          ]
        : column,
    ),
  // The list says all that there is to see.
  rowActions: (generated) => generated.filter(({ name }) => name !== 'read'),
  Toolbar: EvaluateButton,
  UnderForm: Reading,
};
