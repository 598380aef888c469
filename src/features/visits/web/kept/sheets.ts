// A model's exam sheet, as the device keeps it.
import { addDays, idsOf, pick } from '@/config';
import { KEPT_DAYS } from '@/dental/kept';
import { only } from '@/engine/core/record';
import { personalFields } from '@/engine/core/sensitive';
import { caseResource } from '@/resources/case';
import { VISIT_CALLS, type Case, type Sheet } from '../../calls';
import { examSheetPath } from '../models/links';
import { answeredRows, forgetRows } from '../queue/state';
import type { KeptKind } from './keeping';

/** A case's numbers and phones, masked as they are, and what else the sheet never shows. */
function unshown(): Record<string, null> {
  const names = [...personalFields(caseResource), 'documentType', 'erasureRequest'];
  return Object.fromEntries(names.map((name) => [name, null]));
}

export const keptSheets: KeptKind<Sheet, Case> = {
  name: 'sheet',
  calls: VISIT_CALLS,
  describe: ({ model }) => ({
    version: model.version,
    title: model.displayName,
    address: examSheetPath(model.id),
    dates: [model.startDate, model.endDate],
    until: addDays(model.endDate, KEPT_DAYS),
  }),
  children: ({ cases }) => cases,
  trimmed(sheet, cases) {
    const ids = new Set(idsOf(cases).map(String));
    return {
      ...sheet,
      cases,
      modelType: { ...sheet.modelType, letter: null, aftercare: null },
      hospitalTelephone: null,
      lastVisits: only(sheet.lastVisits, (id) => ids.has(id)),
      earlierExams: only(sheet.earlierExams, (id) => ids.has(id)),
    };
  },
  trimmedChild: (row) => ({
    ...row,
    ...unshown(),
    names: pick(row.names, 'examinerId', 'operatorId', 'sittingOperatorIds'),
  }),
  onFetch(modelId) {
    const known = [...answeredRows.get().values()].filter((row) => row.modelId === modelId);
    // A child who was known before the answer and is not in it has left the roster.
    return (cases) => {
      const present = new Set(idsOf(cases));
      forgetRows(idsOf(known).filter((id) => !present.has(id)));
    };
  },
};
