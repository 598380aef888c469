import type { Deployment, Edition, IconName, Label, Role, Tag } from '@/config';
import type { Resource } from '../core/resource';

/** One entry of the route table. Menu, breadcrumb, tabs, titles, search and guard all read it. */
export interface Page {
  /** Preferences such as visible columns are stored under it. */
  readonly name: string;
  /** May hold parameters, as in `/org/doctor/edit/:id`. */
  readonly path: string;
  readonly label: Label;
  readonly icon: IconName;
  /** Any one of several tags is enough. */
  readonly tag?: Tag | readonly Tag[];
  readonly roles?: readonly Role[];
  /** The only edition that has it. */
  readonly edition?: Edition;
  /** A right that the manifest must grant as well. */
  readonly right?: { readonly resource: Resource; readonly action: string };
  /** Left out of the menu, which highlights the entry that the page lies below. */
  readonly hidden?: boolean;
  /** For a hidden page: the path of the menu entry that it is opened from, if its own path says otherwise. */
  readonly below?: string;
  /** For a hidden page: the path of the menu entry to highlight if the user's menu lacks its parent. */
  readonly otherwiseBelow?: string;
  /** Whether, in this deployment, it leaves its section for the top of the menu. */
  readonly standsAlone?: (deployment: Deployment) => boolean;
  /** Its tab is always open. */
  readonly pinned?: boolean;
  /** It opens what the device has kept, so such a device fetches its scripts at the start. */
  readonly opensKept?: boolean;
  /** Shown alone, with no frame or tab, as for printing. */
  readonly bare?: boolean;
}

export function isInMenu({ hidden, bare }: Page): boolean {
  return !hidden && !bare;
}

export function liesBelow(path: string, parent: { readonly path: string }): boolean {
  return `${path}/`.startsWith(`${parent.path}/`);
}
