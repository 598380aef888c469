// Finds, in built scripts and styles, what MDN's compatibility data says an older browser lacks.
// Built code has no types, so a method goes by its name, and counts only if no old one shares it.
import { createRequire } from 'node:module';
import type { CompatData, CompatStatement, Identifier } from '@mdn/browser-compat-data';
import { parseSync, Visitor, type ESTree } from 'vite';

const data = createRequire(import.meta.url)('@mdn/browser-compat-data') as CompatData;
const { api, css, html, javascript } = data;

export interface Oldest {
  readonly chrome: number;
  readonly ios: number;
}

/** A feature's name, and its entry in the data if it has one. */
type Use = readonly [name: string, feature: Identifier | undefined];

function hasHad(support: CompatStatement['support']['chrome'], version: number): boolean {
  return [support ?? []].flat().some(
    ({ version_added: added, flags, alternative_name: alias, prefix }) =>
      // "≤79" is as far back as anyone has looked.
      !flags &&
      !alias &&
      !prefix &&
      (`${added}`.startsWith('≤') || Number(added || NaN) <= version),
  );
}

function isLacking(feature: Identifier | undefined, { chrome, ios }: Oldest): boolean {
  const support = feature?.__compat?.support;
  return !!support && !(hasHad(support.chrome, chrome) && hasHad(support.safari_ios, ios));
}

function child(parent: Identifier | undefined, name: string): Identifier | undefined {
  return parent && Object.hasOwn(parent, name) ? parent[name] : undefined;
}

function children(parent: Identifier | undefined): [string, Identifier][] {
  return Object.entries(parent ?? {}).filter(([name]) => name !== '__compat') as never;
}

function descendants(parent: Identifier | undefined): [string, Identifier][] {
  return children(parent).flatMap((entry) => [entry, ...descendants(entry[1])]);
}

const OWNERS = [javascript.builtins, api, javascript.builtins?.Intl].flatMap(children);
const GLOBALS = new Map([
  ...children(api.Window),
  ...children(api),
  ...children(javascript.builtins),
]);
const INSTANCES: Readonly<Record<string, string>> = {
  crypto: 'Crypto',
  document: 'Document',
  navigator: 'Navigator',
  performance: 'Performance',
};

/** Owners whose objects are met without their name. Any other's use shows by that name. */
const EVERYDAY =
  /^(Abort|Array|Blob|Date|Document$|Element$|Event$|Headers|HTML|Map|Node$|Promise|Range$|Re[gqs]|Se[lt]|String|TypedArray|Uint8Array|URL|Weak[MS])/;

const METHODS = new Map<string, [owner: string, method: Identifier][]>();
for (const [owner, feature] of OWNERS) {
  for (const [name, method] of children(feature)) {
    METHODS.set(name, [...(METHODS.get(name) ?? []), [owner, method]]);
  }
}

/** Names of CSS properties that, as an object's key, nearly always mean something else. */
const NOT_STYLES = /^(alt|anchor|d|pathLength|r[xy]|size)$/;

const CSS_FUNCTIONS = new Map(descendants(css.types).reverse());

/** The data groups these units and parts of patterns under names of its own. */
const UNITS = {
  container_query_length_units: /\dcq(w|h|i|b|min|max)\b/,
  viewport_percentage_units_dynamic: /\d[dsl]v(w|h|i|b|min|max)\b/,
  lh: /\dlh\b/,
  rlh: /\drlh\b/,
};
const PATTERNS = { lookbehind_assertion: /\(\?<[=!]/, modifier: /\(\?[ims-]+:/ };

function matching(text: string, tests: Record<string, RegExp>, parent?: Identifier): Use[] {
  const found = Object.entries(tests).filter(([, test]) => test.test(text));
  return found.map(([name]) => [name, child(parent, name)]);
}

function named(text: string, pattern: RegExp, find: (name: string) => Use[1]): Use[] {
  return [...text.matchAll(pattern)].map(([whole, name = '']) => [whole, find(name)]);
}

function inSelector(text: string): Use[] {
  return [
    ...named(text, /::?([a-z][a-z-]+)/g, (name) => child(css.selectors, name)),
    ...named(text, /@([a-z][a-z-]+)/g, (name) => child(css['at-rules'], name)),
  ];
}

function inValue(text: string): Use[] {
  return [
    ...named(text, /(?<![\w.-])([a-z][a-z-]+)\(/g, (name) => CSS_FUNCTIONS.get(name)),
    ...matching(text, UNITS, css.types?.length),
    ...matching(text, { relative_syntax: /\b(rgb|hsl)a?\(from / }, css.types?.color?.rgb),
  ];
}

function inDeclaration(property: string, value: string, isGrid: boolean): Use[] {
  const feature = property.startsWith('-') ? undefined : child(css.properties, property);
  const isGap = /^(row-|column-)?gap$/.test(property);
  return [
    isGap ? [property, feature?.[isGrid ? 'grid_context' : 'flex_context']] : [property, feature],
    ...value.split(/[\s,/]+/).map((word): Use => [`${property}: ${word}`, child(feature, word)]),
    ...inValue(value),
  ];
}

function lacking(uses: readonly Use[], oldest: Oldest): string[] {
  return [
    ...new Set(uses.filter(([, feature]) => isLacking(feature, oldest)).map(([name]) => name)),
  ];
}

/** In minified CSS. What has a fallback before it, or stands within `@supports`, is let through. */
export function newInStyles(text: string, oldest: Oldest): string[] {
  const unguarded = text.replace(/@supports[^{]+\{([^{}]*\{[^{}]*\})*\}/g, '');
  const uses = [...unguarded.matchAll(/([^{}]+)\{/g)].flatMap(([, head = '']) => inSelector(head));
  for (const [, block = ''] of unguarded.matchAll(/\{([^{}]*)\}/g)) {
    const settled = new Set<string>();
    for (const [, property = '', value = ''] of block.matchAll(/([\w-]+):([^;]+)/g)) {
      const own = inDeclaration(property, value, /grid/.test(block));
      // A value with a variable is accepted unread, so it overrides its fallback and then fails.
      if (!settled.has(property) || value.includes('var(')) {
        uses.push(...own);
      }
      if (lacking(own, oldest).length === 0) {
        settled.add(property.replace('-webkit-', ''));
      }
    }
  }
  return lacking(uses, oldest);
}

function nameOf(node: ESTree.Node): string {
  if (node.type === 'MemberExpression') {
    return node.computed ? '' : nameOf(node.property);
  }
  return node.type === 'Identifier' ? node.name : textOf(node);
}

function textOf(node: ESTree.Node): string {
  if (node.type === 'TemplateLiteral') {
    return node.quasis.map(({ value }) => value.cooked).join('0');
  }
  return node.type === 'Literal' && typeof node.value === 'string' ? node.value : '';
}

/** Any text may be a pattern or a piece of CSS. */
function inText(text: string): Use[] {
  const declarations = [...text.matchAll(/(?:^|[;{])\s*([a-z-]+):([^;{}]+);/g)];
  return [
    ...matching(text, PATTERNS, javascript.regular_expressions),
    ...(/[&@]|:[a-z-]+\(/.test(text) ? inSelector(text) : []),
    ...declarations.flatMap(([, name = '', value = '']) => inDeclaration(name, value, false)),
    ...inValue(text),
  ];
}

/** In a module as it is bundled, before its names are shortened. */
export function newInScript(code: string, oldest: Oldest): string[] {
  const uses: Use[] = [];
  const declared = new Set<string>();
  const note = (name: string, feature: Use[1]): void => void uses.push([name, feature]);
  const noteGlobal = (name: string): void => note(name, GLOBALS.get(name));
  const { builtins, classes } = javascript;
  new Visitor({
    VariableDeclarator: ({ id }) => void declared.add(nameOf(id)),
    FunctionDeclaration: ({ id }) => void declared.add(id?.name ?? ''),
    NewExpression: ({ callee }) => noteGlobal(callee.type === 'Identifier' ? callee.name : ''),
    MemberExpression(node) {
      const [owner, name] = [nameOf(node.object), nameOf(node)];
      const feature = /^[A-Z]/.test(owner)
        ? GLOBALS.get(owner)
        : child(api, INSTANCES[owner] ?? '');
      if (['window', 'self', 'globalThis'].includes(owner)) {
        noteGlobal(name);
      } else if (!declared.has(owner)) {
        const member = child(feature, `${name}_static`) ?? child(feature, name);
        note(member ? `${owner}.${name}` : owner, member ?? feature);
      }
    },
    CallExpression({ callee }) {
      const name = nameOf(callee);
      if (callee.type !== 'MemberExpression') {
        return noteGlobal(name);
      }
      const { object } = callee;
      const maker = object.type === 'CallExpression' && !object.arguments.length && object.callee;
      const namesakes = METHODS.get(name) ?? [];
      if (maker && /^(keys|values|entries)$/.test(nameOf(maker))) {
        note(`Iterator.${name}`, child(builtins?.Iterator, name));
      } else if (!GLOBALS.has(nameOf(object)) || /^[a-z]/.test(nameOf(object))) {
        const allNew = namesakes.every(([, method]) => isLacking(method, oldest));
        note(`.${name}()`, namesakes.find(([owner]) => allNew && EVERYDAY.test(owner))?.[1]);
      }
    },
    Property({ key, value, computed }) {
      const name = computed ? '' : nameOf(key);
      // A style object's key, or an element's attribute.
      const property = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
      if (!NOT_STYLES.test(name) && value.type.endsWith('Literal')) {
        uses.push(...inDeclaration(property, textOf(value), false));
        note(name, child(html.global_attributes, name));
      }
    },
    Literal(node) {
      const { pattern, flags } = 'regex' in node ? node.regex : { pattern: '', flags: '' };
      uses.push(
        ...inText(textOf(node)),
        ...matching(pattern, PATTERNS, javascript.regular_expressions),
      );
      uses.push(...matching(flags, { hasIndices: /d/, unicodeSets: /v/ }, builtins?.RegExp));
    },
    TemplateLiteral: (node) => void uses.push(...inText(textOf(node))),
    PrivateIdentifier: () => note('#private', classes?.private_class_fields),
    StaticBlock: () => note('static {}', classes?.static?.initialization_blocks),
  }).visit(parseSync('module.js', code).program);
  return lacking(uses, oldest).filter((name) => !declared.has(name));
}

/** The globals, and members of globals, that a test removes to play an older browser. */
export function namesLacking(oldest: Oldest): string[][] {
  return OWNERS.flatMap(([owner, feature]) =>
    isLacking(feature, oldest)
      ? [[owner]]
      : children(feature)
          .filter(([, member]) => isLacking(member, oldest))
          .map(([name]) => [owner, name]),
  );
}
