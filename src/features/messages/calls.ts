import { joinWithCommas, type Label } from '@/config';
import type { Outcome } from '@/resources/delivery';
import { TO_STAFF } from '@/resources/message';

export const PUSH_CALLS = {
  reach: '/api/msg/message/reach',
  tallies: '/api/msg/message/tallies',
  channels: '/api/msg/template/channels',
  receipts: '/api/msg/receipt/:secret',
} as const;

export type Service = 'aliyun' | 'tencent';

/** What an SMS service lets a template's variables hold. */
export interface SmsLimits {
  readonly name: Service;
  readonly variableLength: number;
}

/** The ways to guardians that the operator has set up. */
export interface SiteChannels {
  readonly webhook: boolean;
  readonly sms: SmsLimits | null;
}

/** How many people an audience would reach if the message were sent now. */
export interface Reach {
  /** Those who can be written to. */
  readonly recipients: number;
  /** The further children, whose guardians have no phone on record. */
  readonly withoutPhone: number;
  /** Those of the recipients who declined a treatment, and whose text will say so. An SMS cannot. */
  readonly declined: number;
  /** False for guardians while the operator has set up no channel. */
  readonly hasChannel: boolean;
  /** Whether it goes as an approved SMS template. */
  readonly bySms: boolean;
  /** Those of the recipients whom an SMS cannot reach, by the reason. */
  readonly unfit: readonly { readonly reason: Label; readonly count: number }[];
  /** When it will go, if its time is at night. */
  readonly waitsUntil: string | null;
  /** The first recipient's, for a preview. */
  readonly sample: Particulars | null;
}

/** How many of a message's recipients have each outcome. */
export interface Tally {
  readonly id: number;
  readonly outcomes: Readonly<Partial<Record<Outcome, number>>>;
}

export function readersOf(audience: unknown): Readers {
  return TO_STAFF.includes(String(audience)) ? 'staff' : 'guardians';
}

// Placeholders in a message's text, which are filled in for each recipient.

export type Readers = 'staff' | 'guardians';

/** How each is spelt between braces. Either spelling may be used in either language. */
const PLACEHOLDERS = {
  child: ['儿童', 'child'],
  school: ['学校', 'school'],
  hospital: ['医院', 'hospital'],
  date: ['日期', 'date'],
  staff: ['员工', 'staff'],
  link: ['链接', 'link'],
} as const satisfies Record<string, Label>;

type Placeholder = keyof typeof PLACEHOLDERS;

/** One recipient's value for each placeholder that they have one for. */
export type Particulars = Readonly<Partial<Record<Placeholder, string | null>>>;

const OFFERED: Readonly<Record<Readers | 'anyone', readonly Placeholder[]>> = {
  anyone: ['child', 'school', 'hospital', 'date', 'staff', 'link'],
  guardians: ['child', 'school', 'hospital', 'date', 'link'],
  staff: ['staff', 'hospital', 'date'],
};

/** Chinese input methods type full-width braces, and other systems' templates double them. */
const BRACED = /[{｛]+([^{}｛｝]*)[}｝]+/g;

export function placeholdersFor(readers: Readers | undefined): readonly Placeholder[] {
  return OFFERED[readers ?? 'anyone'];
}

export function spellingOf(name: Placeholder): Label {
  return [`{${PLACEHOLDERS[name][0]}}`, `{${PLACEHOLDERS[name][1]}}`];
}

function placeholderSpelt(word: string): Placeholder | undefined {
  const wanted = word.trim().toLowerCase();
  return OFFERED.anyone.find((name) => PLACEHOLDERS[name].some((each) => each === wanted));
}

export function placeholdersIn(text: string): Placeholder[] {
  return [...text.matchAll(BRACED)].flatMap(([, word = '']) => placeholderSpelt(word) ?? []);
}

/** What is wrong with a text's placeholders. A template has no readers yet, and may use any. */
export function placeholderProblem(text: string, readers?: Readers): Label | undefined {
  const offered = placeholdersFor(readers);
  const [zh, en] = joinWithCommas(offered.map(spellingOf));
  for (const [written, word = ''] of text.matchAll(BRACED)) {
    const name = placeholderSpelt(word);
    if (!name) {
      return [
        `没有 ${written} 这个占位符，可用：${zh}`,
        `${written} is no placeholder. Use: ${en}`,
      ];
    }
    if (!offered.includes(name)) {
      return [
        `${written} 不适用于所选的接收对象，可用：${zh}`,
        `${written} does not apply to this audience. Use: ${en}`,
      ];
    }
  }
  return /[{}｛｝]/.test(text.replace(BRACED, ''))
    ? [`大括号不成对。占位符写作：${zh}`, `A brace has no partner. Write placeholders as: ${en}`]
    : undefined;
}

/** In one pass, so that braces in a name stay as they are. */
export function fillIn(text: string, particulars: Particulars): string {
  return text.replace(BRACED, (written, word: string) => {
    const name = placeholderSpelt(word);
    return (name && particulars[name]) ?? written;
  });
}

// An approved SMS template has one variable for each placeholder in the text, in the same order.

export const SERVICE_NAMES: Readonly<Record<Service, Label>> = {
  aliyun: ['阿里云', 'Aliyun'],
  tencent: ['腾讯云', 'Tencent Cloud'],
};

/** Aliyun's variables have names: those that were typed, or else the placeholders' English ones. */
export function variableNames(body: string, typed: string | null | undefined): string[] {
  return typed ? typed.split(/[,，、\s]+/).filter(Boolean) : placeholdersIn(body);
}

/** The text as it is sent to the service for approval. */
export function textToApprove(body: string, typed: string | null, service: Service): string {
  const names = variableNames(body, typed);
  let count = 0;
  return body.replace(BRACED, () =>
    service === 'tencent' ? `{${++count}}` : `\${${names[count++] ?? '?'}}`,
  );
}

/** A date too long for a variable loses its year, which leaves at most six characters. */
export function shortened(particulars: Particulars, { variableLength }: SmsLimits): Particulars {
  const { date } = particulars;
  const [, month, day] = /^\d{4}-0?(\d+)-0?(\d+)$/.exec(date ?? '') ?? [];
  return date && day && date.length > variableLength
    ? { ...particulars, date: `${month}月${day}日` }
    : particulars;
}

const ADDRESS = /:\/\/|www\.|\.(com|cn|net|org)\b/i;

/** Why the service would refuse these values for the text's variables. It quotes none of them. */
export function variableProblem(
  body: string,
  particulars: Particulars,
  { name, variableLength }: SmsLimits,
): Label | undefined {
  for (const placeholder of placeholdersIn(body)) {
    const [zh, en] = spellingOf(placeholder);
    const value = particulars[placeholder];
    if (placeholder === 'link' || ADDRESS.test(value ?? '')) {
      return [`短信变量不能含有链接：${zh}`, `An SMS variable cannot hold a link: ${en}`];
    }
    if (!value) {
      return [`${zh} 没有内容`, `${en} has no value`];
    }
    if (value.length > variableLength) {
      return [
        `${zh} 超过${SERVICE_NAMES[name][0]}每个变量${variableLength}个字的上限`,
        `${en} is over ${SERVICE_NAMES[name][1]}'s limit of ${variableLength} characters a variable`,
      ];
    }
  }
  return undefined;
}

export function sampleParticulars(say: (label: Label) => string, date: string): Particulars {
  return {
    child: say(['王小明', 'Wang Xiaoming']),
    school: say(['示例小学', 'Example Primary School']),
    hospital: say(['示例口腔医院', 'Example Dental Hospital']),
    staff: say(['李华', 'Li Hua']),
    date,
  };
}
