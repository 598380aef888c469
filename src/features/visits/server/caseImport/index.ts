// Imports cases with their exams: paper registers, earlier years, and the list's own export.
import { today } from '../../../../config/calendar';
import { isSealantRevisit, Round } from '../../../../dental/form';
import { ALL_TEETH } from '../../../../dental/teeth';
import { readToothCell } from '../../../../dental/toothCell';
import { defaultsOf } from '../../../../engine/core/record';
import type { Context } from '../../../../engine/server/gateway';
import type { Entry, Importer } from '../../../../engine/server/import/job';
import {
  referencesIn,
  resolveReferences,
  type References,
} from '../../../../engine/server/import/references';
import { memoised } from '../../../../engine/server/spreadsheet/memoised';
import { caseResource } from '../../../../resources/case';
import type { Case, Model } from '../../calls';
import { lockRound } from '../enrol';
import { loadModelSetup, schoolTypeFor } from '../modelSetup';
import { classReader } from '../roster/classes';
import { readChild, readClass } from './child';
import { caseColumns } from './columns';
import { checkExam, readAnswers, readTeeth, type ToothReader } from './findings';
import { byModel } from './models';
import { place } from './place';

interface Readers {
  readonly references: References;
  readonly readTooth: ToothReader;
}

/** A file has a few dozen different teeth, thousands of times each. */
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
  const round = await loadModelSetup(context, model.id);
  const schoolType = schoolTypeFor(round);
  const classes = classReader({ schoolType, year: model.year });
  entries.forEach((entry) => readClass(entry, classes, schoolType));
  const firsts = await place(context, model, entries);
  const [defaults, day] = [defaultsOf(caseResource), today()];
  for (const entry of entries) {
    const before = entry.before as Case | undefined;
    const form = before?.form ?? round.form;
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

export const caseImporter: Importer = {
  columns: caseColumns,

  async *match(job, entries) {
    const { context } = job;
    entries.forEach(readChild);
    const groups = [...(await byModel(context, entries))];
    const readers = { references: await referencesIn(job, entries), readTooth: toothReader() };
    const homeless = entries.filter(({ unmatched }) => unmatched);
    homeless.forEach((entry) => readTeeth(entry, readers.readTooth));
    yield homeless;
    for (const [model] of groups) {
      await lockRound(context, model);
    }
    // First visits are saved first, so that the revisits of the same file find them.
    for (const yearType of [Round.firstVisit, Round.revisit]) {
      const ofRound = groups.filter(([model]) => model.yearType === yearType);
      for (const [model, ofModel] of ofRound) {
        await matchModel(context, model, ofModel, readers);
      }
      yield ofRound.flatMap(([, ofModel]) => ofModel);
    }
  },
};
