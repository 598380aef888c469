// A JSON Schema, as a tree of its members.
import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { useSay, type Say } from '@/engine/web/i18n/say';
import { Fold } from './Fold';

interface Words {
  readonly title?: string;
  readonly description?: string;
}

export interface JsonSchema extends Words {
  readonly 'x-zh'?: Words;
  readonly $ref?: string;
  readonly type?: string | readonly string[];
  readonly format?: string;
  readonly contentMediaType?: string;
  readonly const?: unknown;
  readonly enum?: readonly unknown[];
  readonly allOf?: readonly JsonSchema[];
  readonly anyOf?: readonly JsonSchema[];
  readonly oneOf?: readonly JsonSchema[];
  readonly items?: JsonSchema;
  readonly prefixItems?: readonly JsonSchema[];
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly additionalProperties?: JsonSchema | false;
  readonly required?: readonly string[];
}

export type Named = Readonly<Record<string, JsonSchema>>;

/** Follows its reference, and joins its `allOf`. */
function resolved({ $ref, allOf = [], ...own }: JsonSchema, named: Named): JsonSchema {
  const target = named[$ref?.split('/').pop() ?? ''];
  return [...(target ? [target] : []), ...allOf]
    .map((part) => resolved(part, named))
    .reduce(
      (whole, part) => ({
        ...part,
        ...whole,
        properties: { ...whole.properties, ...part.properties },
        required: [...(whole.required ?? []), ...(part.required ?? [])],
      }),
      own,
    );
}

function wordsOf(schema: JsonSchema, key: keyof Words, say: Say): string {
  return say([schema['x-zh']?.[key] ?? schema[key] ?? '', schema[key] ?? '']);
}

function typeOf(given: JsonSchema, named: Named, say: Say): string {
  const schema = resolved(given, named);
  const { anyOf, oneOf = anyOf, items, format, type, contentMediaType } = schema;
  if (oneOf) {
    return oneOf.map((option) => typeOf(option, named, say)).join(' | ');
  }
  if ('const' in schema) {
    return `${JSON.stringify(schema.const)} ${wordsOf(schema, 'title', say)}`.trim();
  }
  if (items) {
    const item = typeOf(items, named, say);
    return item.includes('|') ? `(${item})[]` : `${item}[]`;
  }
  const values = schema.enum?.map((value) => JSON.stringify(value));
  return (values ?? [format ?? type ?? contentMediaType ?? 'any'].flat()).join(' | ');
}

type Member = readonly [name: string, schema: JsonSchema, required?: boolean];

/** Those of an object, of a list's items, or of the one alternative that has any. */
function membersOf(given: JsonSchema, named: Named): Member[] {
  const schema = resolved(given, named);
  const { anyOf = [], items, prefixItems = [], properties = {}, additionalProperties } = schema;
  const options = [...anyOf, ...(items ? [items] : [])].filter(
    (option) => membersOf(option, named).length > 0,
  );
  if (options.length === 1) {
    return options.flatMap((option) => membersOf(option, named));
  }
  const isOpen = additionalProperties && Object.keys(additionalProperties).length > 0;
  return [
    ...[...options, ...prefixItems].map((option, index): Member => [`(${index + 1})`, option]),
    ...Object.entries(properties).map(([name, member]): Member => [
      name,
      member,
      schema.required?.includes(name),
    ]),
    ...(isOpen ? [['*', additionalProperties] as const] : []),
  ];
}

interface ShapeTreeProps {
  readonly member: Member;
  readonly named: Named;
  readonly startsOpen?: boolean;
}

export function ShapeTree({ member, named, startsOpen }: ShapeTreeProps): ReactElement {
  const say = useSay();
  const [name, schema, required] = member;
  const members = membersOf(schema, named);
  const words = [wordsOf(schema, 'title', say), wordsOf(schema, 'description', say)];
  const line = (
    <Box component="span" sx={{ '& > *': { mr: 1.5 } }}>
      <b>{name + (required === false ? '?' : '')}</b>
      <code>{typeOf(schema, named, say)}</code>
      <Box component="span" sx={{ color: 'text.secondary' }}>
        {words.filter(Boolean).join(' · ')}
      </Box>
    </Box>
  );
  return members.length > 0 ? (
    <Fold summary={line} startsOpen={startsOpen}>
      {members.map((each) => (
        <ShapeTree key={each[0]} member={each} named={named} />
      ))}
    </Fold>
  ) : (
    <Box sx={{ py: 0.5, pl: '1.05em' }}>{line}</Box>
  );
}
