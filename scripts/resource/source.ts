// The text of a new manifest, and of the list that names it. Prettier lays both out.
import type { Label } from '../../src/config';
import { snakeCase } from '../../src/engine/server/database/columns';
import { OperatorError } from '../../src/engine/server/runtime/installation';

export type PlainKind =
  'text' | 'longText' | 'number' | 'money' | 'flag' | 'date' | 'moment' | 'region';

/** A field without its name and label. */
export type Shape = { readonly options: Readonly<Record<string, unknown>> } & (
  | { readonly kind: PlainKind }
  | { readonly kind: 'choice'; readonly words: readonly string[] }
  | { readonly kind: 'reference'; readonly target: string }
);

export type Proposed = Shape & { readonly name: string; readonly label: Label };

export interface Proposal {
  /** With a `hospitalId` and a `name`. */
  readonly fields: readonly Proposed[];
  /** Tells a hospital's rows apart. */
  readonly key?: string;
  readonly maxRows?: number;
  /** What the developer should know or check. */
  readonly notes: readonly string[];
}

export const OWNER = {
  name: 'hospitalId',
  label: ['所属医院', 'Hospital'],
  kind: 'reference',
  target: 'hospital',
  options: { required: true, fixed: true },
} as const satisfies Proposed;

export const STARTER: Proposal = {
  fields: [
    OWNER,
    {
      name: 'name',
      label: ['名称', 'Name'],
      kind: 'text',
      options: { required: true, search: true },
    },
    { name: 'note', label: ['备注', 'Note'], kind: 'longText', options: {} },
  ],
  key: 'name',
  notes: [],
};

const MAX_COLUMNS = 8;
const MAX_FILTERS = 5;
const FILTERED = ['reference', 'choice', 'flag', 'date', 'region'];

const literal = (value: unknown): string => JSON.stringify(value);

export function addressesOf(name: string): { route: string; api: string } {
  const path = snakeCase(name).replaceAll('_', '-');
  return { route: `/org/${path}`, api: `/api/sys/${path}` };
}

/** equipmentLoan gives "Equipment loan". */
export function inWords(name: string): string {
  return snakeCase(name)
    .replaceAll('_', ' ')
    .replace(/^./, (first) => first.toUpperCase());
}

function fieldSource(field: Proposed): string {
  const given = [
    literal(field.label),
    field.kind === 'choice' && `${field.name}Choices`,
    field.kind === 'reference' && literal(field.target),
    literal(field.options) !== '{}' && literal(field.options),
  ];
  return `${field.name}: ${field.kind}(${given.filter(Boolean).join()}),`;
}

function enumerationSource(field: Proposed): string[] {
  const rows = field.kind === 'choice' ? field.words.map((word, at) => [at + 1, word, word]) : [];
  return rows.length > 0
    ? [`const ${field.name}Choices = enumeration(${rows.map(literal).join()});`]
    : [];
}

export function manifestSource(name: string, label: string | undefined, given: Proposal): string {
  const { fields, key, maxRows } = given;
  const namesOf = (test: (field: Proposed) => boolean): string[] =>
    fields.filter(test).map((field) => field.name);
  const enumerations = fields.flatMap(enumerationSource);
  const imports = new Set([
    'anyAdmin',
    'defineResource',
    ...fields.map(({ kind }) => kind),
    ...(enumerations.length > 0 ? ['enumeration'] : []),
  ]);
  const columns = new Set(['name', ...namesOf(({ kind }) => kind !== 'longText')]);
  const list = {
    columns: [...columns].slice(0, MAX_COLUMNS),
    filters: namesOf(({ kind }) => FILTERED.includes(kind)).slice(0, MAX_FILTERS),
  };
  const { route, api } = addressesOf(name);
  return [
    `import { ${[...imports].sort().join()} } from '../manifest';\n`,
    ...enumerations,
    `\nexport const ${name} = defineResource({`,
    `name: '${name}', label: ${literal([label ?? inWords(name), inWords(name)])},`,
    `route: '${route}', api: '${api}', menu: { icon: 'list' },`,
    "access: { read: anyAdmin, write: anyAdmin, scope: { hospital: 'hospitalId' } },",
    `fields: {\n${fields.map(fieldSource).join('\n')}},`,
    ...(key ? [`unique: [['hospitalId', '${key}']],`] : []),
    ...(maxRows ? [`import: { maxRows: ${maxRows} },`] : []),
    `list: ${literal(list)},});`,
  ].join('\n');
}

/** The list of resources with one more import, and one more record at its end. */
export function listedIn(list: string, name: string): string {
  const imports = [...list.matchAll(/^import .* from '\.\/(\w+)';\r?\n/gm)];
  const before = imports.findLast(([, file = '']) => file < name);
  const at = before ? before.index + before[0].length : imports[0]?.index;
  const records = /(?<=^const records = \[[^\]]*)\]/m;
  if (at === undefined || !records.test(list)) {
    throw new OperatorError('src/resources/index.ts has no "const records = […]" to add it to.');
  }
  const line = `import { ${name} } from './${name}';\n`;
  return (list.slice(0, at) + line + list.slice(at)).replace(records, `${name},\n]`);
}
