// Whose work a case holds after a transfer. Each hospital's part keeps that hospital's own review.
import { Verify } from './case';
import { sittingsIn, type Teeth } from './teeth';

/** By the id of another hospital's model: the review of the work that counts there. */
export type EarlierReviews = Readonly<Partial<Record<number, number>>>;

interface Work {
  readonly countedInId: number | null;
  readonly teeth: Teeth | null;
}

interface Reviewed extends Work {
  readonly verify: number;
  readonly earlierReviews: EarlierReviews | null;
}

/** The models besides its own that have a part in the case's exam or treatment. */
export function creditedModelIds({ countedInId, teeth }: Work): number[] {
  // Few children are transferred, and sorting out their sittings is slow.
  const isStamped = Object.values(teeth ?? {}).some((one) => one?.modelId ?? one?.later?.modelId);
  const ids = [countedInId, ...(isStamped ? sittingsIn(teeth) : []).map(({ modelId }) => modelId)];
  return [...new Set(ids.flatMap((id) => id ?? []))];
}

export function reviewIn({ verify, earlierReviews }: Reviewed, modelId?: number | null): number {
  return earlierReviews?.[modelId ?? 0] ?? verify;
}

export function isRejectedIn(row: Reviewed, modelId?: number | null): boolean {
  return reviewIn(row, modelId) === Verify.rejected;
}

export function reviewsOf(
  modelIds: readonly number[],
  review: (modelId: number) => number,
): EarlierReviews | null {
  return modelIds.length > 0 ? Object.fromEntries(modelIds.map((id) => [id, review(id)])) : null;
}

/** The models of other hospitals whose work the case still holds. */
export function reviewedElsewhere(row: Reviewed): number[] {
  return creditedModelIds(row).filter((id) => row.earlierReviews?.[id] !== undefined);
}
