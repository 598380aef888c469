import { keptSamples } from '@/features/supervision/web';
import { keptSheets, watchVisits } from '@/features/visits/web';

export function watchKept(): void {
  watchVisits([keptSheets, keptSamples]);
}
