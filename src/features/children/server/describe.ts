// What a user is shown of a case or a booking in their scope.
import { pick } from '@/config';
import type { RowOf } from '@/engine/core/resource';
import { masked } from '@/engine/core/sensitive';
import type { Case } from '@/features/visits/calls';
import { appoint } from '@/resources/appoint';
import { caseResource } from '@/resources/case';
import { SHOWN_OF_CHILD, type Description, type OwnCase } from '../calls';

export type Booking = RowOf<typeof appoint>;

export function describeCase(row: Case): OwnCase {
  return {
    ...pick(masked(caseResource, row), ...SHOWN_OF_CHILD),
    ...pick(row, 'status', 'verify', 'consent', 'examDate', 'sealedTeeth', 'fluorideApplied'),
    caseId: row.id,
    model: String(row.names.modelId),
    school: row.schoolId ? String(row.names.schoolId) : null,
    hospital: String(row.names.hospitalId),
  };
}

export function describeBooking(row: Booking): Description {
  const shown = masked(appoint, row);
  const details = Object.fromEntries(SHOWN_OF_CHILD.map((name) => [name, shown[name] ?? null]));
  const place = { model: null, school: null, hospital: String(row.names.hospitalId) };
  return { ...details, ...place, caseId: null } as Description;
}
