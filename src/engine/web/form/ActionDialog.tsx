import { useState, type ReactElement, type ReactNode } from 'react';
import { SaveContextProvider, type SaveHandlerCallbacks } from 'react-admin';
import { actionForm, type Action } from '../../core/actions';
import type { Resource, Row, Values } from '../../core/resource';
import type { ApiError } from '../api/ApiError';
import { useApi, useViewer } from '../api/providers';
import { ExtensionContext } from '../extension';
import { useSay } from '../i18n/say';
import { FormDialog } from '../widgets/dialogs';
import { Notice } from '../widgets/Placeholder';
import { RowForm } from './RowForm';

interface ActionDialogProps {
  readonly resource: Resource;
  readonly name: string;
  readonly action: Action;
  /** Absent where the dialog asks which row. */
  readonly row?: Row;
  /** May put a refusal's question to the user. With the values that it gives, the action runs again. */
  readonly settle?: (refusal: ApiError, sent: Values) => Promise<Values | undefined>;
  readonly onAnswer?: (answer: Row) => void;
  readonly onClose: () => void;
  /** Shown above the fields, inside their form. */
  readonly children?: ReactNode;
}

/** Asks an action's `fields`, then runs it. */
export function ActionDialog(props: ActionDialogProps): ReactElement {
  const { resource, name, action, row, settle, onAnswer, onClose, children } = props;
  const say = useSay();
  const api = useApi();
  const viewer = useViewer();
  const run = (values: Values): Promise<{ data: Row }> =>
    api.runAction(resource.name, row?.id, name, values).catch(async (refusal: ApiError) => {
      const more = await settle?.(refusal, values);
      return more ? run({ ...values, ...more }) : Promise.reject(refusal);
    });
  const [saving] = useState({
    save: (values: Values, { onSuccess, onError, meta }: SaveHandlerCallbacks = {}) =>
      run({ ...values, ...(meta as Values) }).then(
        ({ data }) => {
          onSuccess?.(data);
          onAnswer?.(data);
        },
        (error: Error) => onError?.(error),
      ),
  });
  return (
    <FormDialog
      title={`${say(action.label)} · ${row?.displayName ?? say(resource.label)}`}
      onClose={onClose}
    >
      {(frame) => (
        // The resource's extension belongs to its create and edit forms, not to an action's.
        <ExtensionContext value={{}}>
          <SaveContextProvider value={saving}>
            <RowForm
              draft={{
                resource: actionForm(resource, action, row),
                viewer,
                action: `${name} ${row?.id}`,
              }}
              notice={
                <>
                  {action.confirm && <Notice severity="info">{say(action.confirm)}</Notice>}
                  {children}
                </>
              }
              quiet={action.shows !== undefined}
              {...frame}
            />
          </SaveContextProvider>
        </ExtensionContext>
      )}
    </FormDialog>
  );
}
