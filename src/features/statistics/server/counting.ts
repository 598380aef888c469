// What one case adds to each count, and which doctor and day it is credited to. It is SQL, so that
// keeping the tally, rebuilding it and listing the cases behind a number all use one definition.
import { sql, type SQL } from 'drizzle-orm';
import { Status, Verify } from '@/dental/case';
import { HIGH_RISK_PRIMARY_TEETH, type CountName } from '@/dental/counts';
import { Programme } from '@/dental/form';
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
  return `case model.type when ${Programme.sealant}
    then code in ${codes(conditionsCountedAs(as), 'permanent')} else code in ${codes(conditionsCountedAs(as), 'primary')} end`;
}

const FREE_OF_CARIES = codes([CONDITIONS.sound, CONDITIONS.sealant], 'permanent', 'primary');

/** A test for each kind of tooth. `mouth` below has the number of each kind in one case. */
const TEETH = {
  decayed: caries('decayed'),
  missing: caries('missing'),
  filled: caries('filled'),
  decayed_first_molars: `key in ('${FIRST_MOLARS.join("', '")}') and code in ${codes(conditionsCountedAs('decayed'), 'permanent')}`,
  decayed_primary: `code in ${codes(conditionsCountedAs('decayed'), 'primary')}`,
  indicated: `value->'indicated' = 'true'`,
  sealed: `value->'sealed' = 'true'`,
  rechecked: `retention is not null`,
  intact: `retention = 'intact'`,
  partly_lost: `retention = 'partlyLost'`,
  lost: `retention = 'lost'`,
  resealed: `value->'resealed' = 'true'`,
  not_resealed: `retention <> 'intact' and code in ${FREE_OF_CARIES} and value->'resealed' is distinct from 'true'`,
};

const MOUTH = Object.entries(TEETH)
  .map(([name, test]) => `(count(*) filter (where ${test}))::integer as ${name}`)
  .join(', ');

/** A FROM clause that aliases the case as `this`, and the same child's first visit as `first`. */
export const CASES: SQL = sql`${tableOf(caseResource)} as this
  join ${tableOf(model)} on model.id = this.model_id
  left join ${tableOf(caseResource)} as first on first.id = this.first_case_id
  cross join lateral (
    select ${sql.raw(MOUTH)}
    from (select *, value->>'code' as code, value->>'retention' as retention from jsonb_each(this.teeth)) as tooth
  ) as mouth`;

const examined = `this.status <> ${Status.notExamined}`;
const consented = `this.consent = 'given'`;
const pending = `(${examined} and this.verify = ${Verify.pending})`;

/** To whom and to which day a count goes, and whether it still awaits review. */
export interface Credit {
  readonly doctor: string;
  readonly day: string;
  readonly pending: string;
}

const exam: Credit = { doctor: 'this.examiner_id', day: 'this.exam_date', pending };
const treatment: Credit = { doctor: 'this.operator_id', day: 'this.treatment_date', pending };
/** Retention is credited to the doctor who placed the sealant, not the one who rechecked it. */
const recheck: Credit = { ...exam, doctor: 'first.operator_id' };
const bothRounds: Credit = {
  ...treatment,
  pending: `(${pending} or coalesce(first.verify = ${Verify.pending}, false))`,
};

export const CREDITS: readonly Credit[] = [exam, treatment, recheck, bothRounds];

export interface Definition {
  readonly credit: Credit;
  readonly amount: string;
}

/**
 * A rejected case adds nothing. `amount` is a number, or a condition that counts as one when true.
 */
function unlessRejected(credit: Credit, amount: string): Definition {
  return {
    credit,
    amount: `(case this.verify when ${Verify.rejected} then 0 else coalesce((${amount})::integer, 0) end)`,
  };
}

export const DEFINITIONS: Readonly<Record<CountName, Definition>> = {
  enrolled: { credit: exam, amount: '1' },
  rejected: { credit: exam, amount: `(this.verify = ${Verify.rejected})::integer` },
  consented: unlessRejected(exam, consented),
  examined: unlessRejected(exam, examined),
  consentedExamined: unlessRejected(exam, `${consented} and ${examined}`),
  awaitingTreatment: unlessRejected(exam, `this.status = ${Status.awaitingTreatment}`),
  toReview: unlessRejected(exam, pending),

  cariesChildren: unlessRejected(exam, 'mouth.decayed + mouth.missing + mouth.filled > 0'),
  decayedTeeth: unlessRejected(exam, 'mouth.decayed'),
  missingTeeth: unlessRejected(exam, 'mouth.missing'),
  filledTeeth: unlessRejected(exam, 'mouth.filled'),
  highRiskChildren: unlessRejected(
    exam,
    `mouth.decayed_first_molars > 0 or mouth.decayed_primary >= ${HIGH_RISK_PRIMARY_TEETH}`,
  ),

  indicatedChildren: unlessRejected(exam, 'mouth.indicated > 0'),
  indicatedTeeth: unlessRejected(exam, 'mouth.indicated'),
  sealedChildren: unlessRejected(treatment, 'mouth.sealed > 0'),
  sealedTeeth: unlessRejected(treatment, 'mouth.sealed'),

  recheckedChildren: unlessRejected(recheck, 'mouth.rechecked > 0'),
  recheckedTeeth: unlessRejected(recheck, 'mouth.rechecked'),
  intactTeeth: unlessRejected(recheck, 'mouth.intact'),
  partlyLostTeeth: unlessRejected(recheck, 'mouth.partly_lost'),
  lostTeeth: unlessRejected(recheck, 'mouth.lost'),
  notResealedTeeth: unlessRejected(recheck, 'mouth.not_resealed'),
  resealedTeeth: unlessRejected(treatment, 'mouth.resealed'),

  fluorideChildren: unlessRejected(treatment, 'this.fluoride_applied'),
  bothRoundsChildren: unlessRejected(
    bothRounds,
    `this.fluoride_applied and first.fluoride_applied and first.verify <> ${Verify.rejected}`,
  ),
};
