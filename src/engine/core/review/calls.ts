// Who may make each call, for the permission table and the API page.
import type { Label } from '@/config';
import { grantsOf, rightOf, type CallAccess, type Declaration } from '../call';
import type { Grant } from '../permissions';
import type { Catalogue } from '../resource';
import { describeGrants, worded } from './fieldRules';

export interface CallReview extends Pick<Declaration, 'method' | 'path' | 'summary'> {
  /** The name of the resource that it belongs to. */
  readonly resource: string | null;
  /** `granted` needs one of `grants`. */
  readonly access: keyof typeof UNGRANTED | 'granted';
  /** The right that those come from, as `school.read`. */
  readonly right?: string;
  readonly grants?: readonly Grant[];
  readonly who: Label;
}

export const OTHER_CALLS: Label = ['账号、文件与站点', 'Account, files and site'];

const UNGRANTED = {
  anyone: ['任何人，无需登录', 'anyone, with no login'],
  key: ['持有链接密钥或凭证的人，无需登录', 'whoever has its key or proof, with no login'],
  token: [
    '任何已登录用户，包括须先改密码的',
    'any session, even one that must change its password',
  ],
  session: ['任何已登录用户', 'any session'],
} as const satisfies Record<Extract<CallAccess, string>, Label>;

export function reviewCall(call: Declaration, resources: Catalogue): CallReview {
  const { method, path, summary, access } = call;
  const { right, of: owner } = rightOf(access) ?? {};
  const [nearest] = resources.all
    .filter(({ api }) => path.startsWith(`${api}/`))
    .sort((one, other) => other.api.length - one.api.length);
  const placed = { method, path, summary, resource: (owner ?? nearest)?.name ?? null };
  if (typeof access === 'string') {
    return { ...placed, access, who: UNGRANTED[access] };
  }
  const grants = [...new Set(grantsOf(access))];
  const holders = describeGrants(grants);
  return {
    ...placed,
    access: 'granted',
    right: owner && `${owner.name}.${right}`,
    grants,
    who: right ? worded(['{}：{}', '{}: {}'], right, holders) : holders,
  };
}

/** In order of path, so that a new call moves no other. */
export function reviewCalls(calls: readonly Declaration[], resources: Catalogue): CallReview[] {
  const key = ({ path, method }: CallReview): string => `${path} ${method}`;
  return calls
    .map((call) => reviewCall(call, resources))
    .sort((one, other) => (key(one) < key(other) ? -1 : 1));
}
