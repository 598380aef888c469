// Works out whose each case is when a merge is undone, and what it must give back to the other child.
import { pick } from '@/config';
import { birthDateInId, genderInId } from '@/dental/child';
import {
  compare,
  IDENTIFYING,
  numbersAgree,
  type Identity,
  type Sighting,
} from '@/dental/matching';

/** A case since the merge. */
export interface Life {
  readonly id: number;
  readonly firstCaseId: number | null;
  /** Whose it was. A case that was added after the merge has none. */
  readonly childId: number | undefined;
  /** What it has said of the child, from the merge on. `since` orders the edits of all cases. */
  readonly states: readonly [State, ...State[]];
}

interface State extends Sighting {
  /** 0 for the first. */
  readonly since: number;
}

export interface Known extends Sighting {
  readonly childId: number;
}

function likeness(one: Sighting, other: Sighting): number {
  const agreeing = IDENTIFYING.filter((name) => one[name] !== null && one[name] === other[name]);
  return numbersAgree(one, other) === false ? 0 : compare(one, other).weight + agreeing.length;
}

/** The child whose records are most like this one. A tie goes to `favouredId`. */
export function likeliestChild(row: Sighting, known: readonly Known[], favouredId: number): number {
  const scores = known.map((each) => ({
    childId: each.childId,
    score: likeness(row, each) + (each.childId === favouredId ? 0.5 : 0),
  }));
  return scores.sort((one, other) => other.score - one.score)[0]?.childId ?? favouredId;
}

/**
 * Gives a function that tells whether a value came from the other child. A correction passes to all
 * of a child's cases, so a value belongs to the child who had it first.
 */
export function ownership(
  lives: readonly Life[],
  childOf: (life: Life) => number,
): (life: Life, state: Identity, name: keyof Identity) => boolean {
  const holdings = lives.flatMap((life) =>
    life.states.flatMap((state, at) =>
      IDENTIFYING.flatMap((name) => {
        const before = life.states[at - 1];
        const isNew = before ? before[name] !== state[name] : state[name] !== null;
        // A later revisit only copied its first visit, and any later case may have copied an edit.
        const isCopy = !before && !life.childId;
        return isNew && !(isCopy && life.firstCaseId)
          ? { key: [name, state[name]].join(), since: isCopy ? Infinity : state.since, life }
          : [];
      }),
    ),
  );
  return (life, state, name) => {
    const holders = holdings.filter(({ key }) => key === [name, state[name]].join());
    const earliest = Math.min(...holders.map(({ since }) => since));
    const wasOwn = state[name] === life.states[0][name] && (life.childId ?? !life.firstCaseId);
    const first = holders.filter(({ since }) => since === earliest);
    return (
      !wasOwn && first.length > 0 && first.every((each) => childOf(each.life) !== childOf(life))
    );
  };
}

/** The latest values that are the case's own. `fallback` is for those that it never had. */
export function ownIdentity(
  life: Life,
  isTaken: ReturnType<typeof ownership>,
  fallback: Identity,
): Identity {
  const latest = (name: keyof Identity): Identity =>
    life.states.findLast((state) => !isTaken(life, state, name)) ?? fallback;
  const { idCard } = latest('idCard');
  return {
    ...pick(latest('name'), 'name'),
    ...pick(latest('guardianPhone'), 'guardianPhone'),
    ...pick(latest('documentNumber'), 'documentType', 'documentNumber'),
    idCard,
    gender: idCard ? genderInId(idCard) : latest('gender').gender,
    birthDate: idCard ? birthDateInId(idCard) : latest('birthDate').birthDate,
  };
}
