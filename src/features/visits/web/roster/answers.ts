// The user's answers to a roster's questions, kept while the file is previewed again.
import { groupedBy, pinyinOrder } from '@/config';
import type { SheetPlace } from '@/engine/core/wire';
import type {
  Candidate,
  Question,
  RosterChild,
  RosterForm,
  RosterProblem,
  Settlement,
} from '../../calls';

export type Asking = RosterProblem<string> & { question: Question; child: RosterChild };

/** A row's questions in the order asked: one answer may lead to another question. */
export interface Doubt extends SheetPlace {
  readonly asked: readonly Asking[];
  readonly match?: Settlement;
  /** The row is not imported as things stand. */
  readonly open: boolean;
}

/** An answered row has left the preview's problems, so its answer keeps its questions. */
export type Answers = ReadonlyMap<string, Doubt>;

export function placeKey({ sheet, row }: SheetPlace): string {
  return `${row} ${sheet}`;
}

export function isAsking(problem: RosterProblem<string>): problem is Asking {
  return problem.question !== undefined;
}

/**
 * Answered rows keep their place, so that nothing moves under the pointer. `previewed` are the
 * answers that the problems came from.
 */
export function doubtsIn(
  problems: readonly RosterProblem<string>[],
  previewed: RosterForm['matches'],
  answers: Answers,
): Doubt[] {
  const doubts = new Map(answers);
  const sent = new Map(previewed.map((one) => [placeKey(one), one.match]));
  for (const problem of problems.filter(isAsking)) {
    const { sheet, row, question } = problem;
    const key = placeKey(problem);
    const { asked = [], match } = answers.get(key) ?? {};
    if (match === sent.get(key)) {
      const earlier = asked.filter((one) => one.question.kind !== question.kind);
      doubts.set(key, { sheet, row, match, asked: [...earlier, problem], open: true });
    }
  }
  return [...doubts.values()].sort(
    (one, other) => pinyinOrder.compare(one.sheet, other.sheet) || one.row - other.row,
  );
}

export type Answer = readonly [doubt: Doubt, to: Asking, match: Settlement | undefined];

/** An answer drops the questions that followed from the last one. */
export function withAnswers(answers: Answers, given: readonly Answer[]): Answers {
  const next = new Map(answers);
  for (const [doubt, to, answer] of given) {
    const at = doubt.asked.indexOf(to);
    const asked = doubt.asked.slice(0, to.question.kind === 'transfer' ? at : at + 1);
    // Taking back "enrol again" leaves the "another child" that led to it.
    const match = answer ?? (at > 0 ? 'new' : undefined);
    if (asked.length === 0) {
      next.delete(placeKey(doubt));
    } else {
      next.set(placeKey(doubt), { ...doubt, asked, match, open: answer === undefined });
    }
  }
  return next;
}

/** Gives the last session's answers to those of a fresh preview's questions that are still asked. */
export function answersAgain(
  problems: readonly RosterProblem<string>[],
  matches: RosterForm['matches'],
): Answers {
  const given = new Map(matches.map((one) => [placeKey(one), one.match]));
  return new Map(
    doubtsIn(problems, [], new Map())
      .filter((doubt) => given.has(placeKey(doubt)))
      .map((doubt) => [
        placeKey(doubt),
        { ...doubt, match: given.get(placeKey(doubt)), open: false },
      ]),
  );
}

export function toMatches(answers: Answers): RosterForm['matches'] {
  return [...answers.values()].flatMap(({ sheet, row, match }) =>
    match === undefined ? [] : { sheet, row, match },
  );
}

export interface Alike {
  readonly doubt: Doubt;
  readonly asking: Asking;
  readonly candidate: Candidate;
}

/** The unanswered rows that have one candidate, whom no other row may be. */
export function answerableTogether(doubts: readonly Doubt[]): Alike[] {
  const pairs = doubts.flatMap((doubt) => {
    const [asking] = doubt.asked;
    const { question } = asking ?? {};
    return asking && question?.kind === 'perhaps'
      ? question.candidates.map((candidate) => ({ doubt, asking, candidate, question }))
      : [];
  });
  const byChild = groupedBy(pairs, ({ candidate }) => candidate.childId);
  return pairs.filter(
    ({ doubt, question, candidate }) =>
      doubt.match === undefined &&
      question.candidates.length === 1 &&
      !question.sharesNumber &&
      byChild.get(candidate.childId)?.length === 1,
  );
}
