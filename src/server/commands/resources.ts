// The reviewer's view of the manifests.
import { actionsOf, grantsFor } from '../../access/permissions';
import { roles } from '../../access/roles';
import type { Scope } from '../../access/scope';
import type { Grant } from '../../access/viewer';
import { choiceOf } from '../../config/enumerations';
import type { Label } from '../../config/label';
import { isPersonal, isReferring, type Field } from '../../manifest/fields';
import type { Resource } from '../../manifest/resource';
import { resources } from '../database/tables';

interface Description {
  readonly name: string;
  readonly label: Label;
  readonly route: string;
  readonly api: string;
  readonly fields: readonly (Field & { readonly name: string })[];
  /** For each action, the roles (numbers) and tags that may do it. */
  readonly access: Readonly<Record<string, readonly Grant[]>>;
  readonly scope: Scope;
}

function describe(resource: Resource): Description {
  const { name, label, route, api, fields } = resource;
  const access = actionsOf(resource).map(
    (action) => [action, grantsFor(resource, action)] as const,
  );
  return {
    name,
    label,
    route,
    api,
    fields: Object.entries(fields).map(([fieldName, field]) => ({ name: fieldName, ...field })),
    access: Object.fromEntries(access),
    scope: resource.access.scope,
  };
}

function holders(grants: readonly Grant[]): string {
  const names = grants.map(
    (grant) => choiceOf(roles, grant)?.label[1].toLowerCase() ?? `tag ${grant}`,
  );
  return names.join(', ') || 'nobody';
}

function fieldLine(field: Description['fields'][number]): string {
  const notes = [
    isReferring(field) ? `${field.kind} to ${field.target}` : field.kind,
    field.required && 'required',
    field.when && `when ${JSON.stringify(field.when)}`,
    field.edition && `${field.edition} edition`,
    isPersonal(field) && 'personal',
    field.computed && 'computed',
    field.fixed && 'fixed once created',
    field.write && `set by ${holders(field.write)}`,
  ];
  return `    ${field.name.padEnd(22)}${notes.filter(Boolean).join('; ')}`;
}

function asText({ name, label, route, api, fields, access, scope }: Description): string {
  const owners = Object.entries(scope).map(([owner, field]) => `${owner} by ${field}`);
  return [
    `${name} (${label[0]})`,
    `  route  ${route}`,
    `  api    ${api}`,
    `  scope  ${scope === 'shared' ? scope : owners.join(', ')}`,
    '  fields',
    ...fields.map(fieldLine),
    '  access',
    ...Object.entries(access).map(
      ([action, grants]) => `    ${action.padEnd(22)}${holders(grants)}`,
    ),
  ].join('\n');
}

export function printResources(json: boolean): void {
  const descriptions = resources.all.map(describe);
  console.log(json ? JSON.stringify(descriptions, null, 2) : descriptions.map(asText).join('\n\n'));
}
