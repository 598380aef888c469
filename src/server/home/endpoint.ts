import { today } from '../../config/calendar';
import { MAX_PAGE } from '../../config/constants';
import { number } from '../../manifest/fields';
import { parseField } from '../../manifest/parse';
import {
  FIRST_STEPS,
  HOME_CALL,
  type Home,
  type HomeList,
  type HomeRows,
} from '../../protocol/home';
import { model } from '../../resources/model';
import { resources, tableOf } from '../database/tables';
import { may, scopeOf, type Context } from '../gateway';
import { asNumber } from '../gateway/filters';
import type { Call, Endpoint } from '../http/endpoint';
import { countedModels } from '../programme/standing';
import { refuseProblems } from '../refusal';
import type { Lister } from './desk';
import { quotas, reviews, revisits, visits } from './modelLists';
import { rejected, supervisions, warnings } from './rowLists';

const LISTERS: { readonly [Name in HomeList]: Lister<HomeRows[Name]> } = {
  visits,
  rejected,
  reviews,
  supervisions,
  warnings,
  revisits,
  quotas,
};

const PAGE = number(['页码', 'Page'], { decimals: 0, min: 1, max: MAX_PAGE });

function pageIn({ query }: Call, name: string): number {
  const { value, problem } = parseField(PAGE, asNumber(query[name] ?? '1'));
  refuseProblems(problem ? { [name]: problem } : {});
  return Number(value);
}

async function firstSteps({ db, principal }: Context): Promise<Home['firstSteps']> {
  const steps = FIRST_STEPS.map(async (name) => {
    const resource = resources.named(name);
    return [name, (await db.$count(tableOf(resource), scopeOf(resource, principal))) > 0];
  });
  return Object.fromEntries(await Promise.all(steps)) as Home['firstSteps'];
}

async function home(call: Call): Promise<Home> {
  const models = await countedModels(call, scopeOf(model, call.principal));
  models.sort((one, other) => other.startDate.localeCompare(one.startDate) || one.id - other.id);
  const desk = { context: call, user: call.session.principal.viewer, day: today(), models };
  const asked = Object.entries(LISTERS).map(async ([name, lister]) => [
    name,
    await lister(desk, pageIn(call, name)),
  ]);
  const lists = Object.fromEntries(await Promise.all(asked)) as Home['lists'];
  return {
    day: desk.day,
    lists,
    firstSteps: models.length === 0 && may(call, 'create', model) ? await firstSteps(call) : null,
  };
}

export const homeEndpoint: Endpoint = {
  method: 'GET',
  path: HOME_CALL,
  query: Object.keys(LISTERS),
  handle: home,
};
