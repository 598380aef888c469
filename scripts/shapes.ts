// Writes the JSON Schema of each `shape<Type>('Name')` in src, as the type checker sees the type. So a
// shape is written once, as the type that both sides compile against.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Node } from 'typescript/ast';
import { isCallExpression, isIdentifier, isStringLiteral } from 'typescript/ast/is';
import { API, SymbolFlags, TypeFlags, type Checker, type Type } from 'typescript/sync';
import { named, rowOf, type Schema } from '../src/engine/core/openapi/schemas';
import type { Resource } from '../src/engine/core/resource';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

export const SHAPES_FILE = `${ROOT}src/engine/core/openapi/shapes.json`;

const PRIMITIVES = [
  [TypeFlags.Any | TypeFlags.Unknown, {}],
  [TypeFlags.Null, { type: 'null' }],
  [TypeFlags.StringLike, { type: 'string' }],
  [TypeFlags.NumberLike, { type: 'number' }],
  [TypeFlags.BooleanLike, { type: 'boolean' }],
] as const;

function alternatives(type: Type): readonly Type[] {
  return type.isUnionType() ? type.getTypes() : [type];
}

function isAbsent({ flags }: Type): boolean {
  return (flags & (TypeFlags.Undefined | TypeFlags.Void)) !== 0;
}

function byText(one: unknown, other: unknown): number {
  return JSON.stringify(one).localeCompare(JSON.stringify(other), 'en', { numeric: true });
}

class Shapes {
  readonly schemas = new Map<string, Schema>();
  private readonly owners = new Map<string, Type>();

  constructor(
    private readonly checker: Checker,
    private readonly resources: readonly Resource[],
  ) {}

  /** A name is taken before its schema is made, since a type may hold itself. */
  define(name: string, type: Type): Schema {
    const owner = this.owners.get(name);
    if (!owner) {
      this.owners.set(name, type);
      this.schemas.set(name, this.expand(type));
    } else if (owner.id !== type.id) {
      throw new Error(`Two types in the calls' shapes are named ${name}. Rename one.`);
    }
    return named(name);
  }

  private refer(type: Type): Schema {
    const isNamed = type.isClassOrInterface() && !type.getLocalTypeParameters().length;
    const name = isNamed && type.getSymbol()?.name;
    return name ? this.define(name, type) : this.expand(type);
  }

  private expand(type: Type): Schema {
    if (type.isUnionType() || type.isLiteralType()) {
      return this.union(alternatives(type).filter((each) => !isAbsent(each)));
    }
    const [, primitive] = PRIMITIVES.find(([flags]) => type.flags & flags) ?? [];
    if (primitive) {
      return primitive;
    }
    if (type.isTypeReference() && (type.isTupleType() || this.checker.isArrayType(type))) {
      const items = this.checker.getTypeArguments(type).map((item) => this.refer(item));
      const size = type.isTupleType() && { minItems: items.length, maxItems: items.length };
      const isAlike = items.every((item) => byText(item, items[0]) === 0);
      return {
        type: 'array',
        ...(isAlike ? { items: items[0] } : { prefixItems: items }),
        ...size,
      };
    }
    return this.object(type);
  }

  private union(types: readonly Type[]): Schema {
    const values = types.flatMap((each) => (each.isLiteralType() ? [each.value] : []));
    const isFlag = values.includes(true) && values.includes(false);
    const listed = values.filter((value) => !isFlag || typeof value !== 'boolean').sort(byText);
    const options = [
      ...(isFlag ? [{ type: 'boolean' }] : []),
      ...(listed.length > 0 ? [{ enum: listed }] : []),
      ...types.flatMap((each) => (each.isLiteralType() ? [] : [this.refer(each)])).sort(byText),
    ];
    return options.length > 1 ? { anyOf: options } : (options[0] ?? {});
  }

  /** A resource's row refers to the schema that its manifest gives, which says more. */
  private object(type: Type): Schema {
    const all = type.getProperties();
    const has = (key: string): boolean => all.some(({ name }) => name === key);
    const keysOf = ({ fields }: Resource): string[] => Object.keys(fields);
    const [resource] = this.resources
      .filter((each) => has('displayName') && has('names') && keysOf(each).every(has))
      .sort((one, other) => keysOf(other).length - keysOf(one).length);
    const ofRow = /^(id|version|(created|updated)(At|By)|displayName|names)$/;
    const members = all
      .filter(({ name }) => !resource || !(name in resource.fields || ofRow.test(name)))
      .map((symbol) => {
        const held = this.checker.getTypeOfSymbol(symbol);
        const comment = symbol.getDocumentationComment(this.checker).replace(/\s+/g, ' ');
        return {
          name: symbol.name,
          schema: { ...this.refer(held), description: comment || undefined },
          optional: symbol.flags & SymbolFlags.Optional || alternatives(held).some(isAbsent),
        };
      });
    const [index] = type.getIndexInfos();
    const own = {
      type: 'object',
      properties: Object.fromEntries(members.map(({ name, schema }) => [name, schema])),
      required: members.flatMap(({ name, optional }) => (optional ? [] : name)),
      additionalProperties: index && this.refer(index.valueType),
    };
    if (!resource) {
      return own;
    }
    return members.length > 0 ? { allOf: [rowOf(resource), own] } : rowOf(resource);
  }
}

/** The content of `SHAPES_FILE`. Each shape has one line, so that changes to two of them merge. */
export function shapesAsJson(resources: readonly Resource[]): string {
  const api = new API({ cwd: ROOT });
  try {
    const [project] = api.createSnapshot({ openProjects: [`${ROOT}tsconfig.json`] }).getProjects();
    if (!project) {
      throw new Error('TypeScript cannot open tsconfig.json.');
    }
    const { program, checker } = project;
    const shapes = new Shapes(checker, resources);
    const visit = (node: Node): void => {
      if (isCallExpression(node) && isIdentifier(node.expression)) {
        const [[name], [type] = []] = [node.arguments, node.typeArguments];
        if (node.expression.text === 'shape' && type && name && isStringLiteral(name)) {
          shapes.define(name.text, checker.getTypeFromTypeNode(type));
        }
      }
      node.forEachChild(visit);
    };
    for (const file of program.getSourceFileNames()) {
      if (/\/src\/.*(?<!\.d)\.ts$/.test(file) && readFileSync(file, 'utf8').includes('shape<')) {
        program.getSourceFile(file)?.forEachChild(visit);
      }
    }
    const lines = [...shapes.schemas].map(([name, one]) => `"${name}": ${JSON.stringify(one)}`);
    return `{\n${lines.sort().join(',\n')}\n}\n`;
  } finally {
    api.close();
  }
}
