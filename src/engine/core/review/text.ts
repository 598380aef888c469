// The review as text. Columns have fixed widths, so that changing one line never moves another.
import { roles, type Label } from '@/config';
import { shippedDeployments } from '@/config/deployments';
import type { Catalogue, Resource } from '../resource';
import { OTHER_CALLS, type CallReview } from './calls';
import type { FieldReview } from './fieldRules';
import { reviewResource, type Review } from './review';
import { HOLDINGS, tagRights, type Right } from './rights';

/** A right that is held on a condition is marked with the condition's initial. */
function mark(holding: string): string {
  return { yes: 'x', no: '.' }[holding] ?? holding.charAt(0);
}

const NAME_WIDTH = 24;
const PATH_WIDTH = 44;
const EDITION_WIDTH = 12;

function line(name: string, text: string, indent: string = '    '): string {
  // A Chinese character takes two columns.
  const width = name.replace(/\p{Script=Han}/gu, '..').length + indent.length;
  return `${indent}${name}${' '.repeat(Math.max(NAME_WIDTH + 4 - width, 1))}${text}`.trimEnd();
}

function inEnglish(labels: readonly Label[]): string {
  return labels.map(([, en]) => en).join('; ');
}

function fieldLine({ name, kind, rules }: FieldReview, indent?: string): string {
  return line(name, inEnglish([kind, ...rules]), indent);
}

function matrix(title: string, rights: readonly Right[]): string[] {
  const columns = (...sides: readonly (readonly (string | number)[])[]): string =>
    sides.map((cells) => cells.join(' ').padEnd(EDITION_WIDTH)).join('');
  const numbers = roles.map(({ value }) => value);
  return [
    line(title, columns(['government'], ['business']), '  '),
    line('', columns(numbers, numbers)),
    ...rights.map(({ name, government, business }) =>
      line(name, columns(government.map(mark), business.map(mark))),
    ),
  ];
}

function callLine({ method, path, who }: CallReview): string {
  return `    ${method.padEnd(7)}${path.padEnd(PATH_WIDTH)} ${who[1]}`;
}

function reviewLines(review: Review, calls: readonly CallReview[]): string {
  const { route, api, scope, personal, rules, fields, actions, grants, rights } = review;
  const sections = {
    rules: rules.map(([, en]) => `    ${en}`),
    fields: fields.map((field) => fieldLine(field)),
    actions: actions.flatMap((action) => [
      line(action.name, inEnglish(action.rules)),
      ...action.fields.map((field) => fieldLine(field, '      ')),
    ]),
    access: Object.entries(grants).map(([right, [, holders]]) => line(right, holders)),
    calls: calls.map(callLine),
  };
  return [
    `  route     ${route}`,
    `  api       ${api}`,
    `  scope     ${inEnglish(scope)}`,
    `  personal  ${inEnglish(personal) || 'none'}`,
    ...Object.entries(sections).flatMap(([title, lines]) =>
      lines.length > 0 ? [`  ${title}`, ...lines] : [],
    ),
    ...matrix('in effect', rights),
  ].join('\n');
}

function key(): string {
  return [
    `  roles     ${roles.map(({ value, label }) => `${value} ${label[1].toLowerCase()}`).join(', ')}`,
    ...Object.entries(HOLDINGS).map(
      ([holding, [, meaning]]) => `  ${mark(holding).padEnd(10)}${meaning}`,
    ),
    ...matrix('tags', tagRights(shippedDeployments)),
  ].join('\n');
}

function reviewChapters(
  shown: readonly Resource[],
  resources: Catalogue,
  calls: readonly CallReview[],
): [title: string, body: string][] {
  const callsOf = (name: string | null): CallReview[] =>
    calls.filter(({ resource }) => resource === name);
  return [
    ['Roles and tags', key()],
    [OTHER_CALLS[1], ['  calls', ...callsOf(null).map(callLine)].join('\n')],
    ...shown.map((resource): [string, string] => [
      `${resource.name} (${resource.label[0]})`,
      reviewLines(reviewResource(resource, resources), callsOf(resource.name)),
    ]),
  ];
}

export function reviewAsText(
  shown: readonly Resource[],
  resources: Catalogue,
  calls: readonly CallReview[],
): string {
  return reviewChapters(shown, resources, calls)
    .map((chapter) => chapter.join('\n'))
    .join('\n\n');
}

const INTRODUCTION = `# Resources

<!-- Written by \`npm run docs\` from the manifests. Change those, not this file. -->

Each resource's fields, rules, personal data, scope and rights, as its manifest declares them.
\`oral-health-admin resources\` prints the same, and super admins see it at \`/system/resources\`.

\`access\` names the roles and tags that a right is granted to. \`in effect\` works that out for each
role in the shipped deployments. A right holds only within the role's
[scope](../building/architecture.md#who-sees-what), and a resource's hooks on the server may refuse
more. \`calls\` lists every call with the right that the server demands before it runs.
[Fields](fields.md) explains the kinds and rules.
`;

/** The content of docs/reference/resources.md. */
export function reviewAsMarkdown(
  shown: readonly Resource[],
  resources: Catalogue,
  calls: readonly CallReview[],
): string {
  const chapters = reviewChapters(shown, resources, calls).map(
    ([title, body]) => `## ${title}\n\n\`\`\`text\n${body}\n\`\`\`\n`,
  );
  return [INTRODUCTION, ...chapters].join('\n');
}
