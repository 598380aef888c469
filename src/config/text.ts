// How people's text is compared. What is stored stays as it was typed.

/** Nearly every name, which is thus spared the rest. */
export const PLAIN_TEXT = /^[ -~\u4e00-\u9fff]*$/;

/** Equal for two texts that differ only in the width or form of characters, or in invisible marks. */
export function plainText(text: string): string {
  if (PLAIN_TEXT.test(text)) {
    return text;
  }
  return text.replace(/\p{Default_Ignorable_Code_Point}/gu, '').replace(/[^ -~]/g, (character) => {
    // One character for one, so that the database can be searched by a pattern of each one's forms.
    const plain = character.normalize('NFKC');
    return plain.length === 1 ? plain : character;
  });
}

/** A search ignores case too. */
export function searchForm(text: string): string {
  return plainText(text).toLowerCase();
}

export function isFoundIn(text: string, sought: string): boolean {
  return searchForm(text).includes(searchForm(sought).trim());
}

/** By pinyin, whatever the machine's language, with class 2 before class 10. */
export const pinyinOrder = /* @__PURE__ */ new Intl.Collator('zh-CN', { numeric: true });
