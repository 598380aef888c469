import type { Field } from './fields';
import type { Resource } from './resource';
import { isGranted, type Grant, type Viewer } from './viewer';

const STANDARD_ACTIONS = ['lookup', 'read', 'create', 'update', 'delete'] as const;

type Holder = Pick<Viewer, 'role' | 'tags'>;

export function actionsOf({ access, actions }: Resource): string[] {
  return [...STANDARD_ACTIONS, ...Object.keys(actions), ...Object.keys(access.others ?? {})];
}

/** Who may do `action`: a standard one, or one the manifest declares. Nobody, for any other. */
export function grantsFor({ access, actions, log }: Resource, action: string): readonly Grant[] {
  switch (action) {
    case 'lookup':
      return log ? [] : [...access.read, ...(access.lookup ?? [])];
    case 'read':
      return access.read;
    case 'create':
    case 'update':
    case 'delete':
      return access[action] ?? access.write ?? [];
    default:
      return actions[action]?.allow ?? access.others?.[action] ?? [];
  }
}

export function can(viewer: Holder, action: string, resource: Resource): boolean {
  return isGranted(viewer, grantsFor(resource, action));
}

/** Whether someone who may write the row may also set this field of it. */
export function canSet(viewer: Holder, field: Field, action: 'create' | 'update'): boolean {
  if (field.computed || (field.fixed && action === 'update')) {
    return false;
  }
  return field.write === undefined || isGranted(viewer, field.write);
}
