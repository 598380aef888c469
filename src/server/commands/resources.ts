// The manifests, for reviewers and for developers.
import { readFile } from 'node:fs/promises';
import { groupedBy, pick } from '@/config';
import { shippedDeployments } from '@/config/deployments';
import { openApiDocument } from '@/engine/core/openapi/document';
import { grantsFor, rightNames } from '@/engine/core/permissions';
import type { Resource } from '@/engine/core/resource';
import { reviewCalls } from '@/engine/core/review/calls';
import { reviewResource } from '@/engine/core/review/review';
import { reviewAsText } from '@/engine/core/review/text';
import { personalFields } from '@/engine/core/sensitive';
import { decodeText } from '@/engine/server/spreadsheet/decodeText';
import { resources } from '@/resources';
import { calls } from '../features';
import { accessDiff, DESCRIPTION } from './accessDiff';

export const shippedCalls = reviewCalls(calls(shippedDeployments), resources);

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
    calls: shippedCalls.filter((call) => call.resource === name),
  };
}

/** The output is an array of resources, so the first also carries the calls that belong to none. */
function allAsJson(): object[] {
  const [first, ...rest] = resources.all.map(asJson);
  return [{ ...first, otherCalls: shippedCalls.filter(({ resource }) => !resource) }, ...rest];
}

export function printResources(json: boolean): void {
  console.log(
    json
      ? JSON.stringify(allAsJson(), null, 2)
      : reviewAsText(resources.all, resources, shippedCalls),
  );
}

/** Exits as `diff` does, with 2 for trouble, so that a pipeline can tell that from wider access. */
export async function printDiff(file: string): Promise<void> {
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
  const differences = accessDiff(older, DESCRIPTION.parse(allAsJson()));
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
  if (older.some((each) => !each.calls)) {
    console.log(`${file} lacks the calls, so they are not compared.`);
  }
  const widens = differences.some((each) => each.widens);
  console.log(widens ? 'Access widens: see the lines marked +.' : 'Access does not widen.');
  process.exitCode = Number(widens);
}

export function printOpenApi(): void {
  console.log(JSON.stringify(openApiDocument(resources, calls(shippedDeployments)), null, 2));
}
