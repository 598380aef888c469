// What one case adds to each count, and which model, doctor and day it is credited to. It is SQL, so
// that keeping the tally, rebuilding it and listing the cases behind a number all use one definition.
import { sql, type SQL } from 'drizzle-orm';
import { Status, Verify } from '@/dental/case';
import { HIGH_RISK_PRIMARY_TEETH, type CountName } from '@/dental/counts';
import { Programme, Round } from '@/dental/form';
import { CONDITIONS, FIRST_MOLARS, type Condition } from '@/dental/teeth';
import { tableOf } from '@/engine/server/database';
import { caseResource } from '@/resources/case';
import { model } from '@/resources/model';

const conditions: readonly Condition[] = Object.values(CONDITIONS);

/** The conditions' codes as an SQL list. Permanent teeth have digits, primary teeth letters. */
function codes(chosen: readonly Condition[], ...dentitions: ('permanent' | 'primary')[]): string {
  const all = chosen.flatMap((condition) => dentitions.flatMap((one) => condition[one] ?? []));
  return `('${all.join("', '")}')`;
}

function conditionsCountedAs(as: Condition['counts']): Condition[] {
  return conditions.filter(({ counts }) => counts === as);
}

/** Permanent teeth in sealant programmes, and primary teeth in fluoride ones. */
function caries(as: Condition['counts']): string {
  return `case holder.type when ${Programme.sealant}
    then code in ${codes(conditionsCountedAs(as), 'permanent')} else code in ${codes(conditionsCountedAs(as), 'primary')} end`;
}

const FREE_OF_CARIES = codes([CONDITIONS.sound, CONDITIONS.sealant], 'permanent', 'primary');

const SEALED = `value->'sealed' = 'true'`;
const RESEALED = `value->'resealed' = 'true'`;
const SEALED_BEFORE = `this.sealed_before->key is not null`;
const NEWLY_SEALED = `${SEALED} and not ${SEALED_BEFORE}`;
const RECHECKED = `retention is not null`;
const NOT_RESEALED = `retention <> 'intact' and code in ${FREE_OF_CARIES} and value->'resealed' is distinct from 'true'`;

/** The kinds of tooth that are counted over the whole `mouth`. */
const IN_MOUTH = {
  decayed: caries('decayed'),
  missing: caries('missing'),
  filled: caries('filled'),
  decayed_first_molars: `key in ('${FIRST_MOLARS.join("', '")}') and code in ${codes(conditionsCountedAs('decayed'), 'permanent')}`,
  decayed_any: `code in ${codes(conditionsCountedAs('decayed'), 'permanent', 'primary')}`,
  decayed_primary: `code in ${codes(conditionsCountedAs('decayed'), 'primary')}`,
  indicated: `value->'indicated' = 'true' and not ${SEALED_BEFORE}`,
  sealed: SEALED,
  not_resealed: NOT_RESEALED,
};

/** The kinds that are counted for each `credit`, since a child's teeth may have several. */
const IN_CREDIT = {
  sealed: NEWLY_SEALED,
  resealed: `${RESEALED} or ${SEALED} and ${SEALED_BEFORE}`,
  rechecked: RECHECKED,
  intact: `retention = 'intact'`,
  partly_lost: `retention = 'partlyLost'`,
  lost: `retention = 'lost'`,
  not_resealed: NOT_RESEALED,
};

const TEETH = `(select *, value->>'code' as code, value->>'retention' as retention from jsonb_each(this.teeth)) as tooth`;

function numbersOf(kinds: Readonly<Record<string, string>>): string {
  return Object.entries(kinds)
    .map(([name, test]) => `(count(*) filter (where ${test}))::integer as ${name}`)
    .join(', ');
}

/** The day, number and operator of the first such tooth that was sealed. */
function earliest(test: string, tooth: string): string {
  return `min(array[${tooth}->>'treatedOn', key, ${tooth}->>'operatorId']) filter (where ${test})`;
}

const examined = `this.status <> ${Status.notExamined}`;
const consented = `this.consent = 'given'`;
const declined = `this.consent in ('refused', 'withdrawn')`;
// A scalar subquery, since the planner may answer `exists` by reading every referral.
const referralTreated = `coalesce((select status = 'treated' from referral where case_id = this.id), false)`;
const newlySealed = 'mouth.first_sealed is not null';

/** The review of what a case's row credits to a model. A null model is the one that it lies in. */
export function reviewSql(row: string, modelId: string): string {
  return `coalesce((${row}.earlier_reviews->>(${modelId})::text)::integer, ${row}.verify)`;
}

const firstReview = reviewSql('first', 'first.counted_in_id');
const hadBothRounds = `this.fluoride_applied and first.fluoride_applied and ${firstReview} <> ${Verify.rejected}`;

/** To which model, doctor and day a count goes. That model's review decides whether it counts. */
interface Credit {
  readonly model: string;
  readonly doctor: string;
  readonly day: string;
  /** What else keeps it awaiting review. */
  readonly alsoPending?: string;
  /** The cases that have it. */
  readonly when: string;
  /** If it is given tooth by tooth, the teeth that have it. */
  readonly teeth?: string;
}

const exam: Credit = {
  model: 'coalesce(this.counted_in_id, this.model_id)',
  doctor: 'this.examiner_id',
  day: 'this.exam_date',
  when: 'true',
};
const inHand: Credit = { ...exam, model: 'this.model_id' };
const sitting: Credit = {
  model: `coalesce((value->>'modelId')::integer, this.model_id)`,
  doctor: `(value->>'operatorId')::integer`,
  day: `(value->>'treatedOn')::date`,
  when: 'this.treatment_date is not null and not this.fluoride_applied',
  teeth: `${SEALED} or ${RESEALED}`,
};
const firstSitting: Credit = {
  ...exam,
  doctor: 'mouth.first_sealed[3]::integer',
  day: 'mouth.first_sealed[1]::date',
  when: newlySealed,
};
/** Retention is credited to the doctor who placed the sealant, not the one who rechecked it. */
const recheck: Credit = {
  ...exam,
  doctor: `(first.teeth->key->>'operatorId')::integer`,
  when: 'mouth.first_rechecked is not null',
  teeth: RECHECKED,
};
const firstRecheck: Credit = {
  ...exam,
  doctor: 'mouth.first_rechecked[3]::integer',
  when: recheck.when,
};
const fluoride: Credit = {
  ...exam,
  doctor: 'this.operator_id',
  day: 'this.treatment_date',
  when: 'this.fluoride_applied',
};
const ofBothRounds = {
  alsoPending: `${firstReview} = ${Verify.pending}`,
  when: hadBothRounds,
};
const secondFluoride: Credit = { ...fluoride, ...ofBothRounds };
const secondExam: Credit = { ...exam, ...ofBothRounds };

const CREDITS: readonly Credit[] = [
  exam,
  inHand,
  sitting,
  firstSitting,
  recheck,
  firstRecheck,
  fluoride,
  secondFluoride,
  secondExam,
];

/** A credit is `apart` if it is one of several of its kind, or goes to a model that the case has left. */
function creditRows(credit: Credit, number: number): string {
  const review = reviewSql('this', credit.model);
  const pending = `${examined} and ${review} = ${Verify.pending} or ${credit.alsoPending ?? 'false'}`;
  const start = `select ${number} as number, ${credit.model} as model_id, ${credit.doctor} as doctor_id,
    ${credit.day} as day, ${pending} as pending, ${review} as verify, ${credit.model} <> this.model_id`;
  const noTeeth = Object.keys(IN_CREDIT).map((name) => `0 as ${name}`);
  return credit.teeth
    ? `${start} or count(*) over () > 1 as apart, ${numbersOf(IN_CREDIT)}
      from ${TEETH} where ${credit.when} and (${credit.teeth}) group by 2, 3, 4`
    : `${start} as apart, ${noTeeth.join(', ')} where ${credit.when}`;
}

/**
 * A FROM clause with a row for each `credit` of each case. It aliases the case as `this`, and the
 * same child's first visit as `first`.
 */
export const CREDITED_CASES: SQL = sql`${tableOf(caseResource)} as this
  join ${tableOf(model)} as holder on holder.id = this.model_id
  left join ${tableOf(caseResource)} as first on first.id = this.first_case_id
  ${sql.raw(`cross join lateral (
    select ${numbersOf(IN_MOUTH)}, ${earliest(NEWLY_SEALED, 'value')} as first_sealed,
      ${earliest(RECHECKED, 'first.teeth->key')} as first_rechecked, ${referralTreated} as treated
    from ${TEETH}
  ) as mouth
  cross join lateral (${CREDITS.map(creditRows).join(' union all ')}) as credit`)}`;

/** All that the counts read of a case, besides what its model settles. An exam is held against the first visit. */
export const ALIKE_IN: SQL = sql.raw(`this.model_id, this.counted_in_id, this.status, this.consent,
  this.verify, this.earlier_reviews, this.examiner_id, this.exam_date, this.operator_id,
  this.treatment_date, this.fluoride_applied, this.sealed_before, this.teeth,
  case when ${examined} then this.first_case_id end, ${examined} and ${referralTreated}`);

/** `amount` is a number, or a condition that counts as one when true. */
function always(credit: Credit, amount: string): string {
  return `(case credit.number when ${CREDITS.indexOf(credit)} then (${amount})::integer else 0 end)`;
}

function unlessRejected(credit: Credit, amount: string): string {
  return always(
    credit,
    `case credit.verify when ${Verify.rejected} then 0 else (${amount})::integer end`,
  );
}

/** What a row of `CREDITED_CASES` adds to each count. */
export const AMOUNTS: Readonly<Record<CountName, string>> = {
  enrolled: always(exam, '1'),
  consented: unlessRejected(exam, consented),
  examined: unlessRejected(exam, examined),
  consentedExamined: unlessRejected(exam, `${consented} and ${examined}`),

  listed: always(inHand, '1'),
  listedExamined: unlessRejected(inHand, examined),
  awaitingTreatment: unlessRejected(inHand, `this.status = ${Status.awaitingTreatment}`),
  toReview: unlessRejected(inHand, 'credit.pending'),
  rejected: always(inHand, `this.verify = ${Verify.rejected}`),
  // A sealant is rechecked whatever the guardian now says, but a second fluoride is a treatment.
  dueForRevisit: unlessRejected(
    inHand,
    `this.year_type = ${Round.firstVisit} and (mouth.sealed > 0 or this.fluoride_applied and not ${declined})`,
  ),
  toResealTeeth: unlessRejected(inHand, `case when ${declined} then 0 else mouth.not_resealed end`),

  cariesChildren: unlessRejected(exam, 'mouth.decayed + mouth.missing + mouth.filled > 0'),
  decayedTeeth: unlessRejected(exam, 'mouth.decayed'),
  missingTeeth: unlessRejected(exam, 'mouth.missing'),
  filledTeeth: unlessRejected(exam, 'mouth.filled'),
  highRiskChildren: unlessRejected(
    exam,
    `mouth.decayed_first_molars > 0 or mouth.decayed_primary >= ${HIGH_RISK_PRIMARY_TEETH}`,
  ),
  referredChildren: unlessRejected(exam, 'mouth.decayed_any > 0'),
  referredTreated: unlessRejected(exam, 'mouth.decayed_any > 0 and mouth.treated'),

  indicatedChildren: unlessRejected(exam, 'mouth.indicated > 0'),
  indicatedTeeth: unlessRejected(exam, 'mouth.indicated'),
  sealedChildren: unlessRejected(firstSitting, '1'),
  sealedTeeth: unlessRejected(sitting, 'credit.sealed'),

  recheckedChildren: unlessRejected(firstRecheck, '1'),
  recheckedTeeth: unlessRejected(recheck, 'credit.rechecked'),
  intactTeeth: unlessRejected(recheck, 'credit.intact'),
  partlyLostTeeth: unlessRejected(recheck, 'credit.partly_lost'),
  lostTeeth: unlessRejected(recheck, 'credit.lost'),
  notResealedTeeth: unlessRejected(recheck, 'credit.not_resealed'),
  resealedTeeth: unlessRejected(sitting, 'credit.resealed'),

  fluorideChildren: unlessRejected(fluoride, '1'),
  bothRoundsChildren: unlessRejected(secondFluoride, '1'),

  indicatedSealed: unlessRejected(exam, newlySealed),
  enrolledFluoride: unlessRejected(exam, 'this.fluoride_applied'),
  enrolledBothRounds: unlessRejected(secondExam, '1'),
};
