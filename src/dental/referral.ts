// What becomes of decay that an exam has found.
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
