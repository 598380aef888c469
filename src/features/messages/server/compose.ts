// The checks on a new message, and the deliveries that a message starts with.
import { and } from 'drizzle-orm';
import type { Label } from '@/config';
import type { Problems } from '@/engine/core/problems';
import type { Values } from '@/engine/core/resource';
import { hasId } from '@/engine/server/database';
import {
  addMany,
  eachChange,
  unrestricted,
  type Behaviour,
  type Context,
} from '@/engine/server/gateway';
import { refuseField, refuseProblems } from '@/engine/server/refusal';
import { delivery, MAX_FILLED_LENGTH } from '@/resources/delivery';
import { message } from '@/resources/message';
import { wording } from '@/resources/pushTemplate';
import { fillIn, placeholderProblem, placeholdersIn, readersOf, spellingOf } from '../calls';
import { isReachable, takeTurnWithErasures, type Recipient } from './audience';
import { changeDeliveries, givenUp, isOpen, type Message } from './deliveries';
import { release } from './hold';
import { plan, sourceOf } from './plan';
import { resend, startSending } from './schedule';

type Wording = Readonly<Record<keyof typeof wording, string>>;

export function refuseTitleOrBody(
  words: Wording,
  problemIn: (text: string) => Label | undefined,
): void {
  const problems: Problems = {};
  for (const part of ['title', 'body'] as const) {
    const problem = problemIn(words[part]);
    if (problem) {
      problems[part] = problem;
    }
  }
  refuseProblems(problems, wording);
}

/** A placeholder must have a value for every recipient, or some texts would have a gap. */
function fillingProblem(text: string, recipients: readonly Recipient[]): Label | undefined {
  for (const name of new Set(placeholdersIn(text))) {
    const lacking = recipients.filter((each) => isReachable(each) && !each.particulars[name]);
    // A link is made as its message goes, so that no delivery stores a token.
    if (lacking.length > 0 && name !== 'link') {
      const [zh, en] = spellingOf(name);
      return [
        `有${lacking.length}位接收人没有可填入 ${zh} 的内容，请删去该占位符或更换接收对象`,
        `${en} has no value for ${lacking.length} of the recipients. Remove it, or change the audience`,
      ];
    }
  }
  return recipients.some(({ particulars }) => fillIn(text, particulars).length > MAX_FILLED_LENGTH)
    ? [
        `填入占位符后不能超过${MAX_FILLED_LENGTH}字`,
        `At most ${MAX_FILLED_LENGTH} characters once the placeholders are filled in`,
      ]
    : undefined;
}

/** A time picked to the minute is a little past by when the form is saved. */
const GRACE_MS = 5 * 60_000;
const YEAR_MS = 366 * 86_400_000;

/** A hospital's staff write for their hospital, and other admins for their territory. */
export function regionOfAuthor({ principal: { viewer } }: Context): Values {
  return { regionCode: viewer?.hospitalId === null ? viewer.territory : null };
}

function sendTime(asked: string | null): string {
  const now = Date.now();
  const time = asked === null ? now : Date.parse(asked);
  if (time < now - GRACE_MS || time > now + YEAR_MS) {
    refuseField(message.fields, 'sendAt', [
      '须在今后一年之内；留空则立即发送',
      'Must be within the coming year, or empty for now',
    ]);
  }
  return new Date(Math.max(time, now)).toISOString();
}

function newDelivery({ id, title, body }: Message, recipient: Recipient): Values {
  const { name, accountId, caseId, phone, particulars } = recipient;
  return {
    messageId: id,
    name,
    accountId,
    caseId,
    phone,
    particulars: caseId === undefined ? null : particulars,
    title: fillIn(title, particulars),
    body: fillIn(body, particulars),
    outcome: isReachable(recipient) ? 'waiting' : 'noPhone',
  };
}

export const messageBehaviour: Behaviour<typeof message> = {
  complete: eachChange(async (context, { values }) => {
    const readers = readersOf(values.audience);
    refuseTitleOrBody(values, (text) => placeholderProblem(text, readers));
    const source = await sourceOf(context, values);
    const toStaffBy = readers === 'staff' ? context.principal.viewer?.role : null;
    const sendAt = sendTime(values.sendAt);
    return { ...values, ...regionOfAuthor(context), source, toStaffBy, sendAt };
  }),

  /** The recipients are fixed now, in the sender's scope, so they are those the form counted. */
  async afterCreate(context, row) {
    await takeTurnWithErasures(context);
    const { recipients, hopeless } = await plan(context, row);
    if (!recipients.some(isReachable)) {
      refuseField(message.fields, 'audience', [
        '所选范围内没有可以接收消息的人',
        'Nobody in it can be written to',
      ]);
    }
    refuseTitleOrBody(row, (text) => fillingProblem(text, recipients));
    // A reminder has no author to tell. Its deliveries say why they failed.
    refuseField(message.fields, 'templateId', context.principal.viewer && hopeless);
    const system = unrestricted(context);
    const deliveries = recipients.map((recipient) => newDelivery(row, recipient));
    await addMany(system, delivery, deliveries);
    if (Date.parse(row.sendAt ?? '') <= Date.now()) {
      await startSending(system, row);
    }
  },

  actions: {
    cancel: ({ db }, { id }) =>
      changeDeliveries(db, and(hasId(delivery, [id], 'messageId'), isOpen), givenUp('cancelled')),
    release,
    resend: (context, row) => resend(context, row),
  },
};
