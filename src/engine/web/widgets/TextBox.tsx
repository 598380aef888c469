import type { OutlinedInputProps } from '@mui/material/OutlinedInput';
import TextField, { type OutlinedTextFieldProps } from '@mui/material/TextField';
import type { ComponentProps, ReactElement } from 'react';
import { ignoreComposingEnter } from './composition';
import type { ControlProps } from './control';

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
