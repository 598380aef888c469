import { inLanguage, joinWithSemicolons, type Label, type Language } from '@/config';
import { labelAt } from '../core/childTable';
import type { Fields } from '../core/fields';
import { UNKNOWN_FIELD, type Problems } from '../core/problems';
import { validate } from '../core/record';
import type { Values } from '../core/resource';
import { Code, type Answer, type RefusalData } from '../core/wire';

export { Code };

interface Details {
  readonly problems?: Problems;
  readonly stale?: RefusalData['stale'];
  readonly question?: RefusalData['question'];
  readonly earlier?: unknown;
  readonly lapsed?: boolean;
}

/** A call that the server declines, and why. Throwing one rolls the transaction back. */
export class Refusal extends Error {
  constructor(
    readonly code: Code,
    readonly reason: Label,
    readonly details: Details = {},
  ) {
    super(reason[1]);
  }

  answerIn(language: Language): Answer<RefusalData | null> {
    const { problems, stale, question, earlier, lapsed } = this.details;
    const errors = Object.entries(problems ?? {}).map(([name, problem]): [string, string] => [
      name,
      inLanguage(problem, language),
    ]);
    return {
      code: this.code,
      message: inLanguage(this.reason, language),
      data:
        problems || stale || earlier || lapsed
          ? { errors: Object.fromEntries(errors), stale, question, earlier, lapsed }
          : null,
    };
  }
}

export function noPermission(): Refusal {
  return new Refusal(Code.forbidden, ['无访问权限', 'You do not have permission']);
}

const PROBLEMS_IN_MESSAGE = 3;

/** The message names the first few problems; `data.errors` has them all. */
export function fieldRefusal(
  problems: Problems,
  fields: Fields = {},
  code: Code = Code.invalid,
): Refusal {
  const named = Object.entries(problems)
    .slice(0, PROBLEMS_IN_MESSAGE)
    .map(([name, [zh, en]]): Label => {
      const label = labelAt(fields, name) ?? [name, name];
      return [`${label[0]}：${zh}`, `${label[1]}: ${en}`];
    });
  return new Refusal(code, joinWithSemicolons(named), { problems });
}

/** Throws if there are any. */
export function refuseProblems(problems: Problems, fields?: Fields, code?: Code): void {
  if (Object.keys(problems).length > 0) {
    throw fieldRefusal(problems, fields, code);
  }
}

/** Throws if the field has a problem. */
export function refuseField(fields: Fields, name: string, problem?: Label, code?: Code): void {
  refuseProblems(problem ? { [name]: problem } : {}, fields, code);
}

/** Refuses keys that nothing reads, so that a misspelt one is not silently ignored. */
export function refuseUnknown(
  given: object,
  known: readonly string[],
  problem: Label = UNKNOWN_FIELD,
): void {
  // The keys are echoed back, so both their number and their length are capped.
  const unknown = Object.keys(given)
    .filter((key) => !known.includes(key))
    .slice(0, 20);
  refuseProblems(Object.fromEntries(unknown.map((key) => [key.slice(0, 60), problem])));
}

/** The values of a body that holds just these fields. Anything else is refused. */
export function accepted(fields: Fields, body: Values): Values {
  refuseUnknown(body, Object.keys(fields));
  const { values, problems } = validate(fields, body);
  refuseProblems(problems, fields);
  return values;
}
