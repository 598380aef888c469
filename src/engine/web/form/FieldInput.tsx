import Box from '@mui/material/Box';
import FormHelperText from '@mui/material/FormHelperText';
import Skeleton from '@mui/material/Skeleton';
import { useInput, useRecordContext, ValidationError } from 'ra-core';
import { Suspense, type ReactElement } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import type { Label } from '../../../config/label';
import type { Field } from '../../core/fields';
import { parseField } from '../../core/parse';
import type { Row, Values } from '../../core/resource';
import { useSay } from '../i18n/say';
import { cellOf, isWide, rendererOf } from '../kinds';

interface FieldInputProps {
  readonly name: string;
  readonly field: Field;
  readonly readOnly?: boolean;
  /** Why it cannot be filled in yet. */
  readonly waiting?: Label;
  /** Judges the field within the whole form, in place of by its own rules alone. */
  readonly problemIn?: (values: Values) => Label | undefined;
  /** Called after each change that the user makes. */
  readonly onEdit?: () => void;
}

const row = {
  display: 'grid',
  gridTemplateColumns: { xs: 'minmax(0, 1fr)', sm: 'var(--label-width, 7.5em) minmax(0, 1fr)' },
  alignContent: 'start',
  alignItems: 'baseline',
  columnGap: 1.5,
  typography: 'body2',
};

// The empty alternative text keeps the star out of the input's name.
const star = { '&::before': { content: '"*" / ""', mr: 0.5, color: 'error.main' } };

/** The label, input and message of one field, inside a react-admin `<Form>`. */
export function FieldInput(props: FieldInputProps): ReactElement {
  const { name, field, readOnly, waiting, problemIn, onEdit } = props;
  const say = useSay();
  const record = useRecordContext<Row>();
  const values = useWatch<Values>();
  const { setValue } = useFormContext<Values>();
  const {
    id,
    field: input,
    fieldState,
  } = useInput({
    source: name,
    validate: (value: unknown, all: Values) => {
      const problem = problemIn ? problemIn(all) : parseField(field, value).problem;
      return problem && say(problem);
    },
  });
  const { Input, prompt } = rendererOf(field);
  const error = fieldState.error?.message;
  const placeholder = readOnly ? undefined : (waiting ?? prompt);
  return (
    <Box sx={{ ...row, gridColumn: isWide(field) ? '1 / -1' : undefined }}>
      <Box
        component="label"
        htmlFor={id}
        sx={{ textAlign: { sm: 'right' }, pb: { xs: 0.5, sm: 0 }, ...(field.required && star) }}
      >
        {say(field.label)}
      </Box>
      <div>
        <Suspense fallback={<Skeleton height={36} />}>
          <Input
            control={{
              id,
              placeholder: placeholder && say(placeholder),
              disabled: readOnly || waiting !== undefined,
              required: field.required,
              invalid: fieldState.invalid,
              describedBy: `${id}-message`,
              inputRef: input.ref,
              onBlur: input.onBlur,
            }}
            field={field}
            value={input.value as unknown}
            values={values}
            initial={cellOf(record ?? {}, name, field)}
            onChange={(value) => {
              input.onChange(value);
              onEdit?.();
            }}
            onSuggest={(value) => setValue(name, value, { shouldValidate: true })}
          />
        </Suspense>
        <FormHelperText
          id={`${id}-message`}
          error={fieldState.invalid}
          aria-live="polite"
          // On a phone the next label is right below, and help must not seem to belong to it.
          sx={{ minHeight: 22, m: 0, pt: '2px', pb: field.help && { xs: 1.75, sm: 0 } }}
        >
          {error ? <ValidationError error={error} /> : field.help && say(field.help)}
        </FormHelperText>
      </div>
    </Box>
  );
}
