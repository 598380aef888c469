// Imports cases with their exams: paper registers, earlier years, and the list's own export.
import { today } from '../../../../config/calendar';
import { isSealantRevisit, Round } from '../../../../dental/form';
import { ALL_TEETH } from '../../../../dental/teeth';
import { readToothCell } from '../../../../dental/toothCell';
import { newRowValues } from '../../../../engine/core/record';
import type { Context } from '../../../../engine/server/gateway';
import type { Entry } from '../../../../engine/server/import/entries';
import { recordImporter } from '../../../../engine/server/import/recordImporter';
import {
  loadReferences,
  resolveReferences,
  type References,
} from '../../../../engine/server/import/references';
import { memoised } from '../../../../engine/server/spreadsheet/values';
import { caseResource } from '../../../../resources/case';
import type { Case, Model } from '../../calls';
import { lockRound } from '../enrol';
import { loadModelSetup, schoolTypeFor } from '../modelSetup';
import { classReader } from '../roster/classes';
import { matchCases, readChild, readClass } from './child';
import { caseColumns } from './columns';
import { checkExam, readAnswers, readTeeth, type ToothReader } from './findings';
import { groupByModel } from './models';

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

async function matchModel(
  context: Context,
  model: Model,
  entries: readonly Entry[],
  { references, readTooth }: Readers,
): Promise<void> {
  const setup = await loadModelSetup(context, model.id);
  const classes = classReader({ schoolType: schoolTypeFor(setup), year: model.year });
  entries.forEach((entry) => readClass(entry, classes));
  const firsts = await matchCases(context, model, entries);
  const [defaults, day] = [newRowValues(caseResource), today()];
  for (const entry of entries) {
    const before = entry.before as Case | undefined;
    const form = before?.form ?? setup.form;
    const first = firsts.get((before ?? entry.seed)?.firstCaseId);
    Object.assign(entry.values, { modelId: model.id, hospitalId: model.hospitalId });
    resolveReferences(references, entry);
    readTeeth(entry, readTooth);
    readAnswers(entry, form.questions);
    if (!entry.unmatched) {
      checkExam(entry, defaults, {
        form,
        first: isSealantRevisit(model) ? first?.teeth : undefined,
        notBefore: first?.treatmentDate ?? first?.examDate,
        today: day,
        before,
      });
    }
  }
}

export const caseImporter = recordImporter(caseResource, {
  columns: caseColumns,

  async *match(job, entries) {
    const { context } = job;
    entries.forEach(readChild);
    const groups = [...(await groupByModel(context, entries))];
    const readers = { references: await loadReferences(job, entries), readTooth: toothReader() };
    const withoutModel = entries.filter(({ unmatched }) => unmatched);
    withoutModel.forEach((entry) => readTeeth(entry, readers.readTooth));
    yield withoutModel;
    for (const [model] of groups) {
      await lockRound(context, model);
    }
    // First visits are saved first, so that the revisits of the same file find them.
    for (const round of [Round.firstVisit, Round.revisit]) {
      const ofRound = groups.filter(([model]) => model.yearType === round);
      for (const [model, ofModel] of ofRound) {
        await matchModel(context, model, ofModel, readers);
      }
      yield ofRound.flatMap(([, ofModel]) => ofModel);
    }
  },
});
