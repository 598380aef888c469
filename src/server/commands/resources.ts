// The manifests, for reviewers and for developers.
import { readFile } from 'node:fs/promises';
import { groupedBy, pick } from '@/config';
import { openApiDocument } from '@/engine/core/openapi/document';
import { grantsFor, rightNames } from '@/engine/core/permissions';
import type { Resource } from '@/engine/core/resource';
import { reviewResource } from '@/engine/core/review/review';
import { reviewAsText } from '@/engine/core/review/text';
import { personalFields } from '@/engine/core/sensitive';
import { loadCatalogue } from '@/engine/server/database';
import { decodeText } from '@/engine/server/spreadsheet/decodeText';
import { resources } from '@/resources';
import { accessDiff, DESCRIPTION } from './accessDiff';

/** What the manifest declares, as it is written there, with the review's rules and rights. */
export function asJson(resource: Resource): object {
  const { name, label, route, api, fields, access, unique, actions } = resource;
  const review = reviewResource(resource, resources);
  return {
    name,
    label,
    route,
    api,
    // A table's columns are inside its own entry.
    fields: review.fields
      .filter((field) => field.name in fields)
      .map((field) => ({
        name: field.name,
        ...fields[field.name],
        rules: field.rules,
      })),
    access: Object.fromEntries(
      rightNames(resource).map((action) => [action, grantsFor(resource, action)]),
    ),
    scope: access.scope,
    reach: pick(access, 'alsoReadThrough', 'lookupAlso'),
    when: access.when ?? {},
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

/** Exits as `diff` does, with 2 for trouble, so that a pipeline can tell that from wider access. */
export async function printDiff(file: string): Promise<void> {
  loadCatalogue(resources);
  const older = await readFile(file)
    .then(async (bytes) => DESCRIPTION.parse(JSON.parse(await decodeText(bytes))))
    .catch(({ code, message }: NodeJS.ErrnoException) => {
      const cause = code ? message : 'It is not what "oral-health-admin resources --json" prints.';
      console.error(`Cannot compare with ${file}. ${cause}`);
    });
  if (!older) {
    process.exitCode = 2;
    return;
  }
  const differences = accessDiff(older, DESCRIPTION.parse(resources.all.map(asJson)));
  for (const [name, its] of groupedBy(differences, ({ resource }) => resource)) {
    console.log(
      [name, ...its.map(({ widens, words }) => `  ${widens ? '+' : '-'} ${words}`), ''].join('\n'),
    );
  }
  if (older.some(({ reach }) => !reach)) {
    console.log(
      `${file} lacks access.when, alsoReadThrough and lookupAlso, so they are not compared.`,
    );
  }
  const widens = differences.some((each) => each.widens);
  console.log(widens ? 'Access widens: see the lines marked +.' : 'Access does not widen.');
  process.exitCode = Number(widens);
}

export function printOpenApi(): void {
  loadCatalogue(resources);
  console.log(JSON.stringify(openApiDocument(resources), null, 2));
}
