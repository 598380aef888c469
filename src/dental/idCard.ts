// What a valid 18-character ID number says about its holder (GB 11643).

/** As `yyyy-mm-dd`. */
export function birthDateOf(idCard: string): string {
  return `${idCard.slice(6, 10)}-${idCard.slice(10, 12)}-${idCard.slice(12, 14)}`;
}

/** 0 male, 1 female. The 17th digit is odd for males. */
export function genderOf(idCard: string): 0 | 1 {
  return Number(idCard.charAt(16)) % 2 === 1 ? 0 : 1;
}
