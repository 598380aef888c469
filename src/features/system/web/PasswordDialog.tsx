import { Alert, Stack } from '@mui/material';
import { useQueryClient } from '@tanstack/react-query';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Form, TextInput, type TextInputProps } from 'react-admin';
import type { Label } from '@/config';
import type { ApiError } from '@/engine/web/api/ApiError';
import { useSay } from '@/engine/web/i18n/say';
import { FormDialog } from '@/engine/web/widgets/dialogs';
import { PageFooter } from '@/engine/web/widgets/PageFooter';
import { SYSTEM_PAGE } from '../calls';

type Typed = Partial<Record<string, string>>;

interface EntryProps extends Omit<TextInputProps, 'label' | 'helperText'> {
  readonly label: Label;
  readonly help?: Label;
  readonly optional?: boolean;
}

/** Not a manifest's field, which would be trimmed as a password must not be. */
export function Entry({ label, help, optional, ...input }: EntryProps): ReactElement {
  const say = useSay();
  const missing = say(['此项必填', 'Required']);
  return (
    <TextInput
      label={<span>{say(label)}</span>}
      helperText={help && <span>{say(help)}</span>}
      autoComplete="off"
      validate={(text?: string) => (text || optional ? undefined : missing)}
      {...input}
    />
  );
}

interface PasswordDialogProps {
  readonly title: Label;
  readonly values?: Typed;
  /** Gets the children's values too. */
  readonly send: (typed: Typed) => Promise<unknown>;
  readonly onClose: () => void;
  readonly children: ReactNode;
  /** Further buttons. */
  readonly buttons?: ReactNode;
}

/** A form that ends with the admin's own password. */
export function PasswordDialog(props: PasswordDialogProps): ReactElement {
  const { title, values = {}, send, onClose, children, buttons } = props;
  const say = useSay();
  const queries = useQueryClient();
  const [record] = useState(values);
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();
  /** react-admin puts the errors that this gives under their inputs. */
  const submit = async (typed: Typed): Promise<unknown> => {
    setBusy(true);
    setFailure(undefined);
    try {
      await send(typed);
      return onClose();
    } catch (error) {
      const { body, message } = error as ApiError;
      setFailure(body?.errors ? undefined : message);
      return body?.errors;
    } finally {
      setBusy(false);
      void queries.invalidateQueries({ queryKey: [SYSTEM_PAGE] });
    }
  };
  return (
    <FormDialog title={say(title)} onClose={onClose}>
      {({ onCancel }) => (
        <Form record={record} onSubmit={submit} noValidate disableInvalidFormNotification>
          <Stack spacing={2} sx={{ px: 3, pt: 3, pb: 1, overflowWrap: 'anywhere' }}>
            {children}
            {/* Without `new-password`, the browser would fill it in for whoever sits there. */}
            <Entry
              source="password"
              type="password"
              autoComplete="new-password"
              label={['您的登录密码', 'Your password']}
            />
            {failure && <Alert severity="error">{failure}</Alert>}
          </Stack>
          <PageFooter onCancel={onCancel} confirm={{ busy }}>
            {buttons}
          </PageFooter>
        </Form>
      )}
    </FormDialog>
  );
}
