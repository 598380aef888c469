import { roles, type Enumeration } from '@/config';
import { choice, text, type Fields } from './fields';
import { scopeFields, type Grant } from './permissions';
import { defineResource, type Resource } from './resource';

type Manifest<F extends Fields> = Parameters<typeof defineResource<F>>[0];

type LogManifest<F extends Fields> = Pick<
  Manifest<F>,
  'name' | 'label' | 'route' | 'api' | 'fields' | 'title' | 'list'
> & {
  readonly read: readonly Grant[];
  /** Makes it the log of the audit trail, and gives the words for actions that no manifest declares. */
  readonly auditActions?: Enumeration<string>;
};

/** A log's fields for `Who`. */
export const whoFields = {
  role: choice(['角色', 'Role'], roles),
  hospital: text(['所属医院', 'Hospital']),
  phone: text(['手机号', 'Mobile number']),
};

/**
 * Declares a log: entries that the server appends to a table of its own, each with its time in `at`.
 * It gets a list, filters, export and detail. No call exists that could write to it.
 */
export function defineLog<F extends Fields>({
  read,
  auditActions,
  ...manifest
}: LogManifest<F>): Resource<F> {
  return defineResource({
    ...manifest,
    log: { auditActions },
    pages: 'dialog',
    menu: { icon: 'log', label: manifest.label },
    access: { read, scope: {} },
    list: { ...manifest.list, order: '-at' } as Manifest<F>['list'],
  });
}

/** The words for each action that the audit trail may record of a resource. Its manifest has the last word. */
export function actionWords(
  auditActions: Enumeration<string>,
  actions: Resource['actions'] = {},
): Enumeration<string> {
  const declared = Object.entries(actions).map(([value, { label }]) => ({
    value,
    label,
    tone: 'info' as const,
  }));
  return [...auditActions.filter(({ value }) => !actions[value]), ...declared];
}

/** The choices of the log's filter. Where resources have different words for an action, it has all. */
export function actionChoices(
  auditActions: Enumeration<string>,
  resources: readonly Resource[],
): Enumeration<string> {
  const all = [...auditActions, ...resources.flatMap(({ actions }) => actionWords([], actions))];
  const words = (value: string, language: 0 | 1): string =>
    [...new Set(all.flatMap((each) => (each.value === value ? each.label[language] : [])))].join(
      ' / ',
    );
  return [...new Set(all.map(({ value }) => value))].map((value) => ({
    value,
    label: [words(value, 0), words(value, 1)],
  }));
}

/** Whether each row belongs to one person alone. The audit log does not show such rows. */
export function isPrivate({ access }: Resource): boolean {
  const { person, ...others } = scopeFields(access.scope);
  return person !== undefined && Object.keys(others).length === 0;
}
