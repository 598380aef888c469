import TextField, { type OutlinedTextFieldProps } from '@mui/material/TextField';
import type { OutlinedInputProps } from '@mui/material/OutlinedInput';
import type { ComponentProps, ReactElement } from 'react';
import { isComposing } from './composition';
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

/** The text box under every input. The Enter that confirms an input method's text never submits. */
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
      onKeyDown={(event) => {
        if (event.key === 'Enter' && isComposing(event)) {
          event.preventDefault();
        }
      }}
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
