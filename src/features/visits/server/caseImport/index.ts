// Imports cases with their exams: paper registers, earlier years, and the list's own export.
import { and, or } from 'drizzle-orm';
import { findChoice, groupedBy, plainText, programmes, today, type Label } from '@/config';
import { unplannedDays, type DateContext } from '@/dental/dates';
import { isSealantRevisit } from '@/dental/form';
import { ALL_TEETH } from '@/dental/teeth';
import { readToothCell } from '@/dental/toothCell';
import { newRowValues } from '@/engine/core/record';
import { hasId } from '@/engine/server/database';
import { readAll, readMany, unrestricted, type Context } from '@/engine/server/gateway';
import type { Entry } from '@/engine/server/import/entries';
import { ambiguous, quoted } from '@/engine/server/import/faults';
import { recordImporter } from '@/engine/server/import/recordImporter';
import {
  loadDirectory,
  loadReferences,
  resolveReferences,
  type References,
} from '@/engine/server/import/references';
import { giveWay, mapGently } from '@/engine/server/runtime/giveWay';
import { isAmong, memoised } from '@/engine/server/spreadsheet/values';
import { caseResource, type CaseValues } from '@/resources/case';
import { model as models } from '@/resources/model';
import type { Case, Model } from '../../calls';
import { withName } from '../caseQueries';
import { takeTurnToMatch } from '../identity/known';
import { loadModelSetup, schoolTypeFor, type ModelSetup } from '../modelSetup';
import { classReader } from '../roster/classes';
import { SYNONYMS } from '../roster/synonyms';
import { namesIn, readChild, readClass } from './child';
import { caseColumns } from './columns';
import { checkExam, readAnswers, readTeeth, type ToothReader } from './findings';
import { placeRound } from './placing';

const NAMES_NO_MODEL: Label = [
  '请填写模型名称，或者同时填写学校、模型类型、年度和轮次',
  'Name the model, or give all of school, model type, year and round',
];

function noSuchModel(described: string): Label {
  return [
    `您可见的模型中没有${quoted(described)}。请核对，或先创建该模型；复查模型在导入初诊后从初诊模型创建`,
    `None of your models is ${quoted(described)}. Check it, or create the model first; a revisit is made from its first visit once that is imported`,
  ];
}

const CONTRADICTS_MODEL: Label = [
  '与本行的模型不符，请核对，或只保留其一',
  "It contradicts the row's model. Check both, or leave one out",
];

/** The columns that together identify a model without its name. */
const PARTS = ['schoolId', 'modelTypeId', 'year', 'yearType'] as const;

/** The columns among `PARTS` in which the row differs from the model. */
function disagreeing({ cells, values }: Entry, model: Model): string[] {
  const programme = findChoice(programmes, model.type)?.label ?? [];
  const agrees = {
    schoolId: () => isAmong(cells.schoolId?.text ?? '', [String(model.names.schoolId)]),
    modelTypeId: () =>
      isAmong(cells.modelTypeId?.text ?? '', [String(model.names.modelTypeId), ...programme]),
    year: () => (values.year ?? model.year) === model.year,
    yearType: () => (values.yearType ?? model.yearType) === model.yearType,
  };
  return PARTS.filter((name) => cells[name] && !agrees[name]());
}

/** The models that fit the row. If there is none, the row gets the reason. */
function fittingModels(entry: Entry, candidates: readonly Model[]): Model[] {
  const { cells, problems } = entry;
  if (!cells.modelId && !PARTS.every((name) => cells[name])) {
    problems.modelId = NAMES_NO_MODEL;
    return [];
  }
  if (PARTS.some((name) => name in problems)) {
    return [];
  }
  const found = candidates.filter((model) => disagreeing(entry, model).length === 0);
  const [named] = cells.modelId ? candidates : [];
  if (found.length === 0 && named) {
    disagreeing(entry, named).forEach((name) => (problems[name] = CONTRADICTS_MODEL));
  } else if (found.length === 0) {
    const described = cells.modelId?.text ?? PARTS.map((name) => cells[name]?.text).join(' ');
    problems.modelId = noSuchModel(described);
  }
  return found;
}

/** Finds each row's model, by name or by `PARTS`. Rows without one are marked as unmatched. */
async function groupByModel(
  context: Context,
  entries: readonly Entry[],
): Promise<Map<Model, Entry[]>> {
  const directory = await loadDirectory(context, caseResource.fields.modelId, []);
  // The schools only narrow the search: what is found is a model in the user's scope.
  const schools = await loadDirectory(unrestricted(context), caseResource.fields.schoolId, []);
  const modelIds = ({ cells }: Entry): number[] =>
    directory.named(cells.modelId?.text ?? '').map(({ id }) => id);
  const schoolIds = ({ cells }: Entry): number[] =>
    cells.modelId ? [] : schools.named(cells.schoolId?.text ?? '').map(({ id }) => id);
  const rows = await readAll(
    context,
    models,
    or(
      hasId(models, entries.flatMap(modelIds)),
      hasId(models, entries.flatMap(schoolIds), 'schoolId'),
    ),
  );
  const withId = groupedBy(rows, ({ id }) => id);
  const atSchool = groupedBy(rows, ({ schoolId }) => schoolId);
  const found = await mapGently(entries, (entry) => ({
    entry,
    fit: fittingModels(entry, [
      ...modelIds(entry).flatMap((id) => withId.get(id) ?? []),
      ...schoolIds(entry).flatMap((id) => atSchool.get(id) ?? []),
    ]),
  }));

  // Of two models that are alike, the row belongs to the one that has the child.
  const unsure = found.filter(({ fit }) => fit.length > 1);
  const unsureIds = unsure.flatMap(({ fit }) => fit.map(({ id }) => id));
  const unsureNames = unsure.flatMap(({ entry }) => namesIn(entry));
  const enrolled = await readAll(
    context,
    caseResource,
    and(hasId(caseResource, unsureIds, 'modelId'), withName(unsureNames)),
  );
  const namesakes = groupedBy(enrolled, ({ name }) => plainText(name));
  const groups = new Map<Model, Entry[]>();
  for (const { entry, fit } of found) {
    const cases = namesIn(entry)
      .flatMap((name) => namesakes.get(plainText(name)) ?? [])
      .filter(({ idCard }) => !idCard || idCard === (entry.values.idCard ?? idCard));
    const withChild = fit.filter(({ id }) => cases.some(({ modelId }) => modelId === id));
    const [model, another] = withChild.length === 1 ? withChild : fit;
    if (another) {
      const options = fit.map(({ id, displayName }) =>
        directory.tellApart({ id, name: displayName }),
      );
      entry.problems.modelId = ambiguous(entry.cells.modelId?.text ?? another.displayName, options);
    } else if (model) {
      groups
        .set(model, groups.get(model) ?? [])
        .get(model)
        ?.push(entry);
    }
    entry.unmatched = !model || another !== undefined;
  }
  return groups;
}

interface Readers {
  readonly references: References;
  readonly readTooth: ToothReader;
}

/** A file repeats a few dozen different tooth cells thousands of times, so each is read once. */
function toothReader(): ToothReader {
  const readers = new Map(
    ALL_TEETH.map((number) => [number, memoised((text) => readToothCell(number, text))]),
  );
  return (number, text) => readers.get(number)?.(text) ?? readToothCell(number, text);
}

/** A user who may see a revisit may see its first visit, even if not assigned to that model. */
async function firstVisitsOf(
  context: Context,
  entries: readonly Entry[],
): Promise<Map<unknown, Case>> {
  const ids = entries.flatMap(({ before, seed }) => (before ?? seed)?.firstCaseId ?? []);
  const rows = await readMany(unrestricted(context), caseResource, ids as number[]);
  return new Map(rows.map((row) => [row.id, row]));
}

function unplannedWarning(
  values: CaseValues,
  model: Model,
  context: DateContext,
): Label | undefined {
  const { name, startDate, endDate } = model;
  const days = unplannedDays(values, { ...context, period: model }).join(', ');
  return days
    ? [
        `${days} 不在“${name}”的执行期（${startDate} 至 ${endDate}）内，请核对后再导入`,
        `${days} is outside the dates of “${name}” (${startDate} to ${endDate}). Check it before importing`,
      ]
    : undefined;
}

async function readExams(
  context: Context,
  setup: ModelSetup,
  entries: readonly Entry[],
  { references, readTooth }: Readers,
): Promise<void> {
  const { model } = setup;
  const firsts = await firstVisitsOf(context, entries);
  const [defaults, day] = [newRowValues(caseResource), today()];
  for (const [done, entry] of entries.entries()) {
    await giveWay();
    context.progress?.({
      stage: ['正在读取检查记录', 'Reading the exams'],
      done,
      total: entries.length,
    });
    const before = entry.before as Case | undefined;
    const form = before?.form ?? setup.form;
    const first = firsts.get((before ?? entry.seed)?.firstCaseId);
    Object.assign(entry.values, { modelId: model.id, hospitalId: model.hospitalId });
    resolveReferences(references, entry);
    readTeeth(entry, readTooth);
    readAnswers(entry, form.questions);
    if (!entry.unmatched) {
      const values = checkExam(entry, defaults, {
        form,
        first: isSealantRevisit(model) ? first?.teeth : undefined,
        notBefore: first?.treatmentDate ?? first?.examDate,
        today: day,
        before,
      });
      const carriedConsentDate = first?.consentDate;
      entry.warning = unplannedWarning(values, model, { today: day, before, carriedConsentDate });
    }
  }
}

async function matchRound(
  context: Context,
  groups: readonly (readonly [Model, Entry[]])[],
  readers: Readers,
): Promise<void> {
  const setups = new Map<ModelSetup, Entry[]>();
  for (const [{ id, year }, entries] of groups) {
    const setup = await loadModelSetup(context, id);
    const classes = classReader({ schoolType: schoolTypeFor(setup), year });
    await mapGently(entries, (entry) => readClass(entry, classes));
    setups.set(setup, entries);
  }
  await placeRound(context, groups);
  for (const [setup, entries] of setups) {
    await readExams(context, setup, entries, readers);
  }
}

export const caseImporter = recordImporter(caseResource, {
  columns: caseColumns,
  ignored: SYNONYMS.ignored,
  derived: [['各次操作', 'Sittings']],
  planned: true,

  async *match(job, entries) {
    const { context } = job;
    await mapGently(entries, readChild);
    const groups = [...(await groupByModel(context, entries))];
    const readers = { references: await loadReferences(job, entries), readTooth: toothReader() };
    const withoutModel = entries.filter(({ unmatched }) => unmatched);
    withoutModel.forEach((entry) => readTeeth(entry, readers.readTooth));
    yield withoutModel;
    await takeTurnToMatch(context, context.principal.edition);
    // Earlier rounds are saved first, so that the later ones of the same file find their children.
    groups.sort(([one], [other]) => one.year - other.year || one.yearType - other.yearType);
    const rounds = groupedBy(groups, ([one]) => [one.year, one.yearType, one.modelTypeId].join());
    for (const ofRound of rounds.values()) {
      await matchRound(context, ofRound, readers);
      yield ofRound.flatMap(([, ofModel]) => ofModel);
    }
  },
});
