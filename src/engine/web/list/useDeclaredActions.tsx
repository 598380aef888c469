import { lazy, Suspense, useState, type ReactElement } from 'react';
import { useNavigate } from 'react-admin';
import { actionForm, type Action } from '../../core/actions';
import { filledPath } from '../../core/paths';
import { newRowValues } from '../../core/record';
import type { Resource, Row } from '../../core/resource';
import { useApi, useViewer } from '../api/providers';
import { confirm, toast } from '../feedback';
import { useReceipt } from '../form/useReceipt';
import { useSay } from '../i18n/say';
import { inputsOfRow } from '../kinds/shownFields';

const OutcomeDialog = lazy(() => import('./OutcomeDialog'));
const ActionDialog = lazy(async () => ({
  default: (await import('../form/ActionDialog')).ActionDialog,
}));

interface DeclaredActions {
  /** Without a row, the user is asked which one, by the action's `by` field. */
  readonly start: (name: string, action: Action, row?: Row) => void;
  /** The dialog that is open, for the list to draw. */
  readonly overlay: ReactElement;
}

/** Takes the user through an action of the manifest: its questions, the call, and its outcome. */
export function useDeclaredActions(resource: Resource): DeclaredActions {
  const say = useSay();
  const api = useApi();
  const viewer = useViewer();
  const navigate = useNavigate();
  const { receipt, acknowledge } = useReceipt();
  const [asking, setAsking] = useState<{ name: string; action: Action; row?: Row }>();
  const [outcome, setOutcome] = useState<{ action: Action; answer: Row }>();

  const finish = async (action: Action, answer: Row): Promise<void> => {
    await acknowledge(answer);
    setOutcome(action.shows && { action, answer });
    const path = action.opens && filledPath(action.opens, answer);
    if (path) {
      navigate(path);
    }
  };

  const perform = async (name: string, action: Action, row: Row): Promise<void> => {
    const title = `${say(action.label)} · ${row.displayName}`;
    if (action.confirm && !(await confirm({ title, message: say(action.confirm) }))) {
      return;
    }
    // The data provider tells the user of a refusal.
    const answer = await api.runAction(resource.name, row.id, name).catch(() => undefined);
    if (answer) {
      toast(say(['操作成功', 'Done']), 'success');
      await finish(action, answer.data);
    }
  };

  return {
    start(name, action, row) {
      const form = actionForm(resource, action, row);
      const asksNothing = inputsOfRow(form, viewer, newRowValues(form)).length === 0;
      return row && asksNothing
        ? void perform(name, action, row)
        : setAsking({ name, action, row });
    },
    overlay: (
      <Suspense>
        {asking && (
          <ActionDialog
            {...asking}
            resource={resource}
            onAnswer={(answer) => void finish(asking.action, answer)}
            onClose={() => setAsking(undefined)}
          />
        )}
        {receipt}
        {outcome && <OutcomeDialog {...outcome} onClose={() => setOutcome(undefined)} />}
      </Suspense>
    ),
  };
}
