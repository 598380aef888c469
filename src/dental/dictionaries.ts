// The lists that every session loads at its start: their calls and shapes.
import type { Option } from '@/engine/core/wire';

export const DICTIONARY_CALLS = {
  /** GET: `CampusOption[]`. */
  campusOptions: '/api/sys/hospital/options/campus',
  /** GET, paged: the roots, as `PathogenNode`. */
  pathogenTree: '/api/fad/etiology/tree',
  /** GET, paged, `ModelTypeOption`: all types, those the user may view, and those they manage. */
  allModelTypes: '/api/fad/model/type/list/all',
  viewableModelTypes: '/api/fad/model/type/list/self/viewed',
  manageableModelTypes: '/api/fad/model/type/list/self',
  /** GET: `number[]`, latest first. */
  years: '/api/fad/model/year/list',
} as const;

export interface PathogenNode extends Option {
  readonly advice: string | null;
  readonly children: PathogenNode[];
}

export interface ModelTypeOption extends Option {
  /** 1 sealant, 2 fluoride. */
  readonly type: number;
  readonly color: string;
  readonly revisitMonths: number;
}

export interface CampusOption extends Option {
  readonly hospitalId: number;
  readonly hospitalName: string;
}
