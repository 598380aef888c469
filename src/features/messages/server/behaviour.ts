import type { RowOf, Values } from '../../../engine/core/resource';
import {
  addMany,
  unrestricted,
  type Behaviour,
  type Context,
} from '../../../engine/server/gateway';
import { refuseProblems } from '../../../engine/server/refusal';
import { delivery } from '../../../resources/delivery';
import { message } from '../../../resources/message';
import type { pushTemplate } from '../../../resources/pushTemplate';
import { takeTurnWithErasures } from '../../erasure/server/turn';
import { fillIn, readersOf } from '../calls';
import { isReachable, recipientsOf, type Recipient } from './audience';
import { settleWaiting } from './deliveries';
import { begin, resend } from './schedule';
import { refuseBadPlaceholders, refuseUnfillable } from './wording';

type Message = RowOf<typeof message>;

/** A time picked to the minute is a little past by when the form is saved. */
const GRACE_MS = 5 * 60_000;
const YEAR_MS = 366 * 86_400_000;

/** A hospital's staff write for their hospital, and other admins for their territory. */
function regionOfAuthor({ principal: { viewer } }: Context): Values {
  return { regionCode: viewer?.hospitalId === null ? viewer.territory : null };
}

function sendTime(asked: string | null): string {
  const now = Date.now();
  const time = asked === null ? now : Date.parse(asked);
  if (time < now - GRACE_MS || time > now + YEAR_MS) {
    refuseProblems(
      {
        sendAt: [
          '须在今后一年之内；留空则立即发送',
          'Must be within the coming year, or empty for now',
        ],
      },
      message.fields,
    );
  }
  return new Date(Math.max(time, now)).toISOString();
}

function deliveryOf({ id, title, body }: Message, recipient: Recipient): Values {
  const { name, accountId, caseId, phone, particulars } = recipient;
  return {
    messageId: id,
    name,
    accountId,
    caseId,
    phone,
    title: fillIn(title, particulars),
    body: fillIn(body, particulars),
    outcome: isReachable(recipient) ? 'waiting' : 'noPhone',
  };
}

export const templateBehaviour: Behaviour<typeof pushTemplate> = {
  async complete(context, changes) {
    return changes.map(({ values, before }) => {
      refuseBadPlaceholders(values);
      return before ? values : { ...values, ...regionOfAuthor(context) };
    });
  },
};

export const messageBehaviour: Behaviour<typeof message> = {
  async complete(context, changes) {
    return changes.map(({ values }) => {
      refuseBadPlaceholders(values, readersOf(values.audience));
      return { ...values, ...regionOfAuthor(context), sendAt: sendTime(values.sendAt) };
    });
  },

  /** The recipients are settled here, by the sender's scope, so they are those who were counted. */
  async afterCreate(context, row) {
    await takeTurnWithErasures(context);
    const recipients = await recipientsOf(context, row);
    if (!recipients.some(isReachable)) {
      refuseProblems(
        { audience: ['所选范围内没有可以接收消息的人', 'Nobody in it can be written to'] },
        message.fields,
      );
    }
    refuseUnfillable(row, recipients);
    const system = unrestricted(context);
    await addMany(
      system,
      delivery,
      recipients.map((recipient) => deliveryOf(row, recipient)),
    );
    if (Date.parse(row.sendAt ?? '') <= Date.now()) {
      await begin(system, row);
    }
    return undefined;
  },

  actions: {
    async cancel({ db }, { id }) {
      await settleWaiting(db, id, 'cancelled');
      return undefined;
    },
    resend,
  },
};
