import { observable } from '../browser/observable';

/** Whether the server itself answered the last call. Listeners hear of every call that ends. */
export const inContact = observable(true);

/** Undefined if the answer takes longer than this, as on a network that hangs. */
export function patiently<Value>(answer: Promise<Value>, ms: number): Promise<Value | undefined> {
  return Promise.race([answer, new Promise<undefined>((giveUp) => setTimeout(giveUp, ms))]);
}
