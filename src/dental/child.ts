// What is known of a child apart from their teeth: what an ID number says (GB 11643), and their class.
import { enumeration, findChoice, gradesBySchoolType, type Label, type SchoolType } from '@/config';

/** What identifies a child who has no mainland ID number. */
export const documentTypes = enumeration(
  ['passport', '护照', 'Passport'],
  ['hongKongMacao', '港澳居民来往内地通行证', 'Hong Kong and Macao travel permit'],
  ['taiwan', '台湾居民来往大陆通行证', 'Taiwan travel permit'],
  ['other', '其他证件', 'Other document'],
);

export type DocumentType = (typeof documentTypes)[number]['value'];

/** As `yyyy-mm-dd`. */
export function birthDateInId(idCard: string): string {
  return `${idCard.slice(6, 10)}-${idCard.slice(10, 12)}-${idCard.slice(12, 14)}`;
}

/** 0 male, 1 female. The 17th digit is odd for males. */
export function genderInId(idCard: string): 0 | 1 {
  return Number(idCard.charAt(16)) % 2 === 1 ? 0 : 1;
}

/** Without a type of school, the grade is only numbered. */
export function gradeLabel(schoolType: SchoolType | null, grade: number): Label {
  const named = schoolType && findChoice(gradesBySchoolType[schoolType], grade);
  return named ? named.label : [`${grade}年级`, `Grade ${grade}`];
}

/** Such as 二年级3班 or 大班向日葵班. A child may have no grade, no class, or neither. */
export function classLabel(
  schoolType: SchoolType | null,
  grade: number | null,
  className: string | null,
): Label {
  if (!className) {
    return grade === null ? ['未分班', 'No class'] : gradeLabel(schoolType, grade);
  }
  const room = className.endsWith('班') ? className : `${className}班`;
  if (grade === null) {
    return [room, `Class ${className}`];
  }
  const [zh, en] = gradeLabel(schoolType, grade);
  return [zh + room, `${en}, class ${className}`];
}
