// Loads the manifests for a command, so that a mistake in one is told without a stack trace.
import { checkManifests } from '@/engine/core/check';
import type { Catalogue } from '@/engine/core/resource';
import { OperatorError } from '@/engine/server/runtime/installation';

/** A manifest that cannot even be loaded, such as one that lacks an import or a bracket. */
function loadingFault({ message, stack = '' }: Error): string {
  const [place] = /src[\\/]resources[\\/]\w+\.ts:\d+/.exec(stack) ?? [];
  const where = place && !message.includes(place) ? `${place}: ` : '';
  return `${where}${message}\n"npm run typecheck" says more.`;
}

export async function checkedManifests(): Promise<Catalogue> {
  let faults: string[];
  try {
    const { resources } = await import('@/resources');
    faults = checkManifests(resources.all);
    if (faults.length === 0) {
      return resources;
    }
  } catch (error) {
    faults = [loadingFault(error as Error)];
  }
  throw new OperatorError(`The manifests have mistakes:\n${faults.join('\n')}`);
}
