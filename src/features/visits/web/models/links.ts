// The addresses of the pages about one model.
import { Status, Verify } from '@/dental/case';
import { isSealantRevisit } from '@/dental/form';
import { pathTo } from '@/engine/core/paths';
import type { Values } from '@/engine/core/resource';
import { withQuery, type Query } from '@/engine/core/wire';
import { caseResource } from '@/resources/case';
import { model } from '@/resources/model';
import type { Model } from '../../calls';

/** The list of the models that a user works on. */
export const WORK_PATH = '/diagnose/report';

/** The work that waits on this device. */
export const WAITING_PATH = `${WORK_PATH}/waiting`;

export function rosterPath(modelId: number): string {
  return `${model.route}/roster/${modelId}`;
}

export function examSheetPath(modelId: number): string {
  return pathTo(caseResource, 'create', { modelId });
}

export function casesPath(modelId: number): string {
  return `${caseResource.route}?modelId=${modelId}`;
}

/** Filters by status as well, because unexamined cases are also stored as pending. */
export function reviewPath(modelId: number): string {
  const examined = [Status.awaitingTreatment, Status.finished];
  return `${casesPath(modelId)}&verify=${Verify.pending}&status=${examined.join()}`;
}

export function statisticsPath(filter: Query): string {
  return withQuery('/statistics/model', filter);
}

/** The workload page for a quota. It names no round, because a quota counts both. */
export function quotaWorkPath({
  modelTypeId,
  year,
  hospitalId,
  regionCode,
}: Pick<Model, 'modelTypeId' | 'year' | 'hospitalId'> & {
  readonly regionCode: string | null;
}): string {
  return withQuery('/statistics/hospital', { modelTypeId, year, hospitalId, regionCode });
}

export function takesRoster(row: Values): boolean {
  return !isSealantRevisit(row as Model);
}
