import { kindLabel, WARNING_KINDS, WARNINGS } from '../../../dental/warnings';
import { parseField } from '../../../engine/core/parse';
import { addMany, readAll, type Behaviour, type Context } from '../../../engine/server/gateway';
import { refuseProblems } from '../../../engine/server/refusal';
import { thresholdFieldOf, warningRule } from '../../../resources/warningRule';

/** Gives each kind that has no rule yet its default one. */
export async function addMissingRules(context: Context): Promise<void> {
  const present = new Set((await readAll(context, warningRule)).map(({ kind }) => kind));
  const missing = WARNING_KINDS.filter((kind) => !present.has(kind));
  await addMany(
    context,
    warningRule,
    missing.map((kind) => ({ kind, name: kindLabel(kind)[0], ...WARNINGS[kind].defaults })),
  );
}

export const warningRuleBehaviour: Behaviour<typeof warningRule> = {
  async complete(_context, changes) {
    return changes.map(({ values }) => {
      const { problem } = parseField(thresholdFieldOf(values.kind), values.threshold);
      refuseProblems(problem ? { threshold: problem } : {}, warningRule.fields);
      return values;
    });
  },
};
