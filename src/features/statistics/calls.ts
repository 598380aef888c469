// The statistics calls. Each sees only the models in the caller's scope.
import type { Label } from '@/config';
import type { CountName, Counts } from '@/dental/counts';
import type { ModelTypeOption } from '@/dental/dictionaries';
import type { IndicatorName, Targets } from '@/dental/indicators';
import type { Page } from '@/engine/core/wire';
import type { Case } from '@/features/visits/calls';

export const STATISTICS_CALLS = {
  /** GET `StatisticsQuery`: `Statistics`. */
  statistics: '/api/fad/statistics',
  /** GET `CasesQuery`: a page of `CountedCase`, masked, with `sum`. */
  cases: '/api/fad/statistics/cases',
  /** GET `WorkloadQuery`: `Workload`. */
  workload: '/api/fad/statistics/workload',
  /** GET `QuotaQuery`, for admins: `QuotaStatistics`. */
  quota: '/api/fad/statistics/quota',
  /** GET `?ids=`: `QuotaProgress[]`. */
  quotaProgress: '/api/fad/quota/progress',
  /** POST: logs that the caller is saving figures as a sheet. */
  export: '/api/fad/statistics/export',
} as const;

export const GROUPINGS = ['model', 'hospital', 'doctor', 'school', 'region', 'month'] as const;
export const REGION_LEVELS = ['province', 'city', 'district'] as const;

export type Grouping = (typeof GROUPINGS)[number];
export type RegionLevel = (typeof REGION_LEVELS)[number];

/** The level of a region's direct sub-regions. An undefined code means the whole country. */
export function levelBelow(regionCode: string | undefined): RegionLevel {
  if (regionCode === undefined) {
    return 'province';
  }
  return regionCode.endsWith('0000') ? 'city' : 'district';
}

/** As a `schoolId` or a `doctorId`: the work that has none, which is the row whose `id` is null. */
export const NONE = 'none';

export type StatisticsFilter = {
  readonly modelTypeId: number;
  readonly yearType: number;
  readonly year?: number;
  /** The model's place. Any level. */
  readonly regionCode?: string;
  readonly schoolId?: number | typeof NONE;
  readonly hospitalId?: number;
  readonly modelId?: number;
  readonly doctorId?: number | typeof NONE;
  /** Exams count on the exam's day, treatments on theirs, and the unexamined when the model starts. */
  readonly dateFrom?: string;
  readonly dateTo?: string;
  /** Cases that await review then count as enrolled only. */
  readonly approvedOnly?: boolean;
};

type Paging<Key extends string> = {
  readonly page?: number;
  /** 500 by default, which is also the most. */
  readonly perPage?: number;
  /** `+id` by default. */
  readonly order?: `${'+' | '-'}${Key | 'id' | 'name'}`;
};

export type StatisticsQuery = StatisticsFilter &
  Paging<CountName | IndicatorName> & {
    /** `model` by default. */
    readonly by?: Grouping;
    /** For `region`; `district` by default. */
    readonly level?: RegionLevel;
  };

export interface Group {
  /** A row's id, a region's code or a `yyyy-mm` month. Null for work with no school or no doctor. */
  readonly id: number | string | null;
  readonly name: string | null;
  /** Tells namesakes apart: a model's or doctor's hospital, or the region of a school or hospital. */
  readonly note: string | null;
}

export interface Statistics extends Page<Group & Counts> {
  /** Over every page. */
  readonly sum: Counts;
  readonly targets: Targets;
  /** Whether exams chart the whole mouth. If not, caries figures are of the target teeth only. */
  readonly wholeMouth: boolean;
}

export type CasesQuery = StatisticsFilter & {
  readonly count: CountName;
  readonly page?: number;
  readonly perPage?: number;
};

/** `counted` is what the case adds to the count. */
export type CountedCase = Case & { readonly counted: number };

export interface CountedCases extends Page<CountedCase> {
  /** The cases that add to `sum` and are not listed, since they were transferred out of scope. */
  readonly elsewhere: number;
  readonly sum: number;
}

export const WORK_COUNTS = [
  'examined',
  'sealedChildren',
  'sealedTeeth',
  'resealedTeeth',
  'fluorideChildren',
] as const satisfies readonly CountName[];

/** `schools` and `days` are those with any of this work, so the rows' do not add up to the sum's. */
export type Work = Readonly<Record<(typeof WORK_COUNTS)[number] | 'schools' | 'days', number>>;

/** Workload counts attendances (人次), so it may span both rounds. */
export type WorkloadQuery = Omit<StatisticsFilter, 'yearType'> &
  Paging<keyof Work> & { readonly yearType?: number; readonly by?: 'hospital' | 'doctor' };

export interface Workload extends Page<Group & Work> {
  readonly sum: Work;
}

/** `regionCode` picks the quotas for places in it, and those of its hospitals that name no place. */
export type QuotaQuery = Pick<StatisticsFilter, 'modelTypeId' | 'regionCode' | 'hospitalId'> & {
  readonly year: number;
  /** Gives a line for each region, with its quotas and all the work done there, in place of each hospital. */
  readonly level?: RegionLevel;
};

export interface QuotaProgress {
  readonly id: number;
  /** Teeth sealed, or distinct children given fluoride, over both rounds. */
  readonly done: number;
}

export interface QuotaFigures {
  readonly quota: number;
  /** Teeth sealed, or distinct children given fluoride, over both rounds. */
  readonly done: number;
  /** Fluoride applications (人次). */
  readonly applications: number;
}

export interface QuotaLine extends Group, QuotaFigures {
  /** Its quotas name no region (its `id` is null) or a wider one, so their work is on other lines. */
  readonly quotaOnly?: true;
}

/** All on one page. */
export interface QuotaStatistics extends Page<QuotaLine> {
  readonly sum: QuotaFigures;
}

/** GET: `WallChoices`, or with a `WallQuery`, `WallFigures`. A link's key stands in for a session. */
export function wallPath(part: 'choices' | 'figures', key?: string): string {
  return ['/api/fad/statistics/wall', part, ...(key ? [key] : [])].join('/');
}

export const DEAD_WALL_LINK: Label = [
  '大屏链接无效或已作废，请向区域管理员索取新链接',
  'This link is wrong or revoked. Ask an area admin for a new one',
];

export interface WallChoices {
  readonly modelTypes: readonly ModelTypeOption[];
  readonly years: readonly number[];
  /** The widest region that it may show. */
  readonly territory: string | null;
}

/** With no year, the latest that has work. */
export type WallQuery = Pick<StatisticsFilter, 'modelTypeId' | 'year' | 'regionCode'>;

/** Each list of `Statistics` has the first visit's, then the revisit's. */
export interface WallFigures {
  readonly year: number;
  /** By code, for the path and the map. */
  readonly regionNames: Readonly<Record<string, string>>;
  /** By each code that was merged away, the code that it now stands for: a map may be older. */
  readonly merges: Readonly<Record<string, string>>;
  /** By month. */
  readonly present: readonly Statistics[];
  readonly previous: readonly Statistics[];
  readonly places: readonly Statistics[];
  /** A district has no regions in it, and is ranked by school. */
  readonly placeKind: 'region' | 'school';
  readonly quotas: QuotaStatistics;
  readonly hospitals: number;
  readonly schools: number;
}
