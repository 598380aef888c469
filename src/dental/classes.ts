// What grades and classes are called.
import { choiceOf, gradesBySchoolType, type SchoolType } from '../config/enumerations';
import type { Label } from '../config/label';

/** Without a type of school, the grade is only numbered. */
export function gradeLabel(schoolType: SchoolType | null, grade: number): Label {
  const named = schoolType && choiceOf(gradesBySchoolType[schoolType], grade);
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
