// The dialog in which users read and edit their own details.
import { Box, Dialog } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useEffect, useState, type ReactNode, type SyntheticEvent } from 'react';
import { Form } from 'react-admin';
import { useFormContext, useFormState, useWatch } from 'react-hook-form';
import { currentSession, reloadSession, useSession } from '@/authProvider/session';
import { verbatim } from '@/config';
import { call } from '@/dataProvider/client';
import { choices, type Fields } from '@/engine/core/fields';
import { only, sameValue, validate } from '@/engine/core/record';
import type { Values } from '@/engine/core/resource';
import type { Option, UserInfo } from '@/engine/core/wire';
import { ApiError } from '@/engine/web/api/ApiError';
import { toast } from '@/engine/web/feedback';
import { FieldInput } from '@/engine/web/form/FieldInput';
import { say } from '@/engine/web/i18n/say';
import { useKeep, useRestored } from '@/engine/web/keptWork';
import type { OverlayProps } from '@/engine/web/widgets/Boundary';
import { OverlayTitle, useCancel } from '@/engine/web/widgets/dialogs';
import { noneYet } from '@/engine/web/widgets/NoneYet';
import { PageFooter } from '@/engine/web/widgets/PageFooter';
import { Awaited, Notice } from '@/engine/web/widgets/Placeholder';
import { skills as skillList } from '@/resources/skills';
import { profileFields } from '@/resources/doctor';
import { ACCOUNT_CALLS } from '../calls';

interface Profile {
  readonly fields: Fields;
  readonly values: Values;
}

/** Skills are few, so the form shows them all as boxes to tick. */
function withSkillChoices(fields: Fields, skills: readonly Option[]): Fields {
  if (!fields.skillIds) {
    return fields;
  }
  const { label, required, requiredMessage } = fields.skillIds;
  const offered = skills.map(({ id, name }) => ({ value: id, label: verbatim(name) }));
  const none = offered.length > 0 ? undefined : noneYet(skillList, currentSession().viewer).words;
  const options = { required, requiredMessage: none ?? requiredMessage, help: none };
  return { ...fields, skillIds: choices(label, offered, options) };
}

async function loadProfile(isDoctor: boolean): Promise<Profile> {
  const [user, doctor, skills] = await Promise.all([
    call<UserInfo>('GET', ACCOUNT_CALLS.user),
    isDoctor ? call<{ skills: Option[] }>('GET', ACCOUNT_CALLS.doctor) : undefined,
    isDoctor ? call<Option[]>('GET', ACCOUNT_CALLS.skills) : [],
  ]);
  return {
    fields: withSkillChoices(profileFields(isDoctor), skills),
    values: { ...user, skillIds: doctor?.skills.map(({ id }) => id) },
  };
}

/** react-admin shows the object that a submit resolves to as errors under the fields. */
function fieldErrors(error: unknown): object | undefined {
  return error instanceof ApiError ? error.body.errors : undefined;
}

const WIDTH = 600;
/** As the user menu's item names it. */
const PROFILE_DRAFT = 'profile';

interface KeptProfile {
  readonly typed: Values;
  /** What those fields held when the typing began. */
  readonly over: Values;
}

interface ProfileFieldsProps extends Profile {
  readonly onDirtyChange: (dirty: boolean) => void;
}

function ProfileFields({ fields, values, onDirtyChange }: ProfileFieldsProps): ReactNode {
  const { dirtyFields } = useFormState();
  const { setValue } = useFormContext<Values>();
  const dirty = Object.keys(dirtyFields).length > 0;
  const restored = useRestored<KeptProfile>(PROFILE_DRAFT);
  const typed = only(useWatch<Values>(), (name) => name in dirtyFields);
  const over = only({ ...values, ...restored?.over }, (name) => name in typed);
  useKeep(PROFILE_DRAFT, dirty ? ({ typed, over } satisfies KeptProfile) : undefined);
  const overtaken = Object.entries(fields)
    .filter(([name]) => name in typed && !sameValue(over[name], values[name]))
    .map(([, { label }]) => say(label));
  useEffect(() => {
    // After the form has reset itself to the profile, which it does in a later effect than this.
    queueMicrotask(() => {
      for (const [name, value] of Object.entries(restored?.typed ?? {})) {
        setValue(name, value, { shouldDirty: true });
      }
    });
  }, [restored, setValue]);
  useEffect(() => onDirtyChange(dirty), [dirty, onDirtyChange]);
  return (
    <Box sx={{ px: 3, pt: 3, pb: 1, '--label-width': '6.5em' }}>
      {overtaken.length > 0 && (
        <Notice severity="warning">
          {say([
            `${overtaken.join('、')}在这份草稿之后已被修改。确定将覆盖那次修改，取消则保留。`,
            `Changed since this draft: ${overtaken.join(', ')}. Saving replaces that change, and cancelling keeps it.`,
          ])}
        </Notice>
      )}
      {Object.entries(fields).map(([name, field]) => (
        <FieldInput key={name} name={name} field={field} />
      ))}
    </Box>
  );
}

/** Warns before a reload loses edits. The tabs do the same, but this dialog is in no tab. */
function useUnloadWarning(dirty: boolean): void {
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
  useUnloadWarning(dirty);
  const query = useQuery({
    queryKey: ['profile', isDoctor],
    queryFn: () => loadProfile(isDoctor),
    // Read once for each opening, since a refetch would overwrite what is being typed.
    staleTime: Infinity,
    gcTime: 0,
  });
  const { data: profile } = query;
  const { mutateAsync: save, isPending } = useMutation({
    async mutationFn(body: Values) {
      await call('PUT', ACCOUNT_CALLS.user, { body });
      await reloadSession();
    },
    onSuccess() {
      toast(say(['保存成功', 'Saved']), 'success');
      onClose();
    },
  });
  return (
    <Dialog
      open
      onClose={(event: SyntheticEvent) => cancel(event)}
      slotProps={{ paper: { sx: { width: WIDTH } } }}
    >
      <OverlayTitle label={['个人信息', 'Personal info']} onClose={cancel} />
      <Box sx={{ overflowY: 'auto' }}>
        {profile ? (
          <Form
            defaultValues={profile.values}
            onSubmit={(typed: Values) =>
              save(validate(profile.fields, typed).values).catch(fieldErrors)
            }
            noValidate
            disableInvalidFormNotification
          >
            <ProfileFields {...profile} onDirtyChange={setDirty} />
            <PageFooter onCancel={cancel} confirm={{ busy: isPending }} />
          </Form>
        ) : (
          <Awaited query={query} />
        )}
      </Box>
    </Dialog>
  );
}
