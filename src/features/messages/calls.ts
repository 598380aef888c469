import { joinWithCommas, type Label } from '@/config';
import type { Outcome } from '@/resources/delivery';

export const PUSH_CALLS = {
  reach: '/api/msg/message/reach',
  tallies: '/api/msg/message/tallies',
} as const;

/** How many people an audience would reach if the message were sent now. */
export interface Reach {
  /** Those who can be written to. */
  readonly recipients: number;
  /** The further children, whose guardians have no phone on record. */
  readonly withoutPhone: number;
  /** Those of the recipients who declined a treatment, and whose text will say so. */
  readonly declined: number;
  /** False for guardians while the operator has set up no webhook. */
  readonly hasChannel: boolean;
  /** The first recipient's, for a preview. */
  readonly sample: Particulars | null;
}

/** How many of a message's recipients have each outcome. */
export interface Tally {
  readonly id: number;
  readonly outcomes: Readonly<Partial<Record<Outcome, number>>>;
}

export function readersOf(audience: unknown): Readers {
  return audience === 'model' || audience === 'school' ? 'guardians' : 'staff';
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
} as const satisfies Record<string, Label>;

type Placeholder = keyof typeof PLACEHOLDERS;

/** One recipient's value for each placeholder that they have one for. */
export type Particulars = Readonly<Partial<Record<Placeholder, string | null>>>;

const OFFERED: Readonly<Record<Readers | 'anyone', readonly Placeholder[]>> = {
  anyone: ['child', 'school', 'hospital', 'date', 'staff'],
  guardians: ['child', 'school', 'hospital', 'date'],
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
