// The compiler asks a phrasebook for every option of its subject, so none can go unreviewed.
import { findChoice } from '../../../config/enumerations';
import { joinWithCommas, type Label } from '../../../config/label';
import { roles } from '../../../config/roles';
import type { Grant } from '../viewer';

type OptionOf<Subject> = Subject extends unknown ? keyof Subject : never;

type ValueOf<Subject, Option> = Subject extends unknown
  ? NonNullable<Subject[Option & keyof Subject]>
  : never;

/** How each option reads. Null is for one that is no rule, or that is told elsewhere. */
export type Phrasebook<Subject, Context> = {
  readonly [Option in OptionOf<Subject>]:
    ((value: ValueOf<Subject, Option>, context: Context) => Label | Label[]) | Label | null;
};

function isLabel(phrases: Label | Label[]): phrases is Label {
  return typeof phrases[0] === 'string';
}

/** The phrases for the options that the subject sets, in the phrasebook's order. */
export function phrasesOf<Subject extends object, Context>(
  book: Phrasebook<Subject, Context>,
  subject: Subject,
  context: Context,
): Label[] {
  const entries = Object.entries(book as Phrasebook<Record<string, unknown>, Context>);
  return entries.flatMap(([option, entry]) => {
    const value = (subject as Record<string, unknown>)[option] ?? false;
    if (!entry || value === false) {
      return [];
    }
    const phrases = typeof entry === 'function' ? entry(value, context) : entry;
    return isLabel(phrases) ? [phrases] : phrases;
  });
}

/** Puts a label in place of each `{}` of a sentence, in both languages. */
export function worded(sentence: Label, ...parts: (Label | string | number)[]): Label {
  const filled = (language: 0 | 1): string => {
    const left = parts.map((part) => (typeof part === 'object' ? part[language] : String(part)));
    return sentence[language].replace(/\{\}/g, () => left.shift() ?? '');
  };
  return [filled(0), filled(1)];
}

export function holdersOf(grants: readonly Grant[]): Label {
  const holders = [...new Set(grants)].map((grant): Label => {
    const role = findChoice(roles, grant)?.label;
    return role ? [role[0], role[1].toLowerCase()] : worded(['标签 {}', 'tag {}'], grant);
  });
  return holders.length > 0 ? joinWithCommas(holders) : ['无人', 'nobody'];
}
