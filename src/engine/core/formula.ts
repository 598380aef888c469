// Reads a formula, and works it out as one exact fraction, so that it is rounded only once.

type Operator = '+' | '-' | '*' | '/';

/** A field's name, a decimal constant, or an operation. */
type Term = string | readonly [Term, Operator, Term];

const SPELLINGS: Readonly<Record<string, Operator>> = { '×': '*', '÷': '/', '−': '-' };
const OPERAND = /^([a-z][A-Za-z\d]*|\d+(\.\d+)?)$/;

/** Throws a `SyntaxError` that says where the formula goes wrong. */
export function parseFormula(written: string): Term {
  const tokens = (written.match(/[\w.]+|\S/g) ?? []).map((token) => SPELLINGS[token] ?? token);

  function refuse(wanted: string): never {
    throw new SyntaxError(`${wanted} is expected at ${tokens[0] ? `"${tokens[0]}"` : 'its end'}`);
  }

  function take<Token extends string>(...wanted: Token[]): Token | undefined {
    return wanted.some((token) => token === tokens[0]) ? (tokens.shift() as Token) : undefined;
  }

  function chain(operators: Operator[], operand: () => Term): Term {
    let term = operand();
    for (let operator = take(...operators); operator; operator = take(...operators)) {
      term = [term, operator, operand()];
    }
    return term;
  }

  function factor(): Term {
    if (take('-')) {
      return ['0', '-', factor()];
    }
    if (take('(')) {
      const inner = expression();
      return take(')') ? inner : refuse('")"');
    }
    return (OPERAND.test(tokens[0] ?? '') && tokens.shift()) || refuse('a field or a number');
  }

  function expression(): Term {
    return chain(['+', '-'], () => chain(['*', '/'], factor));
  }

  const whole = expression();
  return tokens.length > 0 ? refuse('one of + - * /') : whole;
}

function isConstant(operand: string): boolean {
  return /^\d/.test(operand);
}

/** The names of the fields that a formula uses. */
export function operandsOf(term: Term): string[] {
  if (typeof term !== 'string') {
    return [...operandsOf(term[0]), ...operandsOf(term[2])];
  }
  return isConstant(term) ? [] : [term];
}

export type Fraction<Value> = readonly [numerator: Value, denominator: Value];

/** The server calculates in SQL and a form in whole numbers. Whatever uses an empty value is empty. */
export interface Arithmetic<Value> {
  readonly field: (name: string) => Fraction<Value>;
  readonly constant: (digits: string) => Fraction<Value>;
  readonly apply: (one: Value, operator: Exclude<Operator, '/'>, other: Value) => Value;
  readonly emptyIfZero: (value: Value) => Value;
}

export function asFraction<Value>(term: Term, arithmetic: Arithmetic<Value>): Fraction<Value> {
  if (typeof term === 'string') {
    return isConstant(term) ? arithmetic.constant(term) : arithmetic.field(term);
  }
  const { apply, emptyIfZero } = arithmetic;
  const [[a, b], operator, [c, d]] = [
    asFraction(term[0], arithmetic),
    term[1],
    asFraction(term[2], arithmetic),
  ];
  switch (operator) {
    case '*':
      return [apply(a, '*', c), apply(b, '*', d)];
    case '/':
      return [apply(a, '*', d), apply(b, '*', emptyIfZero(c))];
    default:
      return [apply(apply(a, '*', d), operator, apply(c, '*', b)), apply(b, '*', d)];
  }
}
