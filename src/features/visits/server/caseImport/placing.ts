// Asks the matcher for each row's case, and prepares a new one for a child who has none.
import { and } from 'drizzle-orm';
import { groupedBy, joinWithCommas, pick, plainText, type Label } from '@/config';
import { FollowUp, Verify } from '@/dental/case';
import { isSealantRevisit } from '@/dental/form';
import { hasSealed } from '@/dental/teeth';
import { DETAILS } from '@/dental/matching';
import { findRepeats } from '@/dental/matchList';
import { only } from '@/engine/core/record';
import { hasId } from '@/engine/server/database';
import {
  loadNamer,
  read,
  readLocked,
  unrestricted,
  type Context,
  type Namer,
} from '@/engine/server/gateway';
import { WHOLE_ROW, type Entry } from '@/engine/server/import/entries';
import { repeats } from '@/engine/server/import/faults';
import { mapGently } from '@/engine/server/runtime/giveWay';
import { caseResource, childFields } from '@/resources/case';
import { model as models } from '@/resources/model';
import type { Case, Model } from '../../calls';
import { notErased, withName } from '../caseQueries';
import { toSighting } from '../identity/known';
import type { Refused } from '../identity/questions';
import { placeChildren, type Child, type Placement } from '../placement';
import { revisitValues } from '../revisit';
import { adoptSpelling, childIn, namesIn } from './child';

const SEVERAL_CHILDREN: Label = [
  '名单中有多名同名儿童，请填写身份证号，或出生日期和班级',
  'Several children on the roster have this name. Give the ID number, or the birth date and class',
];

const ON_ANOTHER_ROSTER: Label = [
  '该儿童本轮已在另一个模型的名单中。如已转学，请先通过“导入名单”把其转入本模型',
  "The child is on another model's roster in this round. After a transfer, first import a roster to move them here",
];

const NOT_SEALED: Label = [
  '窝沟封闭复查只包含初诊时封闭过且未被驳回的儿童。请核对姓名和身份证号，或先导入初诊记录',
  'A sealant revisit takes only children with a sealed first visit that is not rejected. Check the name and ID number, or import the first visit first',
];

const REVISITED_ELSEWHERE: Label = [
  '该儿童已在另一个复查模型中',
  'The child is in another revisit model already',
];

/** A file cannot answer the matcher's question, so the row is told where to. */
function reasonFor({ reason, question }: Refused, model: Model): Label {
  if (question?.kind !== 'perhaps') {
    return reason;
  }
  const [best, next] = question.candidates.map(({ differing }) => differing);
  if (best?.length === 0 && next?.length === 0) {
    return SEVERAL_CHILDREN;
  }
  const [zh, en] = joinWithCommas((best ?? []).map((detail) => DETAILS[detail]));
  const remedy: Label = isSealantRevisit(model)
    ? ['更正其个案', 'correct their case']
    : [
        '先在“导入名单”或“现场添加”中确认是否同一人',
        'say who it is in a roster or the walk-in form',
      ];
  return [
    `可能是已登记过的儿童${zh && `（${zh}不同）`}。请把本行改得与其个案一致，或${remedy[0]}，然后再导入`,
    `This may be a child who is known already${en && ` (with another ${en})`}. Make the row agree with their case, or ${remedy[1]}, and import it again`,
  ];
}

function refuse(entry: Entry, column: string, problem: Label): void {
  entry.problems[column] ??= problem;
  entry.unmatched = true;
}

interface Line {
  readonly entry: Entry;
  readonly model: Model;
  readonly child: Child;
  /** The locked cases that have its name. */
  readonly cases: readonly Case[];
}

async function linesOf(context: Context, model: Model, all: readonly Entry[]): Promise<Line[]> {
  const entries = all.filter(({ values, unmatched }) => values.name && !unmatched);
  const here = hasId(caseResource, [model.id, model.firstModelId ?? model.id], 'modelId');
  const named = and(here, notErased, withName(entries.flatMap(namesIn)));
  const byName = groupedBy(await readLocked(context, caseResource, named), ({ name }) =>
    plainText(name),
  );
  return mapGently(entries, (entry) => {
    const cases = namesIn(entry).flatMap((name) => byName.get(plainText(name)) ?? []);
    const own = cases.filter(({ modelId }) => modelId === model.id);
    const namesakes = own.length > 0 ? own : cases;
    adoptSpelling(entry, namesakes);
    return { entry, model, child: childIn(entry, namesakes), cases };
  });
}

/** A new revisit begins as `createRevisit` would have begun it. */
function seedRevisit(entry: Entry, model: Model, first: Case): void {
  if (isSealantRevisit(model) && (!hasSealed(first) || first.verify === Verify.rejected)) {
    refuse(entry, WHOLE_ROW, NOT_SEALED);
  } else if (first.followUp === FollowUp.hasRevisit) {
    refuse(entry, WHOLE_ROW, REVISITED_ELSEWHERE);
  } else {
    entry.seed = revisitValues(first, model.id);
    Object.assign(entry.values, { ...entry.seed, ...entry.values });
  }
}

/** An import of cases settles nothing, and moves nobody. */
function follow({ entry, model, child }: Line, placement: Placement, naming: Namer): void {
  const column = child.idCard ? 'idCard' : 'name';
  if (placement.outcome === 'refused') {
    refuse(entry, column, reasonFor(placement, model));
  } else if (placement.outcome !== 'added') {
    refuse(entry, column, naming(ON_ANOTHER_ROSTER, placement.found.case.id));
  } else if (isSealantRevisit(model)) {
    refuse(entry, WHOLE_ROW, NOT_SEALED);
  } else {
    // A seed is the system's write, so it is not matched again, against the file's earlier batches.
    const { childId } = placement;
    entry.seed = {
      ...only(entry.values, (name) => name in childFields),
      modelId: model.id,
      childId,
    };
    entry.identity = childId
      ? [childId, model.modelTypeId, model.year, model.yearType].join()
      : undefined;
  }
}

function caseIdIn(placement: Placement | undefined): number {
  return placement?.outcome === 'present' ? placement.found.case.id : 0;
}

async function placeInModel(context: Context, model: Model, lines: readonly Line[]): Promise<void> {
  const children = lines.map(({ child }) => child);
  const placements = await placeChildren(context, model, children);
  // A name alone is enough on a roster, so a revisit's newcomers are looked for on the first visit's.
  const firstModelId = placements.every(caseIdIn) ? null : model.firstModelId;
  const firstModel = firstModelId && (await read(unrestricted(context), models, firstModelId));
  const firsts = firstModel ? await placeChildren(context, firstModel, children) : [];
  const cases = new Map(lines.flatMap((line) => line.cases).map((row) => [row.id, row]));
  const unread = [...placements, ...firsts].map(caseIdIn).filter((id) => id && !cases.has(id));
  for (const row of await readLocked(context, caseResource, hasId(caseResource, unread))) {
    cases.set(row.id, row);
  }
  const elsewhere = placements.flatMap((one) => (one.outcome === 'moved' ? one.found.case.id : []));
  const naming = await loadNamer(context, caseResource, elsewhere);
  lines.forEach((line, at) => {
    const [placement, inFirst] = [placements[at] as Placement, firsts[at]];
    const first = cases.get(caseIdIn(inFirst));
    line.entry.before = cases.get(caseIdIn(placement));
    if (line.entry.before) {
      return;
    }
    if (first) {
      seedRevisit(line.entry, model, first);
    } else {
      const isUnsure = inFirst?.outcome === 'refused' && inFirst.question?.kind === 'perhaps';
      follow(line, isUnsure && placement.outcome === 'added' ? inFirst : placement, naming);
    }
  });
}

/**
 * Gives each entry of one round its case, a seed for one, or a problem. They are one list, whatever
 * their models: none is saved until all are placed, so rows that differ are different children.
 */
export async function placeRound(
  context: Context,
  groups: readonly (readonly [Model, readonly Entry[]])[],
): Promise<void> {
  const lines: Line[] = [];
  for (const [model, entries] of groups) {
    lines.push(...(await linesOf(context, model, entries)));
  }
  const earlier = findRepeats(
    lines.map(({ child, model }) =>
      toSighting({ ...child, ...pick(model, 'hospitalId', 'schoolId', 'year'), modelId: model.id }),
    ),
  );
  lines.forEach(({ entry }, at) => {
    const original = lines[earlier[at] ?? -1];
    if (original) {
      refuse(entry, WHOLE_ROW, repeats(original.entry));
    }
  });
  const open = lines.filter(({ entry }) => !entry.unmatched);
  for (const [model, ofModel] of groupedBy(open, (line) => line.model)) {
    await placeInModel(context, model, ofModel);
  }
}
