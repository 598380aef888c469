// Checks a draft by the server's rules, and turns it into the edit that is queued.
import { checkCase, hasFindings, type ExamContext } from '@/dental/exam';
import { isSealantRevisit, Round } from '@/dental/form';
import type { Problems } from '@/engine/core/problems';
import { only, sameValue, validate } from '@/engine/core/record';
import type { Values } from '@/engine/core/resource';
import { childFields, examFields, type CaseValues } from '@/resources/case';
import type { Case, Sheet } from '../../calls';
import type { Edit } from '../queue/saves';
import type { Draft } from './drafts';

/** Who is working and when. It fills in what a case lacks, and replaces nothing. */
export type Team = Pick<
  CaseValues,
  'examinerId' | 'examDate' | 'operatorId' | 'treatmentDate' | 'fluorideMethod'
>;

const FIELDS = { ...childFields, ...examFields };
const STAMPED_DATES = only(examFields, (name) => name.endsWith('Date'));

export function examContext(sheet: Sheet, row: Case, today: string): ExamContext {
  const last = sheet.lastVisits[row.id];
  const { yearType, year } = sheet.model;
  const isFirst =
    yearType === Round.revisit && last?.year === year && last.programme === sheet.form.programme;
  return {
    form: row.form ?? sheet.form,
    first: isSealantRevisit(sheet.model) ? (last?.teeth ?? {}) : undefined,
    notBefore: isFirst ? (last.treatmentDate ?? last.examDate) : undefined,
    today,
    before: row,
  };
}

function withTeamDefaults(values: CaseValues, team: Team, today: string): CaseValues {
  return {
    ...values,
    consentDate: values.consentDate ?? team.examDate ?? today,
    examDate: values.examDate ?? (hasFindings(values) ? team.examDate : null),
    examinerId: values.examinerId ?? team.examinerId,
    operatorId: values.operatorId ?? team.operatorId,
    treatmentDate: values.treatmentDate ?? team.treatmentDate,
    fluorideMethod: values.fluorideMethod ?? team.fluorideMethod,
  };
}

/** The edit that takes `row` to these values. */
export function editBetween(row: Case, values: Values): Edit {
  const names = Object.keys(FIELDS).filter(
    (name) => name in values && !sameValue(values[name], row[name]),
  );
  const { modelId, id: caseId, version } = row;
  return {
    modelId,
    caseId,
    version,
    changes: only(values, (name) => names.includes(name)),
    before: only(row, (name) => names.includes(name)),
  };
}

type Prepared =
  | { readonly edit: Edit; readonly problems?: undefined }
  | { readonly edit?: undefined; readonly problems: Problems };

export function prepareEdit(row: Case, draft: Draft, team: Team, context: ExamContext): Prepared {
  const names = Object.keys(draft.changes);
  const typed = validate(
    only(FIELDS, (name) => names.includes(name)),
    draft.changes,
  );
  const given = withTeamDefaults({ ...row, ...typed.values }, team, context.today);
  // A masked ID number cannot be checked against the gender and birth date. The server does that.
  const idCard = given.idCard?.includes('*') ? null : given.idCard;
  const checked = checkCase({ ...given, idCard }, context);
  // The team's dates may be half typed.
  const dates = validate(STAMPED_DATES, checked.values);
  const problems = { ...checked.problems, ...dates.problems, ...typed.problems };
  if (Object.keys(problems).length > 0) {
    return { problems };
  }
  const began = {
    ...row,
    ...only(draft.base, (name) => names.includes(name)),
    version: draft.base.version,
  };
  return { edit: editBetween(began, { ...checked.values, idCard: given.idCard }) };
}
