import { pick } from '@/config';
import type { ServerFeature } from '@/engine/server/feature';
import { forgetLooseUploads } from '@/engine/server/files/uploads';
import { inTransaction } from '@/engine/server/gateway';
import { readEndpoint, type Call } from '@/engine/server/http/endpoint';
import { once } from '@/engine/server/http/once';
import { idIn } from '@/engine/server/http/request';
import { refuseProblems } from '@/engine/server/refusal';
import type { Case } from '@/features/visits/calls';
import { caseResource } from '@/resources/case';
import { ERASURE_CALL, type Erased, type ErasurePlan, type PlannedCase } from '../calls';
import { lockChild } from './child';
import { erase } from './erase';

function toPlanned(row: Case): PlannedCase {
  const { names } = row;
  return {
    ...pick(row, 'id', 'name', 'year', 'yearType', 'examDate', 'schoolType', 'grade', 'className'),
    modelTypeName: String(names.modelTypeId),
    place: String(names.schoolId ?? names.hospitalId),
    photos: row.photos.length,
  };
}

async function plan(call: Call): Promise<ErasurePlan> {
  const { also = '' } = call.query;
  if (!/^(\d+(,\d+)*)?$/.test(also)) {
    refuseProblems({ also: ['须为以逗号分隔的编号', 'Must be ids with commas between'] });
  }
  const { cases, lookalikes, bookings, coupons } = await inTransaction(call, (context) =>
    lockChild(context, idIn(call, caseResource), also.split(',').map(Number)),
  );
  return {
    cases: cases.toSorted((one, other) => one.year - other.year).map(toPlanned),
    lookalikes: lookalikes.map(toPlanned),
    bookings: bookings.length,
    coupons: coupons.length,
  };
}

async function carryOut(call: Call): Promise<Erased> {
  const erased = (await once(call, ERASURE_CALL, (context, values) =>
    erase(context, idIn(call, caseResource), values),
  )) as Erased;
  // The erasure has committed, so a failure here must not pass for a failure of it.
  const photosPending = await forgetLooseUploads(call.db, call.files).then(
    () => false,
    () => true,
  );
  return { ...erased, photosPending };
}

export const erasureServer: ServerFeature = {
  endpoints: [
    readEndpoint(ERASURE_CALL, plan, ['also']),
    { method: 'POST', path: ERASURE_CALL, query: ['requestId'], handle: carryOut },
  ],
};
