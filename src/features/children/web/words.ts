// A child's details as people read them.
import { findChoice, genders, joinedBy, verbatim, type Label } from '@/config';
import { classLabel, documentTypes } from '@/dental/child';
import type { Description } from '../calls';

type Part = Label | string | null | undefined;

/** Those of the parts that are known, between dots. */
export function dotted(...parts: readonly Part[]): Label {
  const labels = parts.flatMap((part): Label[] =>
    part ? [typeof part === 'string' ? verbatim(part) : part] : [],
  );
  return joinedBy([' · ', ' · '], labels);
}

export function genderOf({ gender }: Pick<Description, 'gender'>): Label | undefined {
  return findChoice(genders, gender)?.label;
}

export function classOf({ schoolType, grade, className }: Description): Label | undefined {
  return grade === null && !className ? undefined : classLabel(schoolType, grade, className);
}

export function documentOf({ documentType, documentNumber }: Description): Label {
  return dotted(findChoice(documentTypes, documentType)?.label, documentNumber);
}
