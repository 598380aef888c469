// What the developer's commands share: a mistake is told in words, with no stack trace.
import type { Catalogue } from '../src/engine/core/resource';
import { OperatorError } from '../src/engine/server/runtime/installation';
import { checkedManifests } from '../src/server/manifests';

/** The server's code throws as it loads if a manifest is wrong, so `work` imports that itself. */
export async function withManifests(work?: (resources: Catalogue) => unknown): Promise<void> {
  try {
    const resources = await checkedManifests();
    await work?.(resources);
  } catch (error) {
    if (!(error instanceof OperatorError)) {
      throw error;
    }
    console.error(error.message);
    process.exit(1);
  }
}
