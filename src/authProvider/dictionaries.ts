import { call } from '../dataProvider/client';
import { CALLS, type CampusOption } from '../protocol/calls';

/** The lists that are loaded with the session. */
export interface Dictionaries {
  readonly campusOptions: readonly CampusOption[];
}

export async function loadDictionaries(): Promise<Dictionaries> {
  return { campusOptions: await call('GET', CALLS.campusOptions, { quiet: true }) };
}
