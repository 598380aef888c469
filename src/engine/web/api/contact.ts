import { observable } from '../browser/observable';
import { startsOffline } from '../browser/site';
import { readStored } from '../browser/storage';

/** Whether the server itself answered the last call. Listeners hear of every call that ends. */
export const inContact = observable(true);

/** The server is out of reach of a device that is set up to work without it. */
export function isWorkingOffline(): boolean {
  return !inContact.get() && startsOffline() && readStored('user:offline') !== undefined;
}

/** Undefined if the answer takes longer than this, as on a network that hangs. */
export function patiently<Value>(answer: Promise<Value>, ms: number): Promise<Value | undefined> {
  return Promise.race([answer, new Promise<undefined>((giveUp) => setTimeout(giveUp, ms))]);
}
