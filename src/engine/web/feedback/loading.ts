import { observable } from '../browser/observable';

/** How many pieces of work hold the loading indicator open. */
export const pendingWork = observable(0);

/** Opens the loading indicator, and returns the function that lets go of it. */
export function startLoading(): () => void {
  pendingWork.set(pendingWork.get() + 1);
  return () => pendingWork.set(pendingWork.get() - 1);
}
