import type { Settings } from '../../engine/web/browser/settings';

/** In pixels. */
export interface Scale {
  readonly font: number;
  /** The height of a button or a one-line input. */
  readonly control: number;
  /** The height of a table row. */
  readonly row: number;
}

export const SCALES: Readonly<Record<Settings['size'], Scale>> = {
  large: { font: 15, control: 40, row: 54 },
  default: { font: 14, control: 34, row: 46 },
  small: { font: 13, control: 28, row: 36 },
};
