// The states of a referral, apart from its rules, since the manifest loads with the first list.
import { enumeration } from '@/config';

export const referralStatuses = enumeration(
  ['notified', '已告知', 'Notified', 'warning'],
  ['booked', '已预约', 'Booked', 'info'],
  ['treated', '已治疗', 'Treated', 'success'],
  ['declined', '不治疗', 'Declined', 'error'],
  ['renewed', '已再次转诊', 'Referred again', 'neutral'],
  ['void', '已撤销', 'Void', 'neutral'],
);

export type ReferralStatus = (typeof referralStatuses)[number]['value'];

/** How it is known that a child was treated, or will not be. */
export type Source = 'guardian' | 'staff' | 'exam';
