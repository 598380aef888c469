import type { Case } from '../../calls';
import type { Edit } from '../queue/save';
import { editOf } from './saving';

/** The answers that differ from the class's, by case id. */
export type Exceptions = Readonly<Partial<Record<number, Case['consent']>>>;

/** Only a child with no answer yet is taken to have consent: a refusal or withdrawal stands. */
export function consentOf(row: Case, exceptions: Exceptions): Case['consent'] {
  return exceptions[row.id] ?? (row.consent === 'unknown' ? 'given' : row.consent);
}

export function consentEdits(
  rows: readonly Case[],
  exceptions: Exceptions,
  day: string | null,
): Edit[] {
  return rows.flatMap((row) => {
    const consent = consentOf(row, exceptions);
    const consentDate = consent === 'unknown' ? null : day;
    return consent === row.consent ? [] : editOf(row, { consent, consentDate });
  });
}
