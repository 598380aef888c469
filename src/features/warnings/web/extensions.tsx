// What warnings and their rules add to their generated screens.
import PlayArrowOutlined from '@mui/icons-material/PlayArrowOutlined';
import { Alert, Box, Button } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { LinkBase } from 'react-admin';
import { joinWithCommas, labelsOf, roles, type Label } from '@/config';
import { call } from '@/dataProvider/client';
import { announceWrite } from '@/dataProvider/rows';
import { WARNINGS, warningStatement } from '@/dental/warnings';
import { parseField } from '@/engine/core/parse';
import type { Row, Values } from '@/engine/core/resource';
import { columnsAfter, type Extension } from '@/engine/web/extension';
import { toast } from '@/engine/web/feedback';
import { say } from '@/engine/web/i18n/say';
import type { Column } from '@/engine/web/list/columns';
import { warning } from '@/resources/warning';
import { thresholdFieldOf, warningRule } from '@/resources/warningRule';
import { WARNING_CALLS, type Evaluation, type Warning, type WarningRule } from '../calls';
import HandleDialog from './HandleDialog';
import { Statement } from './Statement';

function EvaluateButton(): ReactElement {
  const { mutate, isPending } = useMutation({
    mutationFn: () => call<Evaluation>('POST', WARNING_CALLS.evaluate, { body: {} }),
    onSuccess({ raised, cleared }) {
      announceWrite(warning.name);
      toast(
        say([
          `评估完成：新增 ${raised} 条，解除 ${cleared} 条`,
          `Evaluated: ${raised} raised, ${cleared} cleared`,
        ]),
        'success',
      );
    },
  });
  return (
    <Button
      variant="contained"
      startIcon={<PlayArrowOutlined />}
      loading={isPending}
      onClick={() => mutate()}
    >
      {say(['立即评估', 'Evaluate now'])}
    </Button>
  );
}

/** A column that shows a sentence about the row. It wraps, whereas other columns are cut short. */
function sentenceColumn(
  name: string,
  label: Label,
  sentence: (row: Row) => Label,
  show: (row: Row) => ReactNode = (row) => say(sentence(row)),
): Column {
  return {
    name,
    label,
    text: (row) => say(sentence(row)),
    display: (row) => <Box sx={{ minWidth: 176, py: 0.75, whiteSpace: 'normal' }}>{show(row)}</Box>,
  };
}

function Toolbar(): ReactElement {
  return (
    <>
      <EvaluateButton />
      <Button variant="outlined" component={LinkBase} to={warningRule.route}>
        {say(warningRule.menu.label)}
      </Button>
    </>
  );
}

const statement = sentenceColumn(
  'statement',
  ['内容', 'What was found'],
  (row) => warningStatement(row as Warning),
  (row) => <Statement row={row as Warning} />,
);

export const warningExtension: Extension = {
  columns: columnsAfter('name', statement),
  rowActions: (generated, { show }) =>
    generated.map((action) =>
      action.name === 'handle'
        ? {
            ...action,
            run: (row) => show((close) => <HandleDialog row={row as Warning} onClose={close} />),
          }
        : action,
    ),
  Toolbar,
  UnderDetail: ({ values }) => (
    <Alert severity="info" role="note" sx={{ mt: 2 }}>
      {say(warningStatement(values as Warning))}
    </Alert>
  ),
};

function describeRule(row: Values): Label {
  const { kind, threshold, minSample } = row as WarningRule;
  return WARNINGS[kind].rule(threshold, minSample);
}

function responsibleFor(row: Values): Label {
  const { responsible } = WARNINGS[(row as WarningRule).kind];
  return joinWithCommas(labelsOf(roles, responsible));
}

/** Puts the form's current values into a sentence, which also shows the threshold's unit. */
function RulePreview({ values }: { readonly values: Values }): ReactNode {
  const { kind, threshold, minSample } = values as WarningRule;
  const field = thresholdFieldOf(kind);
  const { value, problem } = parseField(field, threshold);
  const meant = problem ? WARNINGS[kind].defaults.threshold : value;
  return (
    <Alert severity="info" role="note" sx={{ mb: 1.5 }}>
      {say(describeRule({ kind, threshold: meant, minSample: minSample || 1 }))}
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
  columns: columnsAfter(
    'kind',
    sentenceColumn('rule', ['触发条件', 'Raised when'], describeRule),
    sentenceColumn('responsible', ['通知对象', 'Who is told'], responsibleFor),
  ),
  // The list already shows every field, so there is no detail view.
  rowActions: (generated) => generated.filter(({ name }) => name !== 'read'),
  Toolbar: EvaluateButton,
  UnderForm: RulePreview,
};
