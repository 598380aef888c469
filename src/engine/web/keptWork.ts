// What pages keep through the end of a session, and find again when the same user signs in.
import { useContext, useEffect, useState, type Dispatch, type SetStateAction } from 'react';
import type { Values } from '../core/resource';
import { TabContext } from './useTab';

/** One tab's work, by name. Each value must survive JSON. */
interface Work {
  /** From the last session, until the component that kept it is shown again. */
  restored: Values;
  readonly live: Values;
}

const byTab = new Map<number | undefined, Work>();

/** Without an id, the work outside the tabs. */
export function workIn(tabId?: number): Work {
  const work = byTab.get(tabId) ?? { restored: {}, live: {} };
  byTab.set(tabId, work);
  return work;
}

function isUploading(value: unknown): boolean {
  return String((Object(value) as Values).url).startsWith('blob:');
}

/** An upload that is still under way ends with the page, and its preview with it. */
function withoutPreviews(_name: string, value: unknown): unknown {
  if (typeof value === 'string') {
    return value.replace(/<img [^>]*src="blob:[^>]*>/g, '');
  }
  if (Array.isArray(value)) {
    return value.filter((item) => !isUploading(item));
  }
  return isUploading(value) ? undefined : value;
}

export function keptIn(tabId?: number): Values {
  const { restored, live } = workIn(tabId);
  return JSON.parse(JSON.stringify({ ...restored, ...live }, withoutPreviews)) as Values;
}

/** What `useKeep` held under this name when the last session ended. */
export function useRestored<Value>(name: string): Value | undefined {
  const tabId = useContext(TabContext)?.id;
  return useState(() => workIn(tabId).restored[name] as Value | undefined)[0];
}

/** Keeps the value if the session ends. Its name is unique in the tab. Never give it a password. */
export function useKeep(name: string, value: unknown): void {
  const tabId = useContext(TabContext)?.id;
  useEffect(() => {
    const { restored, live } = workIn(tabId);
    delete restored[name];
    if (value === undefined) {
      return undefined;
    }
    live[name] = value;
    return () => {
      delete live[name];
    };
  }, [tabId, name, value]);
}

/** `useState`, kept if the session ends. */
export function useKeptState<Value>(
  name: string,
  initial: Value | (() => Value),
): [Value, Dispatch<SetStateAction<Value>>] {
  const state = useState(useRestored<Value>(name) ?? initial);
  useKeep(name, state[0]);
  return state;
}
