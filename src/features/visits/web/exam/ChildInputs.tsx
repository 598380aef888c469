import type { ReactNode } from 'react';
import { genders, gradesBySchoolType, type SchoolType } from '@/config';
import { birthDateInId, documentTypes, genderInId, gradeLabel } from '@/dental/child';
import { parseField } from '@/engine/core/parse';
import type { Values } from '@/engine/core/resource';
import { useSay } from '@/engine/web/i18n/say';
import { childFields } from '@/resources/case';
import { SelectInput, TextInput, toOptions, type InputProps } from '../charting/inputs';

const ANY_GRADE = [1, 2, 3, 4, 5, 6, 7].map((value) => ({ value, label: gradeLabel(null, value) }));

function withIdCard(typed: string | null): Values {
  const { value } = parseField(childFields.idCard, typed);
  return typeof value === 'string'
    ? { idCard: value, gender: genderInId(value), birthDate: birthDateInId(value) }
    : { idCard: typed };
}

interface Props {
  readonly child: Values;
  readonly schoolType: SchoolType | null;
  readonly onChange: (changes: Values) => void;
}

/** The child's own details. Gender and birth date follow from a valid ID number. */
export function ChildInputs({ child, schoolType, onChange }: Props): ReactNode {
  const say = useSay();
  const bound = <Value,>(name: keyof typeof childFields): InputProps<Value> => ({
    label: childFields[name].label,
    value: (child[name] ?? null) as Value | null,
    onChange: (value) => onChange({ [name]: value }),
  });
  const document = documentTypes.findIndex(({ value }) => value === child.documentType) + 1;
  const grades = schoolType ? gradesBySchoolType[schoolType] : ANY_GRADE;
  return (
    <div className="exam-inputs exam-child-inputs">
      <TextInput {...bound<string>('name')} />
      <TextInput {...bound<string>('idCard')} onChange={(typed) => onChange(withIdCard(typed))} />
      <SelectInput {...bound<number>('gender')} options={toOptions(genders, say)} />
      <TextInput {...bound<string>('birthDate')} type="date" />
      <SelectInput {...bound<number>('grade')} options={toOptions(grades, say)} />
      <TextInput {...bound<string>('className')} />
      <TextInput {...bound<string>('guardianPhone')} type="tel" />
      <SelectInput
        label={childFields.documentType.label}
        value={document || null}
        options={documentTypes.map(({ label }, at) => ({ id: at + 1, name: say(label) }))}
        onChange={(id) => onChange({ documentType: documentTypes[(id ?? 0) - 1]?.value ?? null })}
      />
      <TextInput {...bound<string>('documentNumber')} />
    </div>
  );
}
