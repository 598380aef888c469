import type { Deployment } from './deployment';
import type { Label } from './label';
import { Role, roleGroups } from './roles';

export const TAGS = [
  'super_admin',
  'area_admin',
  'admin',
  'doctor',
  'statistics',
  'wgfb',
  'tufu',
  'supervise',
  'push',
  'staff_push',
  'activity',
  'business',
  'banner',
  'coupon',
  'service',
  '通知管理',
] as const;

export type Tag = (typeof TAGS)[number];

export interface TagHolder {
  readonly role: Role;
  readonly gov: boolean;
  readonly supervise: boolean;
  /** The `type` of each model type the user may view: 1 sealant, 2 fluoride. */
  readonly programmes: readonly number[];
}

/** A user's permission tags: the standard rules, and whatever the deployment adds. */
export function grantedTags(holder: TagHolder, extraTags: Deployment['extraTags'] = {}): Tag[] {
  const { role, gov, supervise, programmes } = holder;
  const is = roleGroups(role);
  const held: Record<Tag, boolean> = {
    super_admin: is.superAdmin,
    area_admin: gov && is.areaAdmin,
    admin: is.anyAdmin,
    doctor: true,
    statistics: true,
    wgfb: programmes.includes(1),
    tufu: programmes.includes(2),
    supervise: gov && supervise,
    push: gov ? is.superAdmin : is.hospitalAdmin,
    staff_push: false,
    activity: is.anyAdmin,
    business: !gov,
    banner: !gov && is.anyAdmin,
    coupon: !gov && is.hospitalAdmin,
    service: false,
    通知管理: false,
  };
  return TAGS.filter((tag) => held[tag] || extraTags[tag]?.includes(role));
}

/** What, besides a role, can give a user tags. The review of rights names these. */
export const TAG_CONDITIONS = {
  supervise: ['须为督导专家', 'held with the supervise flag'],
  programme: [
    '须可查看相应的模型类型',
    'held by those who may view a model type of that programme',
  ],
} as const satisfies Record<string, Label>;

/** The tags that a role always has, and those that it has under each condition. */
export function tagsByCondition(
  role: Role,
  gov: boolean,
  extraTags?: Deployment['extraTags'],
): Record<'always' | keyof typeof TAG_CONDITIONS, Tag[]> {
  const plain = { role, gov, supervise: false, programmes: [] };
  return {
    always: grantedTags(plain, extraTags),
    // Only a doctor's account has the flag.
    supervise: grantedTags({ ...plain, supervise: role === Role.doctor }),
    programme: grantedTags({ ...plain, programmes: [1, 2] }),
  };
}

/** Any one of the comma-separated tags is enough. Asking for none lets everyone in. */
export function holdsAny(tags: readonly string[], required: string | undefined): boolean {
  return !required || required.split(',').some((tag) => tags.includes(tag.trim()));
}
