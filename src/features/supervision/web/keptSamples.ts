// The supervisor's blind sheet, as the device keeps it.
import { currentSession } from '@/authProvider/session';
import { addDays, today } from '@/config';
import { COMING_DAYS, KEPT_DAYS } from '@/dental/kept';
import type { KeptKind } from '@/features/visits/web';
import { SUPERVISION_CALLS, type SampledChild, type SampleSheet } from '../calls';
import { sheetPath } from './workflow';

export const keptSamples: KeptKind<SampleSheet, SampledChild> = {
  name: 'sample',
  calls: SUPERVISION_CALLS,
  describe: ({ supervision: { id, version, displayName, status, supervisorId } }) =>
    status === 'waiting' && supervisorId === currentSession().user.id
      ? {
          version,
          title: displayName,
          address: sheetPath(id),
          // A sample has no dates, so it is taken to be for the coming days.
          until: addDays(today(), COMING_DAYS + KEPT_DAYS),
        }
      : undefined,
  children: ({ children }) => children,
  trimmed: (sheet, children) => ({ ...sheet, children }),
  trimmedChild: (child) => child,
};
