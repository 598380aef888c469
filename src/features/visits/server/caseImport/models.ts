// Finds each row's model: by its name, or by school, model type, year and round.
import { and, or } from 'drizzle-orm';
import { groupedBy } from '../../../../config/collections';
import { findChoice, programmes } from '../../../../config/enumerations';
import { hasId } from '../../../../engine/server/database/tables';
import { readAll, unrestricted, type Context } from '../../../../engine/server/gateway';
import type { Entry } from '../../../../engine/server/import/entries';
import { ambiguous } from '../../../../engine/server/import/faults';
import { loadDirectory } from '../../../../engine/server/import/references';
import { isAmong } from '../../../../engine/server/spreadsheet/values';
import { caseResource } from '../../../../resources/case';
import { model as models } from '../../../../resources/model';
import type { Model } from '../../calls';
import { withName } from '../caseQueries';
import { knownCases } from '../placement';
import { namesIn } from './child';
import * as fault from './faults';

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
    problems.modelId = fault.NAMES_NO_MODEL;
    return [];
  }
  if (PARTS.some((name) => name in problems)) {
    return [];
  }
  const found = candidates.filter((model) => disagreeing(entry, model).length === 0);
  const [named] = cells.modelId ? candidates : [];
  if (found.length === 0 && named) {
    disagreeing(entry, named).forEach((name) => (problems[name] = fault.CONTRADICTS_MODEL));
  } else if (found.length === 0) {
    const described = cells.modelId?.text ?? PARTS.map((name) => cells[name]?.text).join(' ');
    problems.modelId = fault.noSuchModel(described);
  }
  return found;
}

/** The entries of each model. The rest are marked as unmatched. */
export async function groupByModel(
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
  const [withId, atSchool] = [
    groupedBy(rows, ({ id }) => id),
    groupedBy(rows, ({ schoolId }) => schoolId),
  ];
  const found = entries.map((entry) => ({
    entry,
    fit: fittingModels(entry, [
      ...modelIds(entry).flatMap((id) => withId.get(id) ?? []),
      ...schoolIds(entry).flatMap((id) => atSchool.get(id) ?? []),
    ]),
  }));

  // Of two models that are alike, the row belongs to the one that has the child.
  const unsure = found.filter(({ fit }) => fit.length > 1);
  const enrolled = await knownCases(
    context.db,
    and(
      hasId(
        caseResource,
        unsure.flatMap(({ fit }) => fit.map(({ id }) => id)),
        'modelId',
      ),
      withName(unsure.flatMap(({ entry }) => namesIn(entry))),
    ),
  );
  const namesakes = groupedBy(enrolled, ({ name }) => name);
  const groups = new Map<Model, Entry[]>();
  for (const { entry, fit } of found) {
    const cases = namesIn(entry)
      .flatMap((name) => namesakes.get(name) ?? [])
      .filter(({ idCard }) => !idCard || idCard === (entry.values.idCard ?? idCard));
    const withChild = fit.filter(({ id }) => cases.some(({ modelId }) => modelId === id));
    const [model, another] = withChild.length === 1 ? withChild : fit;
    if (another) {
      const options = fit.map(({ id, displayName }) =>
        directory.tellApart({ id, name: displayName }),
      );
      entry.problems.modelId = ambiguous(entry.cells.modelId?.text ?? another.displayName, options);
    } else if (model) {
      groups.set(model, [...(groups.get(model) ?? []), entry]);
    }
    entry.unmatched = !model || another !== undefined;
  }
  return groups;
}
