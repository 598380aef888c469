export type Language = 'zh' | 'en';

/** Text for people. Both languages stand side by side, so neither can be forgotten. */
export type Label = readonly [zh: string, en: string];

export function inLanguage(label: Label, language: Language): string {
  return language === 'zh' ? label[0] : label[1];
}

/** Joins labels into one enumeration, with each language's own comma. */
export function listOf(labels: readonly Label[]): Label {
  return [labels.map(([zh]) => zh).join('、'), labels.map(([, en]) => en).join(', ')];
}
