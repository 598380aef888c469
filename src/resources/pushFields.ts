// What templates and messages share.
import { longText, reference, region, text } from '../manifest';
import { edition } from './programmeFields';

export const wording = {
  title: text(['标题', 'Title'], { required: true, max: 50, search: true }),
  body: longText(['内容', 'Text'], { required: true, max: 500, search: true }),
};

/** Whose the row is: its author's hospital or else their territory, in one edition. */
export const ownership = {
  ownerId: reference(['所属医院', 'Hospital'], 'hospital', {
    computed: true,
    hidden: true,
    owned: true,
  }),
  regionCode: region(['所属地区', 'Region'], { computed: true, hidden: true, anyLevel: true }),
  edition,
};

export const byOwner = { hospital: 'ownerId', region: 'regionCode', editions: 'edition' } as const;
