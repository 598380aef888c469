import type { Label } from '@/config';
import type { Condition, Scalar } from './conditions';
import { isPersonal, type Fields } from './fields';
import type { Grant } from './permissions';
import { widerFieldNames } from './record';
import type { Resource, Values } from './resource';

/** A button on each row, served at `POST {api}/:id/{name}`. A handler on the server may do more. */
export interface Action {
  readonly label: Label;
  readonly allow: readonly Grant[];
  /** The rows it applies to. On any other, there is no button and the server refuses. */
  readonly when?: Condition;
  /** Asked before it runs, or said above its `fields`. */
  readonly confirm?: Label;
  /**
   * Asked in a dialog, validated, and given to the handler. One that is named like a field of the
   * row starts with that field's value, and is stored there. `when` and `within` may name the row's.
   */
  readonly fields?: Fields;
  /** Values that it gives the row's fields, unless it is given an answer for one. */
  readonly set?: Readonly<Record<string, Scalar | null>>;
  /** A unique field. The toolbar then asks for it to find the row, at `POST {api}/{name}`. */
  readonly by?: string;
  /** Keys of its answer that are shown afterwards: the row's, or ones that the handler adds. */
  readonly shows?: Fields;
  /** The page to go to afterwards, written as a link's `to`. */
  readonly opens?: string;
  /**
   * It can also be run on the ticked rows, or on all that match the filter. Of those, which the user
   * has not seen one by one, a condition takes only some.
   */
  readonly bulk?: boolean | Condition;
  /** It stores only computed fields, and an edit that was begun before it can still be saved. */
  readonly keepsVersion?: boolean;
}

/** A button on each row that leads to another page. */
export interface Link {
  readonly label: Label;
  /** Each `:field` is filled from the row. A row that lacks one has no link. */
  readonly to: string;
}

export function actionNamed(resource: Resource, name: string): Action {
  const action = resource.actions[name];
  if (!action) {
    throw new Error(`${resource.name} has no action "${name}".`);
  }
  return action;
}

/** What can be done to many rows at once. Deletion always can, to the ticked ones. */
export function bulkRights({ actions, log }: Resource): string[] {
  return log ? [] : [...Object.keys(actions).filter((name) => actions[name]?.bulk), 'delete'];
}

export function rightLabel({ actions }: Resource, right: string): Label {
  return actions[right]?.label ?? (right === 'update' ? ['编辑', 'Edit'] : ['删除', 'Delete']);
}

/** The rows that a right applies to: an action's `when`, or the one under `access`. */
export function conditionForRight(
  { access, actions }: Resource,
  right: string,
): Condition | undefined {
  return right === 'update' || right === 'delete' ? access.when?.[right] : actions[right]?.when;
}

/** The input that finds the row of an action with `by`. */
export function finderField({ fields }: Resource, { by }: Action): Fields {
  const field = fields[by ?? ''];
  return by && field ? { [by]: { ...field, required: true, computed: false } } : {};
}

/**
 * The action's fields as a resource, so that the usual form and validation can serve them. Without
 * a row, it starts with the `by` field, which finds one.
 */
export function actionForm(resource: Resource, action: Action, row?: Values): Resource {
  const fields = { ...(!row && finderField(resource, action)), ...action.fields };
  // The row's fields that decide whether an asked one applies, and what it offers.
  const tested = Object.values(fields).flatMap(({ when = {} }) => Object.keys(when));
  const deciders = [...tested, ...widerFieldNames(fields)];
  const settled = { computed: true, hidden: true, when: undefined, within: undefined };
  const carried = Object.entries(resource.fields)
    .filter(([name]) => deciders.includes(name))
    .map(([name, field]) => [name, { ...field, ...settled, default: row?.[name] }]);
  const asked = Object.entries(fields).map(([name, field]) => {
    // The row may come from a list, where a personal value is masked.
    const stored = name in resource.fields && !isPersonal(field) ? row?.[name] : undefined;
    return [name, { ...field, default: stored ?? field.default }];
  });
  return {
    ...resource,
    sections: undefined,
    access: { ...resource.access, scope: 'shared' },
    fields: Object.fromEntries([...carried, ...asked]) as Fields,
  };
}
