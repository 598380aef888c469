export type Language = 'zh' | 'en';

/** Text for people. Both languages stand side by side, so neither can be forgotten. */
export type Label = readonly [zh: string, en: string];

export function inLanguage(label: Label, language: Language): string {
  return language === 'zh' ? label[0] : label[1];
}

/** Text that is the same in both languages, such as a name. */
export function verbatim(text: string): Label {
  return [text, text];
}

export function joinedBy(separator: Label, labels: readonly Label[]): Label {
  return [
    labels.map(([zh]) => zh).join(separator[0]),
    labels.map(([, en]) => en).join(separator[1]),
  ];
}

/** Joins labels into one enumeration, with each language's own comma. */
export function joinWithCommas(labels: readonly Label[]): Label {
  return joinedBy(['、', ', '], labels);
}

/** Joins labels with each language's own semicolon. */
export function joinWithSemicolons(labels: readonly Label[]): Label {
  return joinedBy(['；', '; '], labels);
}
