// A sheet's form is signed, so that an exam can bring back the form it was taken with, and no other.
import { createHmac } from 'node:crypto';
import type { ExamForm } from '@/dental/form';
import type { SignedForm } from '@/dental/saves';
import { sameSignature } from '@/engine/server/files/addresses';
import type { Context } from '@/engine/server/gateway';
import type { Call } from '@/engine/server/http/endpoint';
import type { Case } from '../../calls';

/** The signature holds for a whole round, within which a case may move. */
type Round = Pick<Case, 'modelTypeId' | 'year' | 'yearType'>;

export function signForm({ files }: Call, round: Round, form: ExamForm): string {
  const claim = JSON.stringify(['form', round.modelTypeId, round.year, round.yearType, form]);
  return createHmac('sha256', files.secret).update(claim).digest('base64url');
}

/** The form, if this server gave it out for this round. */
export function genuineForm(call: Call, round: Round, signed?: SignedForm): ExamForm | undefined {
  return signed && sameSignature(signed.pass, signForm(call, round, signed.form))
    ? signed.form
    : undefined;
}

/** Carries genuine forms through the gateway to the case's behaviour, by case id. */
export interface WithForms extends Context {
  readonly takenForms?: ReadonlyMap<number, ExamForm | undefined>;
}

export function takenForm({ takenForms }: WithForms, { id }: Case): ExamForm | undefined {
  return takenForms?.get(id);
}
