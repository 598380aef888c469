// Decides what enrolling each child in a model means, without changing anything.
import { groupedBy, pick, plainText } from '@/config';
import { Status } from '@/dental/case';
import { NUMBER_WEIGHT, type Sighting } from '@/dental/matching';
import { isCase, matchList, type Match } from '@/dental/matchList';
import { loadNamer, type Context } from '@/engine/server/gateway';
import { Code, fieldRefusal, Refusal } from '@/engine/server/refusal';
import { caseResource, childFields } from '@/resources/case';
import type { ChildDetails, Model, Settlement } from '../calls';
import { areErased } from './identity/erased';
import { addStates, knownRecords, toSighting, type KnownRecord } from './identity/known';
import { loadAsker, REFUSED, type Refused } from './identity/questions';

/** A detail that is left out is unknown. */
export type Child = Partial<ChildDetails> & Pick<ChildDetails, 'name'>;

export type CaseInRound = KnownRecord & Required<Pick<KnownRecord, 'case'>>;

export type Placement =
  /** `childId` is null for a child who is new. */
  | { readonly outcome: 'added'; readonly childId: number | null }
  /** `moved`: from another of the hospital's models, where the child is not yet examined. */
  | { readonly outcome: 'present' | 'moved'; readonly found: CaseInRound }
  /** `found` is the case that a transfer would bring. It may be outside the user's scope. */
  | ({
      readonly outcome: 'refused';
      readonly found?: CaseInRound;
      readonly clashId?: number;
    } & Refused);

export interface PlacingOptions {
  /** The user's answers, in the children's order. */
  readonly settlements?: readonly (Settlement | undefined)[];
  /** Cases to leave out of the search, since they are being rewritten. */
  readonly ignoring?: readonly number[];
  /** At a booking's arrival: by name and phone it is surely its own child, whatever their cases say. */
  readonly withoutBookings?: boolean;
}

/** The refusal of a call about one child. Its `data.question` says what the user can decide. */
export function refusalOf({ idCard }: Child, { reason, question }: Refused): Refusal {
  const problems = { [idCard ? 'idCard' : 'name']: reason };
  const worded = fieldRefusal(problems, childFields).reason;
  return new Refusal(Code.conflict, worded, { problems, question });
}

interface Round {
  readonly model: Model;
  readonly byChild: ReadonlyMap<number, CaseInRound[]>;
  readonly byIdCard: ReadonlyMap<string | null, CaseInRound[]>;
}

function refused(why: Refused, found?: CaseInRound, clash = found): Placement {
  return { outcome: 'refused', ...why, found, clashId: clash?.case.id };
}

function place(
  round: Round,
  row: Sighting,
  childId: number | null,
  match: Match<KnownRecord>,
): Placement {
  const { model, byChild, byIdCard } = round;
  const [found] = byChild.get(childId ?? 0) ?? [];
  const [holder] = (row.idCard && byIdCard.get(row.idCard)) || [];
  if (holder && holder !== found) {
    return refused(
      plainText(holder.name) === plainText(row.name) ? REFUSED.onTwoRosters : REFUSED.numberTaken,
      undefined,
      holder,
    );
  }
  if (!found) {
    // A child whose duplicate is in the round would count twice.
    const duplicate = match.lookalikes.find(
      ({ record, weight }) =>
        weight === NUMBER_WEIGHT &&
        plainText(record.name) === plainText(row.name) &&
        byChild.has(record.childId),
    );
    return duplicate
      ? place(round, row, duplicate.record.childId, match)
      : { outcome: 'added', childId };
  }
  if (found.modelId === model.id) {
    return { outcome: 'present', found };
  }
  if (found.case.status !== Status.notExamined) {
    return refused(REFUSED.examinedElsewhere, found);
  }
  return found.hospitalId === model.hospitalId
    ? { outcome: 'moved', found }
    : refused(REFUSED.atOtherHospital, found);
}

/** The child's id, null for a new child, or undefined while the user has yet to say. */
function settled(
  { verdict, lookalikes }: Match<KnownRecord>,
  settlement: Settlement | undefined,
): number | null | undefined {
  if (verdict !== 'perhaps') {
    return lookalikes[0]?.record.childId ?? null;
  }
  // If it is none of the cases, it is still the child of a booking or a deleted case that fits.
  const fitting = lookalikes.find((one) => one.verdict === 'same' && !isCase(one.record));
  return typeof settlement === 'string'
    ? (fitting?.record.childId ?? null)
    : lookalikes.find(({ record }) => record.childId === settlement)?.record.childId;
}

/**
 * The children of this round whom a row may be, although it is surely one who has no case in it. Two
 * who have both had a case in some round are known to be two.
 */
function rivalsInRound(
  { byChild }: Round,
  cases: ReadonlyMap<number, KnownRecord[]>,
  { verdict, lookalikes: [best, ...others] }: Match<KnownRecord>,
): Match<KnownRecord>['lookalikes'] {
  if (verdict !== 'same' || !best || byChild.has(best.record.childId)) {
    return [];
  }
  const roundsOf = (childId: number): string[] =>
    (cases.get(childId) ?? []).map(
      (one) => `${one.year} ${one.case?.modelTypeId} ${one.case?.yearType}`,
    );
  const rounds = roundsOf(best.record.childId);
  return others.filter(
    ({ record: { childId }, weight }) =>
      weight < NUMBER_WEIGHT &&
      byChild.has(childId) &&
      !roundsOf(childId).some((one) => rounds.includes(one)),
  );
}

/** One placement for each child of one list, in order. `surely` is the child of a case that is the same. */
export async function placeChildren(
  context: Context,
  model: Model,
  children: readonly Child[],
  { settlements = [], ignoring = [], withoutBookings }: PlacingOptions = {},
): Promise<(Placement & { readonly surely?: number })[]> {
  const where = { ...pick(model, 'hospitalId', 'schoolId', 'year'), modelId: model.id };
  const rows = children.map((child) => toSighting(Object.assign({}, child, where)));
  const known = (await knownRecords(context, model.edition, rows)).filter(
    (record) => !ignoring.includes(record.case?.id ?? 0) && !(withoutBookings && !record.modelId),
  );
  const inRound = known.filter(
    (record): record is CaseInRound =>
      record.year === model.year &&
      record.case?.modelTypeId === model.modelTypeId &&
      record.case.yearType === model.yearType,
  );
  const round = {
    model,
    byChild: groupedBy(inRound, ({ childId }) => childId),
    byIdCard: groupedBy(inRound, ({ idCard }) => idCard),
  };
  const cases = groupedBy(known.filter(isCase), ({ childId }) => childId);
  const lists = matchList(rows, known);
  const alike = lists.flatMap(({ lookalikes }) => lookalikes.map(({ record }) => record.childId));
  await addStates(
    context,
    alike.flatMap((childId) => round.byChild.get(childId) ?? []),
  );
  const matches = lists.map((match, at): Match<KnownRecord> => {
    const lookalikes = rivalsInRound(round, cases, match);
    const isNoneOfThem = typeof settlements[at] === 'string';
    return lookalikes.length > 0 && !isNoneOfThem ? { verdict: 'perhaps', lookalikes } : match;
  });
  const erased = await areErased(context.db, model.edition, rows);
  const knownHere = new Set(
    known.flatMap((one) => (one.case && one.hospitalId === model.hospitalId ? one.childId : [])),
  );
  const ask = await loadAsker(
    context,
    matches.flatMap(({ verdict, lookalikes }) => (verdict === 'perhaps' ? lookalikes : [])),
  );
  const taken = new Set<number>();
  const placements = matches.map((match, at): Placement => {
    const childId = settled(match, settlements[at]);
    if (match.verdict === 'repeated' || taken.has(childId ?? 0)) {
      return refused(REFUSED.repeated);
    }
    if (childId === undefined) {
      return refused(
        ask(match.lookalikes.filter((one) => one.verdict !== 'same' || isCase(one.record))),
      );
    }
    // An erasure leaves what other hospitals have, so the child may well be known.
    if (erased[at] && settlements[at] !== 'again' && !knownHere.has(childId ?? 0)) {
      return refused(REFUSED.erased);
    }
    if (childId !== null) {
      taken.add(childId);
    }
    return place(round, rows[at] as Sighting, childId, match);
  });
  const clashIds = placements.flatMap((one) => (one.outcome === 'refused' && one.clashId) || []);
  const naming = await loadNamer(context, caseResource, clashIds);
  return placements.map((placement, at) => {
    const { verdict, record } = lists[at]?.lookalikes[0] ?? {};
    return Object.assign(
      placement,
      placement.outcome === 'refused' && { reason: naming(placement.reason, placement.clashId) },
      verdict === 'same' && record?.case && { surely: record.childId },
    );
  });
}
