import type { ReactElement } from 'react';
import type { SecretField } from '../../core/secret';
import { TextBox } from '../widgets/TextBox';
import { asText, ENTER, type InputProps, type Renderer } from './renderer';

function SecretInput({ control, value, onChange }: InputProps<SecretField>): ReactElement {
  return (
    <TextBox
      type="password"
      control={control}
      value={asText(value)}
      onChange={(event) => onChange(event.target.value)}
      // Or the browser would fill in the user's own password.
      input={{ autoComplete: 'new-password' }}
    />
  );
}

export const secret: Renderer<SecretField> = {
  Input: SecretInput,
  Filter: () => null,
  text: () => '',
  prompt: ENTER,
};
