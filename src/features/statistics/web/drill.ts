// Drilling down from the user's territory to a single model, and back up.
import { isDistrict, isWithin, regionPath, type Label } from '@/config';
import { casesPath } from '@/features/visits/web';
import {
  applyChange,
  FILTER_LABELS,
  selectionAddress,
  type Filter,
  type Selection,
} from './address';
import type { Line } from './report';
import type { RowKind, View } from './views';

/** The filter that picks one row of each kind, from the widest to the narrowest. */
const ROW_FILTERS = {
  region: 'regionCode',
  hospital: 'hospitalId',
  school: 'schoolId',
  doctor: 'doctorId',
  model: 'modelId',
} as const satisfies Record<RowKind, keyof Filter>;

const KINDS = Object.keys(ROW_FILTERS) as RowKind[];

export function kindLabel(kind: RowKind): Label {
  return FILTER_LABELS[ROW_FILTERS[kind]];
}

const NAMELESS: Partial<Record<RowKind, Label>> = {
  school: ['预约到院（无学校）', 'By appointment (no school)'],
  region: ['未指定地区的任务', 'Quotas with no region'],
};

/** What the row without a school, a region or a doctor is called. */
export function namelessLabel(kind: RowKind): Label {
  return NAMELESS[kind] ?? ['无医生（如尚未检查）', 'No doctor (such as not yet examined)'];
}

export function lineName({ name }: Line, kind: RowKind): Label {
  return name === null ? namelessLabel(kind) : [name, name];
}

export function lineFilter({ id }: Line, kind: RowKind): Partial<Filter> {
  return { [ROW_FILTERS[kind]]: id };
}

/** The address one level below a row, if there is such a level. */
export function addressBelow(view: View, selection: Selection, line: Line): string | undefined {
  const { by, regionCode } = selection;
  if (by === 'model') {
    return casesPath(Number(line.id));
  }
  if (line.quota?.quotaOnly && !line.quota.done) {
    return undefined;
  }
  const narrowed = lineFilter(line, by);
  // A city without districts lists only itself, so its row leads to its schools.
  const lastRegion = by === 'region' && (isDistrict(String(line.id)) || line.id === regionCode);
  const below: Record<typeof by, RowKind> = {
    region: lastRegion ? 'school' : 'region',
    school: 'model',
    hospital: view.shows === 'workload' ? 'doctor' : 'model',
    doctor: 'model',
  };
  const path = view.by.includes(below[by]) ? view.path : view.schoolsAt;
  return (
    path && selectionAddress(path, applyChange(view, selection, { ...narrowed, by: below[by] }))
  );
}

export interface Step {
  readonly kind: RowKind;
  /** Undefined for the whole country. */
  readonly id: number | string | undefined;
}

/** The region codes from the territory down to this region. Undefined means the whole country. */
export function regionsDownTo(
  regionCode: string | undefined,
  territory: string | null,
): (string | undefined)[] {
  const codes = regionCode ? regionPath(regionCode) : [];
  return territory === null
    ? [undefined, ...codes]
    : [...new Set([territory, ...codes.filter((code) => isWithin(code, territory))])];
}

/** The breadcrumb's steps, from the territory down to the narrowest filter. */
export function drillSteps(selection: Selection, territory: string | null): Step[] {
  return [
    ...regionsDownTo(selection.regionCode ?? territory ?? undefined, territory).map(
      (id) => ({ kind: 'region', id }) as const,
    ),
    ...KINDS.slice(1)
      .map((kind) => ({ kind, id: selection[ROW_FILTERS[kind]] }))
      .filter(({ id }) => id !== undefined),
  ];
}

/** The change that returns to `step`, grouped so that `next` is one of the rows. */
export function backTo(view: View, step: Step, next: Step): Partial<Selection> {
  const narrower = KINDS.slice(KINDS.indexOf(step.kind) + 1);
  return {
    ...Object.fromEntries(narrower.map((kind) => [ROW_FILTERS[kind], undefined])),
    [ROW_FILTERS[step.kind]]: step.id,
    ...(view.by.includes(next.kind) && { by: next.kind }),
  };
}
