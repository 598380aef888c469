import Box from '@mui/material/Box';
import Dialog from '@mui/material/Dialog';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Form } from 'ra-core';
import { useEffect, useState, type ReactNode, type SyntheticEvent } from 'react';
import { useFormState } from 'react-hook-form';
import { useSession } from '../../../authProvider/session';
import type { Values } from '../../../engine/core/resource';
import { ApiError } from '../../../engine/web/api/ApiError';
import { Awaited } from '../../../engine/web/Awaited';
import { toast } from '../../../engine/web/feedback';
import { FieldInput } from '../../../engine/web/form/FieldInput';
import { say } from '../../../engine/web/i18n/say';
import { useCancel } from '../../../engine/web/useCancel';
import type { OverlayProps } from '../../../engine/web/widgets/OnDemand';
import { OverlayTitle } from '../../../engine/web/widgets/OverlayTitle';
import { PageFooter } from '../../../engine/web/widgets/PageFooter';
import { loadProfile, saveProfile, type Profile } from './profile';

const WIDTH = 600;

interface ProfileFormProps {
  readonly profile: Profile;
  readonly onDirtyChange: (dirty: boolean) => void;
  readonly onCancel: () => void;
  readonly onDone: () => void;
}

function ProfileFields({
  profile,
  onDirtyChange,
}: Pick<ProfileFormProps, 'profile' | 'onDirtyChange'>): ReactNode {
  const dirty = Object.keys(useFormState().dirtyFields).length > 0;
  useEffect(() => onDirtyChange(dirty), [dirty, onDirtyChange]);
  return (
    <Box sx={{ px: 3, pt: 3, pb: 1, '--label-width': '6.5em' }}>
      {Object.entries(profile.fields).map(([name, field]) => (
        <FieldInput key={name} name={name} field={field} />
      ))}
    </Box>
  );
}

function ProfileForm({ profile, onDirtyChange, onCancel, onDone }: ProfileFormProps): ReactNode {
  const { mutateAsync: save, isPending } = useMutation({
    mutationFn: (typed: Values) => saveProfile(profile, typed),
    onSuccess() {
      toast(say(['保存成功', 'Saved']), 'success');
      onDone();
    },
  });
  // The form puts whatever this resolves to on its fields.
  const submit = (typed: Values): Promise<object | void> =>
    save(typed).catch((error) => (error instanceof ApiError ? error.body.errors : undefined));
  return (
    <Form
      defaultValues={profile.values}
      onSubmit={submit}
      noValidate
      disableInvalidFormNotification
    >
      <ProfileFields profile={profile} onDirtyChange={onDirtyChange} />
      <PageFooter onCancel={onCancel} confirm={{ busy: isPending }} />
    </Form>
  );
}

/** The dialog belongs to no tab, so the tabs' own question on unloading does not cover it. */
function useUnloadQuestion(dirty: boolean): void {
  useEffect(() => {
    const ask = (event: Event): void => (dirty ? event.preventDefault() : undefined);
    addEventListener('beforeunload', ask);
    return () => removeEventListener('beforeunload', ask);
  }, [dirty]);
}

export default function ProfileDialog({ onClose }: OverlayProps): ReactNode {
  const isDoctor = useSession().user.type === 1;
  const [dirty, setDirty] = useState(false);
  const cancel = useCancel(dirty, onClose);
  useUnloadQuestion(dirty);
  const query = useQuery({
    queryKey: ['profile', isDoctor],
    queryFn: () => loadProfile(isDoctor),
    // Read once for each opening, since a refetch would overwrite what is being typed.
    staleTime: Infinity,
    gcTime: 0,
  });
  return (
    <Dialog
      open
      onClose={(event: SyntheticEvent) => cancel(event)}
      slotProps={{ paper: { sx: { width: WIDTH } } }}
    >
      <OverlayTitle label={['个人信息', 'Personal info']} onClose={cancel} />
      <Box sx={{ overflowY: 'auto' }}>
        {query.data ? (
          <ProfileForm
            profile={query.data}
            onDirtyChange={setDirty}
            onCancel={cancel}
            onDone={onClose}
          />
        ) : (
          <Awaited query={query} />
        )}
      </Box>
    </Dialog>
  );
}
