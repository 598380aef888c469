import type { ReactElement } from 'react';
import { CanAccess } from 'react-admin';
import type { Label } from '@/config';
import { call } from '@/dataProvider/client';
import { kappaText } from '@/dental/kappa';
import { pathTo } from '@/engine/core/paths';
import type { Row } from '@/engine/core/resource';
import type { ListTools } from '@/engine/web/extension';
import { useSay } from '@/engine/web/i18n/say';
import type { RowAction } from '@/engine/web/list/rowActions';
import { generatedScreen } from '@/engine/web/screens';
import { Hint } from '@/engine/web/widgets/marks';
import { withId } from '@/features/visits/calls';
import { supervision } from '@/resources/supervision';
import { SUPERVISION_CALLS, type Supervision } from '../calls';
import { isOffered, sheetPath } from './workflow';

/** A sample is drawn from its model's row, so there is no button to add one here. */
function WhereToDraw(): ReactElement {
  return (
    <CanAccess resource={supervision.name} action="create">
      <Hint>
        {useSay()([
          '抽样：执行 → 模型的“更多” → 抽样督导',
          "To draw a sample: Work → a model's “More”",
        ])}
      </Hint>
    </CanAccess>
  );
}

/** These actions only navigate: each step is taken on the detail page, where its history is visible. */
function rowActions(generated: readonly RowAction[], { navigate }: ListTools): RowAction[] {
  const linkAction = (name: string, label: Label, to: (row: Row) => string): RowAction => ({
    name,
    label,
    offered: (row) => isOffered(name, row),
    run: (row) => navigate(to(row)),
  });
  const page = (row: Row): string => pathTo(supervision, 'show', row);
  return [
    ...generated.filter(({ name }) => name === 'read'),
    linkAction('submit', ['录入复核', 'Re-examine'], ({ id }) => sheetPath(id)),
    linkAction('answer', ['去回复', 'Answer'], page),
    linkAction('close', ['去确认', 'Confirm'], page),
    ...generated.filter(({ name }) => name === 'delete'),
  ];
}

/** For each supervision, what its supervisor would lose. */
async function deletionWarnings(rows: readonly Row[]): Promise<Label[]> {
  const waiting = (rows as readonly Supervision[]).filter(({ status }) => status === 'waiting');
  const warnings: Label[] = [];
  for (const { id, displayName: name, names } of waiting) {
    const count = await call<number>('GET', withId(SUPERVISION_CALLS.entries, id));
    const by = String(names.supervisorId);
    if (count > 0) {
      warnings.push([
        `${by}已在“${name}”中记录了 ${count} 名儿童的复核结果，将一并删除。`,
        `${by}'s entries in “${name}” (${count}) will be deleted too.`,
      ]);
    }
  }
  return waiting.length > 0
    ? [...warnings, ['督导专家会收到通知。', 'The supervisor will be told.']]
    : [];
}

export default generatedScreen(supervision, 'list', {
  AddButton: null,
  Toolbar: WhereToDraw,
  columns: (generated) =>
    generated.map((column) =>
      column.name === 'kappa'
        ? { ...column, display: (row) => kappaText((row as Supervision).kappa) }
        : column,
    ),
  rowActions,
  deletionWarnings,
});
