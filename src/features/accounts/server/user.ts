// The calls about the signed-in user's own account.
import { createHmac } from 'node:crypto';
import { eq } from 'drizzle-orm';
import { PROVINCE_REGIONS, provinceOf, Role } from '@/config';
import { allRegions, regionNames } from '@/config/regions';
import { normalisePhone, phoneProblem } from '@/engine/core/credentials';
import { OPTION } from '@/engine/core/openapi/operations';
import { IDS, listOf, objectOf, rowOf, shape, TEXT } from '@/engine/core/openapi/schemas';
import { NOT_A_REGION } from '@/engine/core/problems';
import { validate } from '@/engine/core/record';
import type { Row } from '@/engine/core/resource';
import { CALLS, type UserInfo } from '@/engine/core/wire';
import { hasId } from '@/engine/server/database';
import { withAddress, withAddresses } from '@/engine/server/files/addresses';
import { read, readAll, toOption, unrestricted, update } from '@/engine/server/gateway';
import { endpoint, type Call, type Endpoint } from '@/engine/server/http/endpoint';
import { Refusal, refuseProblems, refuseUnknown } from '@/engine/server/refusal';
import { admin } from '@/resources/admin';
import { avatar, doctor, profileFields } from '@/resources/doctor';
import { skills } from '@/resources/skills';
import { ACCOUNT_CALLS } from '../calls';
import { accountColumn, accountResource } from './account';
import { hasFirstPassword } from './passwords';
import { accountSession, isFactorDue, noteRightsKnown } from './sessions';

function provinceKey(region: string | null): string | undefined {
  const province = region && provinceOf(region);
  return Object.entries(PROVINCE_REGIONS).find(([, code]) => code && code === province)?.[0];
}

async function userInfo(call: Call): Promise<UserInfo> {
  const { deployment } = call;
  const { account, principal, passwordDue: enforced } = accountSession(call);
  const passwordDue = enforced ?? ((await hasFirstPassword(call.db, account)) ? 'oneTime' : null);
  const { territory } = principal.viewer;
  const row = await read(unrestricted(call), accountResource(account), account.id);
  const picture = row.avatar && withAddress(call.files, row.avatar, avatar.public);
  return {
    id: row.id,
    name: row.nickname ?? row.name,
    realName: row.name,
    phone: row.phone,
    role: account.role,
    type: account.role === Role.doctor ? 1 : 0,
    province: provinceKey(territory) ?? deployment.province,
    gov: deployment.gov,
    supervise: account.supervise,
    gender: row.gender,
    region_code: row.homeRegionCode,
    introduction: row.introduction,
    avatar: picture?.url ?? null,
    avatar_image: picture,
    hospitalId: account.hospitalId,
    territory,
    workplace: String(row.names.hospitalId ?? (territory ? regionNames(territory).join('') : '')),
    mustChangePassword: passwordDue !== null,
    passwordDue: passwordDue ?? undefined,
    mustAddFactor: isFactorDue(account, call.safeguards.passwordPolicy),
    passwordPolicy: call.safeguards.passwordPolicy,
    draftKey: createHmac('sha256', call.files.secret)
      .update(`drafts ${deployment.name} ${row.id}`)
      .digest('hex'),
  };
}

/** The profile has its own name for the account's avatar. */
function blameAvatarImage(error: unknown): never {
  const problem = error instanceof Refusal && error.details.problems?.avatar;
  refuseProblems(problem ? { avatar_image: problem } : {}, { avatar_image: avatar });
  throw error;
}

async function saveProfile(call: Call): Promise<UserInfo> {
  const { account } = accountSession(call);
  const system = unrestricted(call);
  // A client that does not send skills or an avatar leaves them as they are.
  const fields = profileFields(account.role === Role.doctor && 'skillIds' in call.body);
  refuseUnknown(call.body, Object.keys(fields));
  const { values, problems } = validate(fields, call.body);
  const { name, region_code: homeRegionCode, avatar_image: picture, ...rest } = values;
  if (typeof homeRegionCode === 'string' && !allRegions().has(homeRegionCode)) {
    problems.region_code = NOT_A_REGION;
  }
  refuseProblems(problems, fields);
  const { version } = await read(system, accountResource(account), account.id);
  await update(system, accountResource(account), account.id, {
    ...rest,
    ...('avatar_image' in call.body && { avatar: picture }),
    // Left at the real name, it follows an admin's later correction of that.
    nickname: name === account.name ? null : name,
    homeRegionCode,
    version,
  }).catch(blameAvatarImage);
  return userInfo(call);
}

async function callersDoctorRow(call: Call): Promise<Row> {
  const row = await read(call, doctor, accountSession(call).account.id);
  return {
    ...withAddresses(call.files, doctor, row),
    skills: (await readAll(call, skills, hasId(skills, row.skillIds))).map(toOption),
  };
}

/** Only accounts in the caller's scope are named, so this is no directory of other people's phones. */
async function namesOnPhone(call: Call): Promise<string[]> {
  const { phone = '' } = call.query;
  const problem = phoneProblem(phone);
  refuseProblems(problem ? { phone: problem } : {}, doctor.fields);
  const onPhone = eq(accountColumn('phone'), normalisePhone(phone));
  const rows = [
    ...(await readAll(call, doctor, onPhone)),
    ...(await readAll(call, admin, onPhone)),
  ];
  return rows.map(({ name }) => name);
}

const USER_INFO = shape<UserInfo>('UserInfo');

export const userEndpoints: readonly Endpoint[] = [
  endpoint({
    path: CALLS.userInfo,
    summary: ['当前用户，并重新载入其权限', 'The signed-in user, whose rights this reloads'],
    access: 'token',
    answer: USER_INFO,
    async handle(call) {
      await noteRightsKnown(call.db, accountSession(call));
      return userInfo(call);
    },
  }),
  endpoint({
    path: ACCOUNT_CALLS.userNames,
    summary: ['范围内使用某手机号的账号', 'The names on a phone, within the scope'],
    access: { right: 'create', of: doctor },
    query: { phone: doctor.fields.phone },
    answer: listOf(TEXT),
    handle: namesOnPhone,
  }),
  endpoint({
    path: ACCOUNT_CALLS.user,
    summary: ['个人资料', "The user's profile"],
    access: 'session',
    answer: USER_INFO,
    handle: userInfo,
  }),
  endpoint({
    method: 'PUT',
    path: ACCOUNT_CALLS.user,
    summary: ['修改个人资料', 'Change the profile. Only a doctor has skills'],
    access: 'session',
    fields: { ...profileFields(false), skillIds: IDS },
    answer: USER_INFO,
    handle: saveProfile,
  }),
  endpoint({
    path: ACCOUNT_CALLS.doctor,
    summary: ['当前医生及其技能', 'The signed-in doctor, with their skills'],
    access: { right: 'read', of: doctor },
    answer: { allOf: [rowOf(doctor), objectOf({ skills: listOf(OPTION) })] },
    handle: callersDoctorRow,
  }),
  endpoint({
    path: ACCOUNT_CALLS.skills,
    summary: ['技能选项', 'The skills, as options'],
    access: { right: 'read', of: skills },
    answer: listOf(OPTION),
    handle: async (call) => (await readAll(call, skills)).map(toOption),
  }),
];
