// What a page remembers through a reload, such as a list's filters.
import { useEffect, useState, type Dispatch, type SetStateAction } from 'react';
import { useStore, useStoreContext } from 'react-admin';

/** The tab saves each item of its store whose key ends so. */
export const REMEMBERED = '.remembered';

/** `useState` that survives a reload. The value must survive JSON, and its name is unique in the tab. */
export function useRemembered<Value>(
  name: string,
  initial: Value,
): [Value, Dispatch<SetStateAction<Value>>] {
  const store = useStoreContext();
  const key = name + REMEMBERED;
  const [value, setValue] = useState(() => store.getItem<Value>(key) ?? initial);
  useEffect(() => store.setItem(key, value), [store, key, value]);
  return [value, setValue];
}

/** Whether the tab's list is shown as its calendar. */
export function useCalendarShown(): [boolean, (shown: boolean) => void] {
  return useStore(`calendar${REMEMBERED}`, false);
}
