// Where a model leads.
import { Programme, YearType } from '../../dental/form';
import { pathTo } from '../../manifest/paths';
import type { Values } from '../../manifest/resource';
import { diagnose } from '../../resources/diagnose';
import { model } from '../../resources/model';

export function rosterPath(modelId: number): string {
  return `${model.route}/roster/${modelId}`;
}

export function examSheetPath(modelId: number): string {
  return pathTo(diagnose, 'create', { modelId });
}

export function casesPath(modelId: number): string {
  return `${diagnose.route}?modelId=${modelId}`;
}

/** A sealant revisit has only the children who were sealed at the first visit. */
export function takesRoster({ type, yearType }: Values): boolean {
  return type !== Programme.sealant || yearType !== YearType.revisit;
}
