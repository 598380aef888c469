// The rules of a whole case. The exam sheet asks them before it queues a save; the server decides.
import type { Label } from '@/config';
import { REQUIRED, type Problems } from '@/engine/core/problems';
import { sameValue } from '@/engine/core/record';
import { parseAnswers } from './answers';
import { isDeclined, SITTING_FIELDS, Status, type CaseRecord, type Fault } from './case';
import { parseTeeth, teethAwaitingTreatment, type ChartContext } from './chart';
import { birthDateInId, genderInId } from './child';
import { dateFaults, type DateContext } from './dates';
import { askToConfirm, doubtsRaised, precedesWithdrawal, type Doubt } from './doubts';
import { Programme } from './form';
import { sittingFaults, type SittingContext } from './sittingRules';
import { withSittings } from './sittings';
import { sealedSurfaces, teethWhere, toothEntries } from './teeth';

export interface ExamContext extends ChartContext, DateContext, SittingContext {}

export interface CheckedCase<Case> {
  /** With its status and whatever else follows from the findings. Meaningful only if there are no problems. */
  readonly values: Case;
  /** Doubts that are not confirmed are the problem of `confirmed`. */
  readonly problems: Problems;
  /** Confirmed or not. There are none until all else is right. */
  readonly doubts: readonly Doubt[];
}

/** A change to one of these needs a new review. Consent, a note or the child's details do not. */
const REVIEWED = [
  'examinerId',
  'examDate',
  ...SITTING_FIELDS,
  'teeth',
  'fluorideApplied',
  'fluorideMethod',
  'fluorideReason',
  'answers',
  'pathogenIds',
  'photos',
] as const;

export function reopensReview(values: CaseRecord, before: CaseRecord): boolean {
  return REVIEWED.some((name) => !sameValue(values[name], before[name]));
}

/** One word for each thing done to the child. */
function treatmentsGiven({ teeth, fluorideApplied }: CaseRecord): string[] {
  const onTeeth = toothEntries(teeth).flatMap(([number, tooth]) =>
    [...sealedSurfaces(tooth), ...(tooth.resealed ? ['resealed'] : [])].map(
      (what) => `${number} ${what}`,
    ),
  );
  return fluorideApplied ? [...onTeeth, 'fluoride'] : onTeeth;
}

function hasTreatment({ teeth, fluorideApplied }: CaseRecord): boolean {
  return (
    fluorideApplied ||
    toothEntries(teeth).some(([, tooth]) => tooth.resealed || sealedSurfaces(tooth).length > 0)
  );
}

function hasFluorideRecord(values: CaseRecord): boolean {
  return (
    values.fluorideApplied || values.fluorideReason !== null || values.contraindications.length > 0
  );
}

/** Whether anything is recorded that only an exam can find. A parent may report a contraindication. */
export function hasFindings(values: CaseRecord): boolean {
  const { teeth, answers, pathogenIds, photos } = values;
  return (
    values.fluorideApplied ||
    values.fluorideReason !== null ||
    [teeth, answers, pathogenIds, photos].some((found) => Object.keys(found ?? {}).length > 0)
  );
}

export function* identityFaults(values: CaseRecord): Generator<Fault> {
  const { idCard, gender, birthDate, documentType, documentNumber } = values;
  if ((documentType === null) !== (documentNumber === null)) {
    yield [documentType ? 'documentNumber' : 'documentType', REQUIRED];
  }
  const contradiction: Label = ['与身份证号不符', 'Contradicts the ID number'];
  if (idCard && genderInId(idCard) !== gender) {
    yield ['gender', contradiction];
  }
  if (idCard && birthDateInId(idCard) !== birthDate) {
    yield ['birthDate', contradiction];
  }
}

function* fluorideFaults(values: CaseRecord, { form }: ExamContext): Generator<Fault> {
  if (form.programme !== Programme.fluoride && hasFluorideRecord(values)) {
    yield ['fluorideApplied', ['本模型不是涂氟项目', 'This model is not a fluoride programme']];
  } else if (values.fluorideApplied && values.contraindications.length > 0) {
    yield ['fluorideApplied', ['有禁忌证，不能涂氟', 'A contraindication rules fluoride out']];
  } else if (values.fluorideApplied && values.fluorideReason) {
    yield [
      'fluorideReason',
      ['已涂氟，不应填写未涂原因', 'Fluoride was applied, so there is no reason to give'],
    ];
  }
}

/** A treatment needs consent when it is recorded. Withdrawing it later keeps what was done. */
function* consentFaults(values: CaseRecord, { before }: ExamContext): Generator<Fault> {
  if (values.consent === 'given' || precedesWithdrawal(values, before)) {
    return;
  }
  const done = treatmentsGiven(values);
  const earlier = before ? treatmentsGiven(before) : [];
  if (done.some((one) => !earlier.includes(one))) {
    yield [
      'consent',
      ['家长同意后才能记录封闭或涂氟', 'A treatment can be recorded only with consent given'],
    ];
  } else if (done.length > 0 && values.consent !== 'withdrawn') {
    yield [
      'consent',
      ['已有操作记录，只能改为“已撤回”', 'After a treatment, consent can only be withdrawn'],
    ];
  }
}

function* missingFaults(values: CaseRecord): Generator<Fault> {
  const treated = hasTreatment(values);
  const needed = {
    examDate: hasFindings(values),
    examinerId: values.examDate !== null,
    operatorId: treated,
    treatmentDate: treated,
    fluorideMethod: values.fluorideApplied,
    consentDate: values.consent !== 'unknown',
  };
  for (const name of Object.keys(needed) as (keyof typeof needed)[]) {
    if (needed[name] && values[name] === null) {
      yield [name, REQUIRED];
    }
  }
}

function caseStatus(values: CaseRecord, form: ExamContext['form']): CaseRecord['status'] {
  if (!values.examDate) {
    return Status.notExamined;
  }
  const awaiting =
    form.programme === Programme.fluoride
      ? !hasFluorideRecord(values)
      : teethAwaitingTreatment(values.teeth).length > 0;
  return awaiting && !isDeclined(values) ? Status.awaitingTreatment : Status.finished;
}

function isExamined(values: CaseRecord): boolean {
  return values.examDate !== null || hasFindings(values);
}

/** What `checkCase` makes of the status and form, for values that have been checked already. */
export function standingOf(
  values: CaseRecord,
  form: ExamContext['form'],
): { readonly status: CaseRecord['status']; readonly form: ExamContext['form'] | null } {
  return { status: caseStatus(values, form), form: isExamined(values) ? form : null };
}

/** Drops what describes something that did not happen, such as the operator of no treatment. */
function tidied<Case extends CaseRecord>(values: Case): Case {
  return {
    ...values,
    ...(values.examDate ? { absence: null } : { examinerId: null }),
    ...(!hasTreatment(values) && {
      operatorId: null,
      treatmentDate: null,
      material: null,
      batch: null,
    }),
    ...(!values.fluorideApplied && { fluorideMethod: null }),
    ...(values.consent === 'unknown' && { consentDate: null }),
  };
}

/** Checks a case whose fields are each valid by the manifest. It is examined when it has an exam date. */
export function checkCase<Case extends CaseRecord>(
  given: Case,
  context: ExamContext,
): CheckedCase<Case> {
  const examined = isExamined(given);
  const teeth = examined ? parseTeeth(given.teeth, context) : { value: {} };
  const answers = examined ? parseAnswers(given.answers, context.form.questions) : { value: {} };
  const values = tidied({ ...given, teeth: teeth.value ?? {}, answers: answers.value ?? {} });
  const stamped = withSittings(values, context.before, context.corrections);
  const faults: Fault[] = [
    ...sittingFaults(stamped, context),
    ...(teeth.problem ? [['teeth', teeth.problem] as const] : []),
    ...(answers.problem ? [['answers', answers.problem] as const] : []),
    ...identityFaults(values),
    ...missingFaults(values),
    ...dateFaults(stamped, context),
    ...fluorideFaults(values, context),
    ...consentFaults(stamped, context),
  ];
  const doubts = faults.length > 0 ? [] : doubtsRaised(stamped, context.before, context.baseline);
  const open = doubts.filter(({ kind }) => !given.confirmed.includes(kind));
  if (open.length > 0) {
    faults.push(['confirmed', askToConfirm(open)]);
  }
  return {
    values: {
      ...stamped,
      confirmed: [],
      status: caseStatus(values, context.form),
      form: examined ? context.form : null,
      sealedTeeth: teethWhere(values.teeth, ({ sealed }) => sealed).length,
    },
    problems: Object.fromEntries(faults),
    doubts,
  };
}
