import { withQuery, type Query } from '@/engine/core/wire';
import { WORK_PATH } from '@/features/visits/web';
import { consentResponse } from '@/resources/consentResponse';

export function classesPath(modelId: number): string {
  return `${WORK_PATH}/classes/${modelId}`;
}

export function responsesPath(filter: Query): string {
  return withQuery(consentResponse.route, filter);
}
