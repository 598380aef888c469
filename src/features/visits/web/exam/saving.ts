// Checks a draft by the server's rules, and turns it into the edit that is queued.
import { unplannedDays } from '@/dental/dates';
import type { Doubt } from '@/dental/doubts';
import { baselineOn } from '@/dental/earlier';
import { checkCase, hasFindings, type ExamContext } from '@/dental/exam';
import { isSealantRevisit, Round, type ExamForm } from '@/dental/form';
import { isCorrectable, parseSittings } from '@/dental/sittingRules';
import { fromStamp, isSittingField, type SittingValues } from '@/dental/case';
import { withSittings } from '@/dental/sittings';
import {
  isTreated,
  newlyTreated,
  newStamp,
  sittingsIn,
  teethWhere,
  withoutStamps,
  type Sitting,
  type Teeth,
} from '@/dental/teeth';
import type { Problems } from '@/engine/core/problems';
import { only, sameValue, validate } from '@/engine/core/record';
import type { Values } from '@/engine/core/resource';
import { childFields, examFields, type CaseValues } from '@/resources/case';
import type { Case, Sheet } from '../../calls';
import type { Changes, Edit } from '../queue/saves';
import type { Draft } from './drafts';

/** Who is working, when and with what. It goes into a new exam or treatment, and alters no old one. */
export type Team = SittingValues & Pick<CaseValues, 'examinerId' | 'examDate' | 'fluorideMethod'>;

const FIELDS = { ...childFields, ...examFields };

/** `examDate` stands in for the case's own until the child is examined. */
export function examContext(
  sheet: Sheet,
  row: Case,
  today: string,
  examDate: string | null = null,
): ExamContext {
  const last = sheet.lastVisits[row.id];
  const { yearType, year } = sheet.model;
  const isFirst =
    yearType === Round.revisit && last?.year === year && last.programme === sheet.form.programme;
  return {
    form: row.form ?? sheet.form,
    first: isSealantRevisit(sheet.model) ? (last?.teeth ?? {}) : undefined,
    baseline: baselineOn(sheet.earlierExams[row.id] ?? [], row.examDate ?? examDate),
    notBefore: isFirst ? (last.treatmentDate ?? last.examDate) : undefined,
    period: sheet.model,
    foreignModelIds: sheet.foreignModelIds,
    today,
    before: row,
  };
}

/** What the team adds to these values of `row`. */
function fromTeam(values: CaseValues, row: Case, team: Team, today: string): Values {
  const treats =
    newlyTreated(values.teeth, row.teeth).length > 0 ||
    (values.fluorideApplied && !row.fluorideApplied);
  const examined = values.examDate !== null || hasFindings(values);
  return {
    ...(values.consent !== 'unknown' && {
      consentDate: values.consentDate ?? team.examDate ?? today,
    }),
    ...(examined && {
      examDate: values.examDate ?? team.examDate,
      examinerId: values.examinerId ?? team.examinerId,
    }),
    fluorideMethod: values.fluorideMethod ?? team.fluorideMethod,
    ...(treats && only(team, isSittingField)),
  };
}

/** The sitting's fields that a save must send. Sent for nothing, they would correct the last sitting. */
function sittingChanges(row: Case, target: CaseValues): Changes {
  const [treated] = newlyTreated(target.teeth, row.teeth);
  if (treated) {
    return fromStamp(newStamp(target.teeth?.[treated], row.teeth?.[treated]));
  }
  if (row.fluorideApplied && !target.fluorideApplied) {
    // The server empties them, which a later save that is waiting would take for another's change.
    return fromStamp({});
  }
  const isDue = (name: string): boolean =>
    !row.fluorideApplied || (target as Values)[name] !== row[name];
  return only(target, (name) => target.fluorideApplied && isSittingField(name) && isDue(name));
}

/** The sittings of these teeth, as a save that corrects them says it. */
function toCorrections(teeth: Teeth | null, numbers: readonly number[]): Sitting[] {
  return sittingsIn(teeth, numbers).map(({ modelId: _modelId, ...sitting }) => sitting);
}

/** The edit that takes `row` to these values, the stamps of their teeth included. */
export function editBetween(row: Case, values: Partial<CaseValues>): Edit {
  const target = { ...row, ...values };
  const [from, to]: Values[] = [row, target].map((one) => ({
    ...only(one, (name) => name in FIELDS && !isSittingField(name)),
    teeth: withoutStamps(one.teeth),
  }));
  const changes: Changes = {
    ...only(to ?? {}, (name) => !sameValue(to?.[name], from?.[name])),
    ...sittingChanges(row, target),
  };
  const { teeth } = withSittings({ ...row, ...changes }, row);
  const corrected = teethWhere(
    target.teeth,
    (tooth, number) =>
      isTreated(tooth) &&
      !sameValue(toCorrections(target.teeth, [number]), toCorrections(teeth, [number])),
  );
  // A second surface rejoins its tooth's sitting by being corrected to it.
  const firsts = toCorrections(target.teeth, corrected);
  const stamped = withSittings({ ...row, ...changes }, row, firsts).teeth;
  const rejoined = corrected.flatMap((number) => {
    const surface = !target.teeth?.[number]?.later && stamped?.[number]?.later?.surface;
    return surface
      ? toCorrections(target.teeth, [number]).map((one) => Object.assign(one, { surface }))
      : [];
  });
  const sittings = [...firsts, ...rejoined];
  const { modelId, id: caseId, version } = row;
  return {
    modelId,
    caseId,
    version,
    changes: {
      ...changes,
      ...(corrected.length > 0 && { sittings }),
    },
    before: { ...row, sittings: toCorrections(row.teeth, corrected) },
  };
}

/** As `editBetween`, for values that were typed over an earlier state of the case. */
export function editFromDraft(
  row: Case,
  values: CaseValues,
  { base, changes, taken }: Draft,
): Edit {
  const edit = editBetween(row, values);
  const before = { ...edit.before, ...only(base, (name) => name in changes) };
  return { ...edit, version: base.version, before, taken };
}

/** Without the answers that the form has no question for, and the editor so no way to remove. */
export function answering<One extends Changes>({ questions }: ExamForm, values: One): One {
  const isAsked = (key: string): boolean => questions.some(({ id }) => String(id) === key);
  return values.answers ? { ...values, answers: only(values.answers, isAsked) } : values;
}

export function confirming(edit: Edit, kinds: Case['confirmed']): Edit {
  const confirmed = [...new Set(kinds)];
  const isEmpty = Object.keys(edit.changes).length === 0;
  return isEmpty || confirmed.length === 0
    ? edit
    : { ...edit, changes: { ...edit.changes, confirmed } };
}

/** What the user must agree to before a save is queued. */
export interface Queries {
  readonly doubts: readonly Doubt[];
  /** The dates that lie outside the model's. */
  readonly unplanned: readonly string[];
}

export type Prepared =
  | (Queries & { readonly values: CaseValues; readonly problems?: undefined })
  | { readonly values?: undefined; readonly problems: Problems };

export function prepare(row: Case, changes: Changes, team: Team, context: ExamContext): Prepared {
  const drafted = { ...row, ...changes };
  const entered: Values = { ...changes, ...fromTeam(drafted, row, team, context.today) };
  // The team's dates may be half typed, as the case's own may.
  const typed = validate(
    only(FIELDS, (name) => name in entered),
    entered,
  );
  const given = { ...row, ...typed.values };
  // A tooth may have been un-sealed since its sitting was corrected.
  const sittings = parseSittings(
    (changes.sittings ?? []).flatMap((sitting) => {
      const teeth = sitting.teeth.filter((number) => isCorrectable(sitting, given.teeth?.[number]));
      return teeth.length > 0 ? [{ ...sitting, teeth }] : [];
    }),
  );
  // A masked ID number cannot be checked against the gender and birth date. The server does that.
  const idCard = given.idCard?.includes('*') ? null : given.idCard;
  const checked = checkCase({ ...given, idCard }, { ...context, corrections: sittings.value });
  const { confirmed: _unconfirmed, ...faults } = checked.problems;
  const problems: Problems = {
    ...faults,
    ...typed.problems,
    ...(sittings.problem && { teeth: sittings.problem }),
  };
  if (Object.keys(problems).length > 0) {
    return { problems };
  }
  const values = { ...checked.values, idCard: given.idCard };
  return { values, doubts: checked.doubts, unplanned: unplannedDays(values, context) };
}
