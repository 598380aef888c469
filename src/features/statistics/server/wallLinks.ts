// The wall's calls, for a signed-in admin and for a screen that has only a link.
import { hash } from 'node:crypto';
import { and, eq } from 'drizzle-orm';
import { isWithin } from '@/config';
import { shape, TEXT } from '@/engine/core/openapi/schemas';
import { columnOf, hasId, tableOf } from '@/engine/server/database';
import { holdRegions } from '@/engine/server/database/regions';
import {
  assign,
  may,
  readableScope,
  readAll,
  systemPrincipal,
  type Behaviour,
  type Context,
} from '@/engine/server/gateway';
import {
  endpoint,
  keyEndpoint,
  type Call,
  type Endpoint,
  type OpenCall,
} from '@/engine/server/http/endpoint';
import { newToken } from '@/engine/server/http/token';
import { decideAbout, findMarked, type DecisionKind } from '@/engine/server/ledger';
import { Code, Refusal } from '@/engine/server/refusal';
import { accountColumn, findAccount, obstacleTo, userPrincipal } from '@/features/accounts/server';
import { wallLink } from '@/resources/wallLink';
import { DEAD_WALL_LINK, wallPath, type WallChoices, type WallFigures } from '../calls';
import { parseWallQuery, WALL_QUERY, wallChoices, wallFigures } from './wall';

export const revokedWallLinks: DecisionKind = {
  name: 'wallLink',
  summary: 'Wall links revoked again',
  async replay(system, { subject }) {
    const ids = await findMarked(system.db, wallLink, [subject]);
    const rows = await readAll(system, wallLink, hasId(wallLink, ids));
    await assign(system, wallLink, rows, { status: 'revoked' }, 'revoke');
    return rows.length > 0;
  },
};

export const wallLinkBehaviour: Behaviour<typeof wallLink> = {
  complete: async ({ principal: { accountId, deployment, viewer } }, changes) =>
    changes.map(({ values }) => ({
      ...values,
      regionCode: values.regionCode ?? viewer?.territory ?? null,
      makerId: accountId,
      deployment: deployment?.name,
    })),
  // The key is answered this once, and only its hash is kept.
  async afterCreate({ db }, { id }) {
    const key = newToken();
    await db
      .update(tableOf(wallLink))
      .set({ keyHash: hash('sha256', key) })
      .where(hasId(wallLink, [id]));
    return { key };
  },
  actions: { revoke: ({ db }, { id }) => decideAbout(db, revokedWallLinks, wallLink, [id]) },
};

/** Whose eyes a wall sees with, and the widest region that it may show. */
type Sight = readonly [context: Context, territory: string | null];

function ofSession(call: Call): Sight {
  return [call, call.session.principal.viewer.territory];
}

/** The maker's rights are read afresh, so a link dies when they leave or lose its region. */
async function ofLink({ db, deployments, path }: OpenCall): Promise<Sight> {
  const system = { db, behaviours: {}, principal: systemPrincipal('wall') };
  const isLive = and(
    eq(columnOf(wallLink, 'keyHash'), hash('sha256', path.key ?? '')),
    eq(columnOf(wallLink, 'status'), 'live'),
  );
  const [link] = await readAll(system, wallLink, isLive);
  const maker = link && (await findAccount(db, eq(accountColumn('id'), link.makerId)));
  const deployment = deployments.find(({ name }) => name === link?.deployment);
  if (maker && deployment && !obstacleTo(maker, deployment)) {
    // Another server may have changed them, which only a session's look-up would notice.
    await holdRegions(db);
    const context = { ...system, principal: userPrincipal(maker, deployment) };
    const inScope = and(isLive, readableScope(wallLink, context.principal));
    if (may(context, 'create', wallLink) && (await readAll(system, wallLink, inScope)).length > 0) {
      return [context, link.regionCode];
    }
  }
  throw new Refusal(Code.notFound, DEAD_WALL_LINK);
}

async function figures([context, territory]: Sight, { query }: OpenCall): Promise<WallFigures> {
  const { regionCode = territory ?? undefined, ...subject } = parseWallQuery(query);
  if (regionCode !== undefined && !isWithin(regionCode, territory)) {
    throw new Refusal(Code.forbidden, ['该地区不在可查看的范围内', 'This region is out of range']);
  }
  return wallFigures(context, { ...subject, regionCode });
}

const CHOICES = {
  summary: ['大屏可选的内容', 'What the wall offers'],
  answer: shape<WallChoices>('WallChoices'),
} as const;
const FIGURES = {
  summary: ['大屏的数据', "The wall's figures"],
  query: WALL_QUERY,
  answer: shape<WallFigures>('WallFigures'),
} as const;
const BY_LINK = { access: 'key', params: { key: TEXT }, unlock: ofLink } as const;
const access = { right: 'create', of: wallLink };

export const wallEndpoints: readonly Endpoint[] = [
  endpoint({
    ...CHOICES,
    path: wallPath('choices'),
    access,
    handle: (call) => wallChoices(...ofSession(call)),
  }),
  endpoint({
    ...FIGURES,
    path: wallPath('figures'),
    access,
    handle: (call) => figures(ofSession(call), call),
  }),
  keyEndpoint({
    ...CHOICES,
    ...BY_LINK,
    path: wallPath('choices', ':key'),
    handle: (sight) => wallChoices(...sight),
  }),
  keyEndpoint({ ...FIGURES, ...BY_LINK, path: wallPath('figures', ':key'), handle: figures }),
];
