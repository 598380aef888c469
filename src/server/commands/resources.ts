// The manifests, for reviewers and for developers.
import { actionsOf, grantsFor } from '../../access/permissions';
import { personalFieldsOf } from '../../manifest/personal';
import type { Resource } from '../../manifest/resource';
import { openApiOf } from '../../openapi/document';
import { reviewOf } from '../../review/review';
import { reviewAsText } from '../../review/text';
import { resources } from '../database/tables';

/** What the manifest declares, as it is written there, with the review's rules and rights. */
function asJson(resource: Resource): object {
  const { name, label, route, api, fields, access, unique, actions } = resource;
  const review = reviewOf(resource);
  return {
    name,
    label,
    route,
    api,
    fields: review.fields.map((field) => ({
      name: field.name,
      ...fields[field.name],
      rules: field.rules,
    })),
    access: Object.fromEntries(
      actionsOf(resource).map((action) => [action, grantsFor(resource, action)]),
    ),
    scope: access.scope,
    personal: personalFieldsOf(resource),
    unique,
    rules: review.rules,
    actions,
    rights: review.rights,
  };
}

export function printResources(json: boolean): void {
  const { all } = resources;
  console.log(json ? JSON.stringify(all.map(asJson), null, 2) : reviewAsText(all));
}

export function printOpenApi(): void {
  console.log(JSON.stringify(openApiOf(resources.all), null, 2));
}
