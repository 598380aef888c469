import type { Option } from '../../core/wire/answer';
import type { Selection } from './Picker';

/** What a selector of one resource's rows is given. */
export interface SelectorProps extends Selection<number> {
  /** The rows offered must have these values, such as `{ hospitalId: 7 }`. */
  readonly within: Readonly<Record<string, unknown>>;
  /** Never offered. */
  readonly except?: number;
  /** Called with the only option there is, while none is chosen. */
  readonly onSoleOption?: (option: Option) => void;
}
