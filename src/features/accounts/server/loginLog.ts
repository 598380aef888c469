// Writes and reads the login log.
import { and, gt, inArray, sql } from 'drizzle-orm';
import { editionOf, inLanguage, PROVINCE_REGIONS } from '@/config';
import { mask } from '@/engine/core/formats';
import type { Call, OpenCall } from '@/engine/server/http/endpoint';
import { entryAsRow, inRealm, logEndpoints, realmName } from '@/engine/server/logs/paging';
import { loginLog, type LoginOutcome } from '@/resources/loginLog';
import { belongsTo, userPrincipal, type Account } from './account';
import { login } from './tables';

// Most browsers also claim to be those further down, so the order matters.
const BROWSERS: readonly (readonly [name: string, pattern: RegExp])[] = [
  ['WeChat', /MicroMessenger\/(\d{1,4})/],
  ['DingTalk', /DingTalk\/(\d{1,4})/],
  ['QQ', /QQBrowser\/(\d{1,4})/],
  ['Edge', /Edg\w{0,3}\/(\d{1,4})/],
  ['Firefox', /(?:Firefox|FxiOS)\/(\d{1,4})/],
  ['Chrome', /(?:Chrome|CriOS)\/(\d{1,4})/],
  ['Safari', /Version\/(\d{1,4})/],
];

const SYSTEMS = ['OpenHarmony', 'Android', 'iPhone', 'iPad', 'Windows', 'Macintosh', 'Linux'];

const MAX_LENGTH = 40;

/** A `User-Agent` as `Chrome 120 · Windows`. Any other program is named by how its header starts. */
export function browserIn(userAgent: string | undefined = ''): string | null {
  const [browser] = BROWSERS.flatMap(([name, pattern]) => {
    const version = pattern.exec(userAgent)?.[1];
    return version ? `${name} ${version}` : [];
  });
  if (!browser) {
    return userAgent.replace(/[^ -~]/g, '').slice(0, MAX_LENGTH) || null;
  }
  return [browser, SYSTEMS.find((name) => userAgent.includes(name)) ?? []].flat().join(' · ');
}

/** Failures that can be repeated without end. The lockout bounds an account's wrong passwords. */
const REPEATABLE: readonly LoginOutcome[] = [
  'locked',
  'unknownPhone',
  'malformed',
  'disabled',
  'otherSite',
];

/** Past so many repeatable failures in so many minutes, the rest are only counted. */
const FLOOD = { perAddress: 30, inAll: 300, minutes: 15 } as const;

type Origin = Pick<OpenCall, 'db' | 'deployment' | 'ip' | 'userAgent'>;

async function isFlooded({ db, ip }: Origin): Promise<boolean> {
  const [recent] = await db
    .select({
      inAll: sql<number>`count(*)::integer`,
      here: sql<number>`count(*) filter (where ${login.address} = ${ip})::integer`,
    })
    .from(login)
    .where(
      and(
        inArray(login.outcome, REPEATABLE),
        gt(login.at, sql`now() - make_interval(mins => ${FLOOD.minutes})`),
      ),
    );
  return recent !== undefined && (recent.inAll >= FLOOD.inAll || recent.here >= FLOOD.perAddress);
}

interface Caller {
  /** Only a well-formed phone is logged: anything else typed in that box may be a password. */
  readonly phone?: string;
  readonly account?: Account;
}

export async function noteLogin(
  call: Origin,
  outcome: LoginOutcome,
  { phone, account }: Caller = {},
): Promise<void> {
  const { db, deployment, ip, userAgent } = call;
  const place = {
    site: deployment.appName[0],
    realm: realmName(editionOf(deployment), PROVINCE_REGIONS[deployment.province]),
  };
  if (REPEATABLE.includes(outcome) && (await isFlooded(call))) {
    const flood = `${deployment.name} ${Math.floor(Date.now() / (FLOOD.minutes * 60_000))}`;
    await db
      .insert(login)
      .values({ ...place, outcome: 'flood', flood })
      .onConflictDoUpdate({ target: login.flood, set: { times: sql`${login.times} + 1` } });
    return;
  }
  // An account of another site is logged without its name.
  const known = account && belongsTo(account, deployment) && userPrincipal(account, deployment);
  await db.insert(login).values({
    ...place,
    ...(known && { name: known.name, ...known.who, realm: known.realm }),
    outcome,
    phone: phone && mask(phone),
    address: ip,
    browser: browserIn(userAgent),
  });
}

/** An entry stores its site's Chinese name. That is shown as it is if the site has been renamed. */
function siteName({ deployments, language }: Call, kept: string): string {
  const named = deployments.find(({ appName }) => appName[0] === kept);
  return named ? inLanguage(named.appName, language) : kept;
}

export const loginLogEndpoints = logEndpoints({
  resource: loginLog,
  table: login,
  scope: ({ session }) => inRealm(login.realm, session.principal.realm),
  present: async (call, entries) =>
    entries.map(
      ({ id, at, name, role, hospital, phone, outcome, times, site, address, browser }) => ({
        ...entryAsRow(id, at, name ?? '', name),
        displayName: name ?? phone ?? '',
        role,
        hospital,
        phone,
        outcome,
        times,
        site: siteName(call, site),
        address,
        browser,
      }),
    ),
});
