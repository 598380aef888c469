// Home's one call.
import type { Counts } from '@/dental/counts';
import type { RowOf } from '@/engine/core/resource';
import type { Page } from '@/engine/core/wire';
import type { Case, Model } from '@/features/visits/calls';
import type { Warning } from '@/features/warnings/calls';
import type { appoint } from '@/resources/appoint';
import type { supervision } from '@/resources/supervision';

/** GET: `Home`. A parameter named after a list gives its page, as in `?warnings=2`. */
export const HOME_CALL = '/api/home/work';

export const HOME_PAGE_SIZE = 5;

export type ModelLine = Pick<
  Model,
  'id' | 'type' | 'appointment' | 'modelTypeId' | 'yearType' | 'startDate' | 'endDate'
> & {
  readonly name: string;
  readonly hospital: string;
};

export interface HomeRows {
  /** Models whose dates include today. */
  readonly visits: ModelLine & Pick<Counts, 'enrolled' | 'examined' | 'awaitingTreatment'>;
  /** Today's, less the cancelled, masked. */
  readonly appointments: RowOf<typeof appoint>;
  readonly rejected: Pick<Case, 'id' | 'modelId' | 'name' | 'rejectReason'> & {
    readonly model: string;
  };
  readonly reviews: ModelLine & Pick<Counts, 'toReview'>;
  /** Models whose guardians' responses wait to be linked or settled. */
  readonly consents: ModelLine & { readonly unmatched: number; readonly disputed: number };
  /** Those at which the user is next: to re-examine, to correct or to confirm. */
  readonly supervisions: RowOf<typeof supervision>;
  readonly warnings: Warning;
  /** First visits whose revisit is due soon, or late. */
  readonly revisits: ModelLine & {
    readonly dueOn: string;
    readonly children: number;
    readonly planned: Pick<Model, 'id' | 'startDate'> | null;
  };
  /** This school year's. */
  readonly quotas: Pick<Model, 'id' | 'hospitalId' | 'regionCode' | 'modelTypeId' | 'year'> & {
    readonly hospital: string;
    /** The name of the region that it is for. */
    readonly region: string | null;
    readonly amount: number;
    readonly done: number;
  };
}

export type HomeList = keyof HomeRows;

export interface HomePage<Row> extends Page<Row> {
  /** The page asked for, or the last if there are fewer. */
  readonly page: number;
  /** Over every page: the cases that await review, the responses that wait, or the quotas that are met. */
  readonly sum?: number;
}

/** What a site needs before it can record an exam, in order. */
export const FIRST_STEPS = ['hospital', 'doctor', 'school', 'model'] as const;

export type FirstStep = (typeof FIRST_STEPS)[number];

export interface Home {
  /** The date in China. */
  readonly day: string;
  /** A list that does not concern the user's role is absent. */
  readonly lists: { readonly [Name in HomeList]?: HomePage<HomeRows[Name]> };
  /** Which steps are done, for an admin who has no model yet. */
  readonly firstSteps: Readonly<Record<FirstStep, boolean>> | null;
}
