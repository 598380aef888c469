// What a manifest says of how its rows are laid out, and of a new row that starts from something.
import type { Label } from '@/config';

/** The fields that place a row on a calendar: both dates, or both moments. */
export interface Calendar<Name extends string = string> {
  readonly start: Name;
  /** The row lasts through this day. Without one it lasts a day. */
  readonly end?: Name;
  /** A choice that divides the day, in order. A day counts its rows by it. */
  readonly part?: Name;
}

/** A titled group of fields, on the form and the detail. */
export interface Section<Name extends string = string> {
  readonly label: Label;
  readonly fields: readonly Name[];
}

/** `except` names what differs each time, and so starts as in an empty form. */
export type Copying<Name extends string = string> = true | { readonly except: readonly Name[] };
