// Finds the mistakes in counts, sums, formulas, states and a list's totals.
import { conditionFaults, suggestion } from './checkFields';
import { childTables, PARENT } from './childTable';
import { parentFields, parentsIn, withParents } from './conditions';
import { decimalsOf, isDerived, type DerivedField, type OverChildren, type Rules } from './derived';
import { isReferring, type Field, type MoneyField, type NumberField } from './fields';
import { operandsOf, parseFormula } from './formula';
import { parseField } from './parse';
import { scopeFields } from './permissions';
import { widerFieldNames } from './record';
import { fieldEntries, fieldNames, type Resource } from './resource';

function isAmount(field: Field | undefined): field is NumberField | MoneyField {
  return field?.kind === 'number' || field?.kind === 'money';
}

function* amountFaults(place: string, name: string, { fields }: Resource): Generator<string> {
  if (!isAmount(fields[name])) {
    const known = fieldNames(fields, isAmount);
    yield `${place} names "${name}", which is no number or money field. ${suggestion(name, known)}`;
  }
}

export function childrenOf(
  parent: Resource,
  { children }: OverChildren,
  all: readonly Resource[],
): Resource | undefined {
  const inline = childTables(parent).find(({ name }) => name === children);
  return inline?.rows ?? all.find(({ name, log }) => name === children && !log);
}

/** The references that could tie the children to their parent. A sound manifest leaves one. */
export function tiesTo(parent: Resource, child: Resource, { by }: OverChildren): string[] {
  const ties = fieldNames(child.fields, (one) => isReferring(one) && one.target === parent.name);
  const wanted = child.partOf ? PARENT : by;
  return ties.filter((name) => wanted === undefined || name === wanted);
}

function* childFaults(
  field: DerivedField,
  over: OverChildren,
  resource: Resource,
  all: readonly Resource[],
): Generator<string> {
  const child = childrenOf(resource, over, all);
  if (!child) {
    const names = [...childTables(resource), ...all].map(({ name }) => name);
    yield `It is over "${over.children}", which is neither a resource nor one of its tables. ${suggestion(over.children, names)}`;
    return;
  }
  const ties = tiesTo(resource, child, over);
  if (ties.length === 0) {
    yield `${child.name} has no reference ${over.by ? `"${over.by}" ` : ''}to ${resource.name}. Name a resource that has one.`;
  } else if (ties.length > 1) {
    yield `${child.name} refers to ${resource.name} by ${ties.join(' and ')}. Choose one with by.`;
  }
  yield* conditionFaults('where', over.where, child.fields);
  if (over.summed !== undefined) {
    yield* amountFaults('The sum', over.summed, child);
  }
  const summed = child.fields[over.summed ?? ''];
  if (isAmount(summed) && summed.kind !== field.kind) {
    yield `It sums a ${summed.kind} field. ${summed.kind === 'money' ? 'Add' : 'Drop'} money: true.`;
  } else if (isAmount(summed) && decimalsOf(summed) > decimalsOf(field)) {
    yield `It sums a field with more decimals. Add decimals: ${decimalsOf(summed)}.`;
  }
}

function* formulaFaults(written: string, resource: Resource): Generator<string> {
  try {
    for (const name of operandsOf(parseFormula(written))) {
      yield* amountFaults('The formula', name, resource);
    }
  } catch (error) {
    yield `In the formula "${written}", ${(error as SyntaxError).message}.`;
  }
}

function* ruleFaults(
  field: Field,
  { rules, inPlaceOf }: Rules,
  { fields, partOf }: Resource,
  all: readonly Resource[],
): Generator<string> {
  const tested = withParents(fields, parentsIn(rules.map(([, when]) => when)), { all });
  for (const [value, when] of rules) {
    yield* conditionFaults('A rule', when, tested);
    if (parseField(field, value).problem) {
      yield `A rule gives ${value}, which is not one of its choices.`;
    }
    if (Object.keys(when ?? {}).some((name) => isDerived(tested[name]))) {
      yield 'A rule can test only stored fields.';
    }
  }
  if (rules.at(-1)?.length !== 1) {
    yield 'End its rules with a value that has no condition.';
  }
  if (inPlaceOf !== undefined && !fields[inPlaceOf]) {
    yield `inPlaceOf names "${inPlaceOf}", which is not a field. ${suggestion(inPlaceOf, Object.keys(fields))}`;
  }
  if (partOf) {
    yield 'A column of a table cannot be a state.';
  }
}

function ownFaults(
  field: DerivedField,
  resource: Resource,
  all: readonly Resource[],
): Generator<string> {
  const { derived } = field;
  if ('rules' in derived) {
    return ruleFaults(field, derived, resource, all);
  }
  return 'formula' in derived
    ? formulaFaults(derived.formula, resource)
    : childFaults(field, derived, resource, all);
}

type Place = readonly [resource: Resource, name: string];

function inputsOf([resource, name]: Place, all: readonly Resource[]): Place[] {
  const field = resource.fields[name];
  const derived = isDerived(field) && field.derived;
  if (!derived || 'rules' in derived) {
    return [];
  }
  if ('formula' in derived) {
    const isSound = formulaFaults(derived.formula, resource).next().done;
    return isSound ? operandsOf(parseFormula(derived.formula)).map((one) => [resource, one]) : [];
  }
  const child = childrenOf(resource, derived, all);
  const used = [derived.summed ?? [], Object.keys(derived.where ?? {})].flat();
  return child ? used.map((one) => [child, one]) : [];
}

/** The ways that lead from the first of `path`, through the rest, back to it. */
function* circles(place: Place, all: readonly Resource[], path: string[] = []): Generator<string> {
  const step = `${place[0].name}.${place[1]}`;
  if (step === path[0]) {
    yield `It depends on itself: ${[...path, step].join(' → ')}. Break the circle.`;
  } else if (!path.includes(step)) {
    for (const input of inputsOf(place, all)) {
      yield* circles(input, all, [...path, step]);
    }
  }
}

/** The places that need a stored value, since a derived one changes unasked and by who reads it. */
function storedUses(resource: Resource, all: readonly Resource[]): [string, unknown[]][] {
  const { fields, unique, access, actions } = resource;
  const isTarget = (field: Field | undefined): boolean =>
    field?.kind === 'reference' && field.target === resource.name;
  const testedByChildren = all.flatMap((other) =>
    parentFields(other).filter(({ reference }) => isTarget(other.fields[reference])),
  );
  const narrowing = all
    .flatMap((other) => Object.values(other.fields).filter(isReferring))
    .filter(({ target }) => target === resource.name)
    .flatMap(({ where, within }) => Object.keys({ ...where, ...within }));
  // What a write changes is not known until it is made. Other resources' rows stay as they are.
  const followsWrite = (field: Field | undefined): boolean =>
    isDerived(field) && (!('children' in field.derived) || field.derived.children in fields);
  const bounds = Object.values(fields).flatMap((one) => ('atLeast' in one && one.atLeast) || []);
  return [
    ['atLeast', bounds.filter((name) => followsWrite(fields[name]))],
    ['unique', unique.flat()],
    ['access.scope', Object.values(scopeFields(access.scope))],
    ['a condition on a parent', testedByChildren.map(({ theirs }) => theirs)],
    ["a field's when", Object.values(fields).flatMap(({ when }) => Object.keys(when ?? {}))],
    ["a reference's where or within", [...narrowing, ...widerFieldNames(fields)]],
    [
      "an action's set or fields",
      Object.values(actions).flatMap((one) => Object.keys({ ...one.set, ...one.fields })),
    ],
  ];
}

function* totalsFaults(resource: Resource): Generator<string> {
  const { totals = [], totalsWithin } = resource.list;
  for (const name of totals) {
    yield* amountFaults('list.totals', name, resource);
  }
  const kind = resource.fields[totalsWithin ?? '']?.kind;
  if (totalsWithin !== undefined && kind !== 'choice' && kind !== 'reference') {
    yield `list.totalsWithin names "${totalsWithin}". Name a choice or a reference.`;
  }
}

export function derivedFaults(resource: Resource, all: readonly Resource[]): string[] {
  const ofFields = fieldEntries(resource.fields, isDerived).flatMap(([name, field]) =>
    [
      ...ownFaults(field, resource, all),
      ...new Set(circles([resource, name], all)),
      ...storedUses(resource, all)
        .filter(([, names]) => names.includes(name))
        .map(([place]) => `It is not stored, so ${place} cannot name it.`),
    ].map((fault) => `field "${name}": ${fault}`),
  );
  const ofTables = childTables(resource).flatMap(({ name, rows }) =>
    derivedFaults(rows, all).map((fault) => `table "${name}": ${fault}`),
  );
  return [...ofFields, ...ofTables, ...totalsFaults(resource)];
}
