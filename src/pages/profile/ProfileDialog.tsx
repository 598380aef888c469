import Box from '@mui/material/Box';
import Dialog from '@mui/material/Dialog';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Form } from 'ra-core';
import type { ReactNode } from 'react';
import { useSession } from '../../authProvider/session';
import { ApiError } from '../../dataProvider/client';
import { toast } from '../../feedback';
import { say } from '../../i18n/say';
import type { OverlayProps } from '../../layout/OnDemand';
import { OverlayTitle } from '../../layout/OverlayTitle';
import type { Values } from '../../manifest/resource';
import { FieldInput } from '../../views/form/FieldInput';
import { LoadFailure } from '../../views/LoadFailure';
import { PageFooter } from '../../widgets/PageFooter';
import { LoadingLines } from '../../widgets/Placeholder';
import { loadProfile, saveProfile, type Profile } from './profile';

const WIDTH = 600;

function ProfileForm({ profile, onClose }: OverlayProps & { profile: Profile }): ReactNode {
  const { mutateAsync: save, isPending } = useMutation({
    mutationFn: (typed: Values) => saveProfile(profile, typed),
    onSuccess() {
      toast(say(['保存成功', 'Saved']), 'success');
      onClose();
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
      <Box sx={{ px: 3, pt: 3, pb: 1, '--label-width': '6.5em' }}>
        {Object.entries(profile.fields).map(([name, field]) => (
          <FieldInput key={name} name={name} field={field} />
        ))}
      </Box>
      <PageFooter onCancel={onClose} confirm={{ busy: isPending }} />
    </Form>
  );
}

export default function ProfileDialog({ onClose }: OverlayProps): ReactNode {
  const isDoctor = useSession().user.type === 1;
  const { data, error, refetch } = useQuery({
    queryKey: ['profile', isDoctor],
    queryFn: () => loadProfile(isDoctor),
    // Read once for each opening, since a refetch would overwrite what is being typed.
    staleTime: Infinity,
    gcTime: 0,
  });
  return (
    <Dialog
      open
      // A stray click outside must not throw away what was typed.
      onClose={(_, reason) => reason !== 'backdropClick' && onClose()}
      slotProps={{ paper: { sx: { width: WIDTH } } }}
    >
      <OverlayTitle label={['个人信息', 'Personal info']} onClose={onClose} />
      <Box sx={{ overflowY: 'auto' }}>
        {data && <ProfileForm profile={data} onClose={onClose} />}
        {error && <LoadFailure error={error} onRetry={() => void refetch()} />}
        {!data && !error && <LoadingLines />}
      </Box>
    </Dialog>
  );
}
