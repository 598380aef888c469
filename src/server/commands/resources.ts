// The manifests, for reviewers and for developers.
import { openApiDocument } from '@/engine/core/openapi/document';
import { grantsFor, rightNames } from '@/engine/core/permissions';
import type { Resource } from '@/engine/core/resource';
import { reviewResource } from '@/engine/core/review/review';
import { reviewAsText } from '@/engine/core/review/text';
import { personalFields } from '@/engine/core/sensitive';
import { loadCatalogue } from '@/engine/server/database';
import { resources } from '@/resources';

/** What the manifest declares, as it is written there, with the review's rules and rights. */
function asJson(resource: Resource): object {
  const { name, label, route, api, fields, access, unique, actions } = resource;
  const review = reviewResource(resource, resources);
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
      rightNames(resource).map((action) => [action, grantsFor(resource, action)]),
    ),
    scope: access.scope,
    personal: personalFields(resource),
    unique,
    rules: review.rules,
    actions,
    rights: review.rights,
  };
}

export function printResources(json: boolean): void {
  loadCatalogue(resources);
  const { all } = resources;
  console.log(json ? JSON.stringify(all.map(asJson), null, 2) : reviewAsText(all, resources));
}

export function printOpenApi(): void {
  loadCatalogue(resources);
  console.log(JSON.stringify(openApiDocument(resources), null, 2));
}
