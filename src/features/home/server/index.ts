import { MAX_PAGE, today } from '@/config';
import { number } from '@/engine/core/fields';
import { shape } from '@/engine/core/openapi/schemas';
import { parseField } from '@/engine/core/parse';
import type { Resource } from '@/engine/core/resource';
import { resources, tableOf } from '@/engine/server/database';
import type { ServerFeature } from '@/engine/server/feature';
import { may, readableScope, type Context } from '@/engine/server/gateway';
import { asNumber } from '@/engine/server/gateway/filters';
import { endpoint, type Call } from '@/engine/server/http/endpoint';
import { refuseProblems } from '@/engine/server/refusal';
import { model } from '@/resources/model';
import { FIRST_STEPS, HOME_CALL, type Home } from '../calls';
import { LISTERS } from './lists';

const PAGE = number(['页码', 'Page'], { decimals: 0, min: 1, max: MAX_PAGE });

function pageIn({ query }: Call, name: string): number {
  const { value, problem } = parseField(PAGE, asNumber(query[name] ?? '1'));
  refuseProblems(problem ? { [name]: problem } : {});
  return Number(value);
}

async function hasOne({ db, principal }: Context, resource: Resource): Promise<boolean> {
  return (await db.$count(tableOf(resource), readableScope(resource, principal))) > 0;
}

async function firstSteps(context: Context): Promise<Home['firstSteps']> {
  if (!may(context, 'create', model) || (await hasOne(context, model))) {
    return null;
  }
  const steps = FIRST_STEPS.map(async (name) => [
    name,
    await hasOne(context, resources.named(name)),
  ]);
  return Object.fromEntries(await Promise.all(steps)) as Home['firstSteps'];
}

async function home(call: Call): Promise<Home> {
  const { principal } = call.session;
  const listing = {
    context: call,
    user: principal.viewer,
    day: today(),
    modelScope: readableScope(model, principal),
  };
  const asked = Object.entries(LISTERS).map(([name, lister]) => ({
    name,
    lister,
    page: pageIn(call, name),
  }));
  const lists = asked.map(async ({ name, lister, page }) => [name, await lister(listing, page)]);
  return {
    day: listing.day,
    lists: Object.fromEntries(await Promise.all(lists)) as Home['lists'],
    firstSteps: await firstSteps(call),
  };
}

export const homeServer: ServerFeature = {
  endpoints: [
    endpoint({
      path: HOME_CALL,
      summary: ['首页的待办', "Home's lists. A parameter picks a list's page"],
      access: 'session',
      query: Object.fromEntries(Object.keys(LISTERS).map((name) => [name, PAGE])),
      answer: shape<Home>('Home'),
      handle: home,
    }),
  ],
};
