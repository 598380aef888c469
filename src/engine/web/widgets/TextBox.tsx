import { TextField, type OutlinedInputProps, type OutlinedTextFieldProps } from '@mui/material';
import type { ComponentProps, ReactElement, Ref, SyntheticEvent } from 'react';
import { ignoreComposingEnter } from './composition';

/** What every input takes, so that a form or a filter can label it and mark it. */
export interface ControlProps {
  readonly id: string;
  /** For an input that has no label element of its own. */
  readonly label?: string;
  readonly placeholder?: string;
  readonly disabled?: boolean;
  readonly required?: boolean;
  readonly invalid?: boolean;
  /** The id of the hint or error under the input. */
  readonly describedBy?: string;
  readonly inputRef?: Ref<HTMLInputElement>;
  readonly onBlur?: () => void;
}

interface TextBoxProps extends Pick<
  OutlinedTextFieldProps,
  'value' | 'onChange' | 'type' | 'multiline' | 'minRows' | 'maxRows'
> {
  readonly control: ControlProps;
  /** For the outlined frame: adornments, and the anchor of a pop-up. */
  readonly frame?: Partial<OutlinedInputProps>;
  readonly input?: ComponentProps<'input'>;
}

/** The text box under the filters and the custom inputs. */
export function TextBox({ control, frame, input, ...rest }: TextBoxProps): ReactElement {
  const { label, required, invalid, describedBy, ...field } = control;
  return (
    <TextField
      fullWidth
      variant="outlined"
      autoComplete="off"
      error={invalid}
      // As a block, it gives its text's baseline to the label beside it.
      sx={{ display: 'flex' }}
      {...field}
      {...rest}
      onKeyDown={ignoreComposingEnter}
      slotProps={{
        input: frame,
        htmlInput: {
          'aria-label': label,
          'aria-required': required,
          'aria-describedby': describedBy,
          ...input,
        },
      }}
    />
  );
}

/** The value of a half-typed date. The browser reports one as empty, which would clear the field. */
const UNFINISHED = '…';

interface CalendarInput {
  readonly value: string;
  readonly onChange: (event: SyntheticEvent) => void;
  readonly onKeyUp: (event: SyntheticEvent) => void;
}

/** Props for the browser's date or time input, by which a half-typed one fails validation. */
export function calendarInput(value: string, onChange: (typed: string) => void): CalendarInput {
  const report = ({ target }: SyntheticEvent): void => {
    const input = target as HTMLInputElement;
    const typed = input.validity.badInput ? UNFINISHED : input.value;
    if (typed !== value) {
      onChange(typed);
    }
  };
  // There is no change event between one unfinished state and another.
  return { value: value === UNFINISHED ? '' : value, onChange: report, onKeyUp: report };
}
