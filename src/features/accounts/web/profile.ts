// Reading and saving the signed-in user's own details.
import { reloadSession } from '../../../authProvider/session';
import { verbatim } from '../../../config/label';
import { call } from '../../../dataProvider/client';
import { choices, type Fields } from '../../../engine/core/fields';
import { validate } from '../../../engine/core/record';
import type { Values } from '../../../engine/core/resource';
import type { Option } from '../../../engine/core/wire/answer';
import { CALLS, type UserInfo } from '../../../engine/core/wire/calls';
import { profileFields } from '../calls';

export interface Profile {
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
  return { ...fields, skillIds: choices(label, offered, { required, requiredMessage }) };
}

export async function loadProfile(isDoctor: boolean): Promise<Profile> {
  const [user, doctor, skills] = await Promise.all([
    call<UserInfo>('GET', CALLS.user),
    isDoctor ? call<{ skills: Option[] }>('GET', CALLS.doctor) : undefined,
    isDoctor ? call<Option[]>('GET', CALLS.skills) : [],
  ]);
  return {
    fields: withSkillChoices(profileFields(isDoctor), skills),
    values: { ...user, skillIds: doctor?.skills.map(({ id }) => id) },
  };
}

export async function saveProfile({ fields }: Profile, typed: Values): Promise<void> {
  await call('PUT', CALLS.user, { body: validate(fields, typed).values });
  await reloadSession();
}
