import type { Ref } from 'react';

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
