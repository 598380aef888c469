import { keptSamples } from '@/features/supervision/web';
import { keptSheets, pruneVisits, watchVisits } from '@/features/visits/web';

const KINDS = [keptSheets, keptSamples];

export function watchKept(): void {
  watchVisits(KINDS);
}

export function pruneKept(): Promise<void> {
  return pruneVisits(KINDS);
}
