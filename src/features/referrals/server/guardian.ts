// What a guardian may do about a referral. The key that opens the report opens this too.
import { pick, today, type Label } from '@/config';
import { referralStatuses } from '@/dental/referral';
import { visitsAfter } from '@/dental/referralRules';
import { choice, text, type Fields } from '@/engine/core/fields';
import { shape } from '@/engine/core/openapi/schemas';
import { parseField } from '@/engine/core/parse';
import { only } from '@/engine/core/record';
import type { RowOf, Values } from '@/engine/core/resource';
import { hasId } from '@/engine/server/database';
import { act, inTransaction, readAll, type Context } from '@/engine/server/gateway';
import { keyEndpoint, type Endpoint, type OpenCall } from '@/engine/server/http/endpoint';
import { countAttempt, type Limit } from '@/engine/server/http/limits';
import { accepted, Code, Refusal, refuseUnknown } from '@/engine/server/refusal';
import type { Slot } from '@/features/clinic/calls';
import {
  bookAsGuardian,
  cancelAsGuardian,
  freeHalfDays,
  guardianContext,
  moveAsGuardian,
  SLOT_FIELDS,
  toGuardianBooking,
} from '@/features/clinic/server';
import { caseOfReceipt } from '@/features/consent/server';
import { caseOfKey, KEY_FIELDS } from '@/features/families/server';
import type { Case } from '@/features/visits/calls';
import { takeTurnToMatch } from '@/features/visits/server';
import { appoint, BookedBy } from '@/resources/appoint';
import { referral } from '@/resources/referral';
import { REFERRAL_CALLS as CALLS, type GuardianReferral } from '../calls';
import { followCases, loadExams } from './follow';

const PHONE = { ...appoint.fields.guardianPhone, required: false };
const ACTIONS = { treated: 'treated', declined: 'decline', notified: 'reopen' } as const;
const ANSWERS = referralStatuses.filter(({ value }) => value in ACTIONS);

const PER_CASE: Limit = {
  kind: 'referral',
  attempts: 20,
  minutes: 60,
  message: (minutes) => [
    `更改次数过多，请${minutes}分钟后再试`,
    `Too many changes. Try again in ${minutes} min`,
  ],
};

interface Found {
  readonly row: Case;
  readonly stored: Pick<RowOf<typeof referral>, 'id' | 'status' | 'source'>;
  readonly booking?: RowOf<typeof appoint>;
}

async function find(context: Context, row: Case): Promise<Found> {
  const own = (await loadExams(context.db, [row.childId])).find(({ exam }) => exam.id === row.id);
  if (!own?.row.stored || own.row.stored.status === 'void') {
    throw new Refusal(Code.notFound, [
      '这次检查没有需要治疗的蛀牙',
      'This exam left no decay to treat',
    ]);
  }
  const next = visitsAfter(own.exam, own.visits).find(
    ({ arrivedAt, date }) => !arrivedAt && date >= today(),
  );
  const [booking] = next ? await readAll(context, appoint, hasId(appoint, [next.id])) : [];
  return { row, stored: own.row.stored, booking };
}

function mobileOf({ guardianPhone }: Case): string | undefined {
  return (parseField(PHONE, guardianPhone).value as string | null | undefined) ?? undefined;
}

async function describe(context: Context, found: Found): Promise<GuardianReferral> {
  const { row, stored, booking } = found;
  return {
    ...pick(stored, 'status', 'source'),
    // Reception may have written the name otherwise, and it is not this link's to show.
    booking: booking ? { ...toGuardianBooking(booking), name: row.name } : null,
    campuses: stored.status === 'treated' ? [] : await freeHalfDays(context, row.hospitalId),
    needsPhone: !mobileOf(row),
  };
}

function refuseIfTreated({ stored }: Found): void {
  if (stored.status === 'treated') {
    throw new Refusal(Code.conflict, [
      '已登记为治疗完成。如有出入，请联系医院',
      'This is recorded as treated. If that is wrong, contact the hospital',
    ]);
  }
}

async function book(context: Context, found: Found, values: Values): Promise<void> {
  const { row, booking } = found;
  const slot = pick(values, 'campusId', 'date', 'halfDay') as unknown as Slot;
  refuseIfTreated(found);
  if (booking) {
    await moveAsGuardian(context, booking.id, slot);
    return;
  }
  const known = mobileOf(row);
  const guardianPhone =
    known ??
    String(
      accepted({ guardianPhone: appoint.fields.guardianPhone }, pick(values, 'guardianPhone'))
        .guardianPhone,
    );
  await bookAsGuardian(context, {
    ...pick(row, 'hospitalId', 'name', 'childId'),
    ...slot,
    guardianPhone,
    bookedBy: known ? BookedBy.guardian : BookedBy.unproved,
  });
}

async function answer(context: Context, found: Found, values: Values): Promise<void> {
  const { stored, booking } = found;
  const said = values.answer as keyof typeof ACTIONS;
  const isOwnWord = stored.source === 'guardian';
  if (said === stored.status || (said === 'notified' && !stored.source)) {
    return;
  }
  if (said !== 'notified' || !isOwnWord) {
    refuseIfTreated(found);
  }
  await act(context, referral, stored.id, ACTIONS[said]);
  // The place goes to another child, unless today's visit may be the very treatment.
  if (booking && (said === 'declined' || (said === 'treated' && booking.date > today()))) {
    await cancelAsGuardian(context, booking.id);
  }
}

const RECEIPT = text(['回执令牌', "The token of a consent's private link"]);

function caseOf(call: OpenCall, key: Values): Promise<Case> {
  if (typeof key.receipt !== 'string') {
    return caseOfKey(call, key);
  }
  refuseUnknown(key, ['receipt']);
  return caseOfReceipt(call, key.receipt);
}

function guardianCall(
  path: string,
  summary: Label,
  fields: Fields,
  change?: (context: Context, found: Found, values: Values) => Promise<unknown>,
): Endpoint {
  return keyEndpoint<Case, GuardianReferral>({
    method: 'POST',
    path,
    summary,
    access: 'key',
    fields: { ...KEY_FIELDS, receipt: RECEIPT, ...fields },
    unlock: (call) =>
      caseOf(
        call,
        only(call.body, (name) => !(name in fields)),
      ),
    answer: shape<GuardianReferral>('GuardianReferral'),
    async handle(row, call) {
      const values = accepted(
        fields,
        only(call.body, (name) => name in fields),
      );
      if (change) {
        await countAttempt(call.db, PER_CASE, String(row.id));
      }
      return inTransaction(guardianContext(call), async (context) => {
        if (change) {
          await takeTurnToMatch(context, row.edition);
        }
        // Just after an upgrade, the job may not have reached this exam.
        await followCases(context, [row.id]);
        await change?.(context, await find(context, row), values);
        return describe(context, await find(context, row));
      });
    },
  });
}

export const guardianEndpoints: readonly Endpoint[] = [
  guardianCall(CALLS.read, ['家长查看转诊', "A report's referral"], {}),
  guardianCall(
    CALLS.book,
    ['家长为转诊预约或改期', 'Book a referred child, or move the booking'],
    { ...SLOT_FIELDS, guardianPhone: PHONE },
    book,
  ),
  guardianCall(
    CALLS.cancel,
    ['家长取消转诊的预约', "Cancel a referred child's booking"],
    {},
    async (context, { booking }) => booking && cancelAsGuardian(context, booking.id),
  ),
  guardianCall(
    CALLS.answer,
    ['家长告知治疗结果', 'Say that the child was treated, or decline'],
    { answer: choice(['结果', 'Outcome'], ANSWERS, { required: true }) },
    answer,
  ),
];
