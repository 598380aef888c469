// The calls of supervision that its manifest does not generate.
import type { ExamForm } from '@/dental/form';
import type { Agreement } from '@/dental/kappa';
import type { Difference, RetentionCounts } from '@/dental/reexamination';
import type { Teeth } from '@/dental/teeth';
import type { RowOf } from '@/engine/core/resource';
import type { Option } from '@/engine/core/wire';
import type { Case, Model } from '@/features/visits/calls';
import type { supervision } from '@/resources/supervision';

export const SUPERVISION_CALLS = {
  /** GET, for those who may draw a sample of the model: `Sampling`. */
  sampling: '/api/fad/model/:id/sampling',
  /** GET, with `?print=true` when it is for printing: `SampleSheet`. */
  sheet: '/api/fad/supervision/:id/sheet',
  /** GET `?ids=`, the samples that a device keeps: `KeptStates`. */
  kept: '/api/fad/supervision/kept',
  /** GET, for those who may delete it: how many children have been charted or marked absent. */
  entries: '/api/fad/supervision/:id/entries',
  /** PUT `SavedReexamination`, by the supervisor until they submit: the `SampledChild`. */
  child: '/api/fad/supervision/:id/children/:caseId',
  /** GET, once submitted: `SupervisionResult`. */
  result: '/api/fad/supervision/:id/result',
} as const;

export type Supervision = RowOf<typeof supervision>;

export interface Sampling {
  /** The treated children whom no earlier sample has. */
  readonly children: number;
  /** The doctors who may supervise this model. */
  readonly supervisors: readonly (Option & { readonly hospitalName: string })[];
}

/** A chart, or why there is none, or neither while the child is still to be seen. */
export interface Reexamination {
  readonly teeth: Teeth | null;
  readonly absence: Case['absence'];
}

export interface SavedReexamination extends Partial<Reexamination> {
  /** The record that it was typed over. If given, whatever has been saved since is merged in. */
  readonly over?: Reexamination;
}

/** Enough to call the child from the classroom. `id` is the case's. */
export type NamedChild = Pick<
  Case,
  'id' | 'name' | 'gender' | 'birthDate' | 'schoolType' | 'grade' | 'className'
>;

export interface SampledChild extends NamedChild, Reexamination {
  /** Which teeth to chart. */
  readonly form: ExamForm;
}

/** It holds nothing of the original findings. */
export interface SampleSheet {
  readonly supervision: Supervision;
  /** What `roundLabel` needs to name the sample's round. */
  readonly round: Pick<Model, 'year' | 'yearType'> & { readonly modelTypeName: string };
  readonly schoolAddress: string | null;
  /** By grade and class. */
  readonly children: readonly SampledChild[];
}

export interface ComparedChild extends NamedChild, Reexamination {
  /** The case's chart when the sample was drawn. */
  readonly original: Teeth;
  readonly examinerName: string;
  readonly differences: readonly Difference[];
}

export interface SupervisionResult {
  readonly agreement: Agreement;
  /** By the operator who did the sealing. Empty for fluoride. */
  readonly operators: readonly (Option & RetentionCounts)[];
  readonly sum: RetentionCounts;
  /** In percent. */
  readonly intactTarget: number | null;
  /** Each sealed tooth in their `teeth` carries the retention that it counts as. */
  readonly children: readonly ComparedChild[];
}
