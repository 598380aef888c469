// A row's states, and the moves between them. A move is an action, so it is served like any other.
import type { Action } from './actions';
import type { Scalar } from './conditions';

interface Move extends Action {
  readonly from: readonly Scalar[];
  readonly to: Scalar;
  /** A row may well never take it, so it is not shown among the steps ahead. */
  readonly optional?: boolean;
}

export interface Workflow<Name extends string = string> {
  /** A choice: its values are the states, and its default is the first. */
  readonly field: Name;
  readonly moves: Readonly<Record<string, Move>>;
}

export function movesAsActions({ field, moves }: Workflow): Record<string, Action> {
  const actions = Object.entries(moves).map(
    ([name, { from, to, optional: _optional, ...action }]): [string, Action] => [
      name,
      { ...action, when: { [field]: from, ...action.when }, set: { ...action.set, [field]: to } },
    ],
  );
  return Object.fromEntries(actions);
}

/** The usual way on from a state: at each, the first move that leads somewhere new. */
export function movesAhead(workflow: Workflow, state: unknown, passed = [state]): Move[] {
  const next = Object.values(workflow.moves).find(
    ({ from, to, optional }) =>
      !optional && from.some((each) => each === state) && !passed.includes(to),
  );
  return next ? [next, ...movesAhead(workflow, next.to, [...passed, next.to])] : [];
}
