import type { Edition } from './enumerations';
import type { Label } from './label';
import type { Role } from './roles';
import type { Tag } from './tags';

/** The region that each province code covers. Null is the whole country. */
export const PROVINCE_REGIONS = {
  national: null,
  zj: '330000',
  hn: '460000',
  sx: '140000',
  js: '320000',
  he: '130000',
  business: null,
} as const;

export type Province = keyof typeof PROVINCE_REGIONS;

/** One site of the product. The browser's host name picks it. */
export interface Deployment {
  readonly name: string;
  /** Host names without a port. `*` takes every host that no other deployment lists. */
  readonly hosts: readonly string[];
  readonly province: Province;
  readonly gov: boolean;
  readonly separateSupervision: boolean;
  readonly buccal: boolean;
  readonly appName: Label;
  /** The product's part of the browser tab's title. */
  readonly title: Label;
  readonly loginTitle: Label;
  readonly copyright: Label;
  /** The ICP filing line, shown under the copyright. */
  readonly filing: string;
  /** Where the API is, when it is not at the page's own origin. */
  readonly apiBase?: string;
  /** The address at which families reach the site. Codes and links for them begin with it. */
  readonly publicUrl?: string;
  /** How files are sent: with a token, with signed credentials, or to a path named by their hash. */
  readonly upload: 'token' | 'signed' | 'hash';
  /** Where below the API's base the token and hash forms go, when not to the usual path. */
  readonly uploadPath?: string;
  /** Whether `Sign` orders the query's values by themselves or by their parameter names. */
  readonly signOrder: 'value' | 'name';
  /** The dashboard's map. None is shipped: the right to use one is the site's own. */
  readonly map?: {
    /** The path of its GeoJSON on the site, or under `/api` on the server. */
    readonly url: string;
    /** The 审图号, which must be shown with it. */
    readonly approvalNumber: string;
  };
  /** Tags granted on top of the standard rules, and the roles that get each. */
  readonly extraTags: Readonly<Partial<Record<Tag, readonly Role[]>>>;
}

export function deploymentFor(
  hostname: string,
  deployments: readonly Deployment[],
): Deployment | undefined {
  const listing = (host: string): Deployment | undefined =>
    deployments.find(({ hosts }) => hosts.includes(host));
  return listing(hostname.toLowerCase()) ?? listing('*');
}

export function editionOf({ gov }: { readonly gov: boolean }): Edition {
  return gov ? 'government' : 'business';
}

const PRIVATE_HOSTS = [
  /^(0|10|127|169\.254|192\.168|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))(\.\d+)+$/,
  /^\[(::1\]|f[cd][\da-f]{2}:|fe[89ab][\da-f]:)/,
  /^[^.:]+$|\.(localhost|local|localdomain|lan|internal|intranet|corp|home|home\.arpa|test)\.?$/,
];

/** Whether a host, as a URL gives it, can be reached only from inside its own network. */
export function isPrivateHost(hostname: string): boolean {
  return PRIVATE_HOSTS.some((pattern) => pattern.test(hostname));
}
