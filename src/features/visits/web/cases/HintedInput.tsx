import { FormHelperText, Typography } from '@mui/material';
import { useId, type ReactElement } from 'react';
import type { Label } from '@/config';
import { useSay } from '@/engine/web/i18n/say';
import { TextBox } from '@/engine/web/widgets/TextBox';

interface Props {
  readonly label: Label;
  readonly hint: Label;
  /** Shown in the hint's place. */
  readonly problem?: Label;
  readonly disabled?: boolean;
  readonly value: string;
  readonly onChange: (value: string) => void;
}

/** A dialog's one line of text. */
export function HintedInput(props: Props): ReactElement {
  const { label, hint, problem, disabled, value, onChange } = props;
  const say = useSay();
  const id = useId();
  const invalid = problem !== undefined;
  return (
    <div>
      <Typography component="label" htmlFor={id} variant="body2" sx={{ display: 'block', mb: 0.5 }}>
        {say(label)}
      </Typography>
      <TextBox
        control={{ id, invalid, describedBy: `${id}-hint`, disabled }}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
      <FormHelperText id={`${id}-hint`} error={invalid} aria-live="polite">
        {say(problem ?? hint)}
      </FormHelperText>
    </div>
  );
}
