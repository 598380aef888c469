// What every channel takes, and what it answers.
import { z } from 'zod';
import type { GatewayAnswer } from '@/resources/delivery';

/** One text for one phone. The webhook gets all of it but `name` and `smsVariables`. */
export interface Letter {
  readonly id: string;
  /** 0 for a code or a test. */
  readonly messageId: number;
  readonly phone: string;
  readonly title: string;
  readonly body: string;
  readonly template: {
    readonly name: string | null;
    readonly smsTemplate: string | null;
    readonly title: string;
    readonly body: string;
  };
  readonly values: Readonly<Record<string, string | null | undefined>>;
  readonly name?: string;
  /** In the template's order. */
  readonly smsVariables: readonly (readonly [name: string, value: string])[];
}

export interface Reply {
  /** `silent` alone leaves it open whether the channel took the message. */
  readonly answer: GatewayAnswer;
  /** A status or code, and never a phone or a name. */
  readonly detail: string | null;
  /** The channel asks for this wait, which uses up no attempt. */
  readonly waitSeconds?: number;
  /** The SMS service's own id for it. */
  readonly serial?: string;
}

const SECONDS = 'Give a number of seconds from 1 to 30';

/** Well under the shortest wait before a retry, so that two attempts never overlap. */
export const timeoutSeconds = z.coerce.number(SECONDS).min(1, SECONDS).max(30, SECONDS).default(10);
