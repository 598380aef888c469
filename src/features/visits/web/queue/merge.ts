// Puts a child's waiting saves on top of a case that someone else has changed since they began.
import { isDeclined, SITTING_FIELDS } from '@/dental/case';
import { hasFindings } from '@/dental/exam';
import {
  changedSide,
  eachSide,
  earlierSide,
  isSameChart,
  mergeCharts,
  teethAmong,
  type Side,
  type Sides,
} from '@/dental/mergeCharts';
import { treatmentDays, withSittings } from '@/dental/sittings';
import { newlyTreated, sittingsIn, toothEntries } from '@/dental/teeth';
import { only, sameValue } from '@/engine/core/record';
import type { Values } from '@/engine/core/resource';
import { masked } from '@/engine/core/sensitive';
import { caseResource, childFields, examFields, type CaseValues } from '@/resources/case';
import type { Case } from '../../calls';
import { confirming, editBetween } from '../exam/saving';
import { lists, netChange } from './netChange';
import type { Edit, Save } from './saves';

/** One thing that the two have recorded differently, as the values that each gives it. */
export interface Clash extends Readonly<Record<Side, Values>> {
  /** A field's name, `exam`, `teeth.16`, `teeth.55.15` or `answers.3`. */
  readonly key: string;
}

/** By the key of a clash. */
export type Choices = Readonly<Partial<Record<string, Side>>>;

type Cases = Sides<Case>;
/** Notes a clash, and gives the side that stands. */
type Choose = (key: string, values: Sides<Values>) => Side;

const EXAMINER = ['examDate', 'examinerId'];
const CONSENT = ['consent', 'consentDate'];
const FLUORIDE = ['fluorideApplied', 'fluorideMethod', ...SITTING_FIELDS];
const NO_EXAM = {
  examDate: null,
  examinerId: null,
  teeth: {},
  fluorideApplied: false,
  fluorideReason: null,
  answers: {},
  pathogenIds: [],
  photos: [],
} satisfies Partial<CaseValues>;

function part(cases: Cases, names: readonly string[]): Sides<Values> {
  return eachSide(cases, (one) => only(one, (name) => names.includes(name)));
}

/** Fields that go together. `natural` is the side that stands if both have changed them. */
function together(cases: Cases, names: readonly string[], choose: Choose, natural?: Side): Values {
  const values = part(cases, names);
  return values[changedSide(values) ?? natural ?? choose(names[0] ?? '', values)];
}

function examiner(cases: Cases, choose: Choose): Values {
  const earlier = earlierSide(eachSide(cases, ({ examDate }) => examDate));
  return together(cases, EXAMINER, choose, cases.base.examDate ? undefined : earlier);
}

/** Whether the saves treated the child with consent, and a guardian's no has arrived since. */
function isOvertaken({ base, mine, theirs }: Cases): boolean {
  const treats =
    newlyTreated(mine.teeth, theirs.teeth).length > 0 ||
    (mine.fluorideApplied && !theirs.fluorideApplied);
  const knewOfIt = isDeclined(base) && !isDeclined(mine);
  const isInTime = treatmentDays(mine).every((day) => day <= (theirs.consentDate ?? ''));
  return treats && isDeclined(theirs) && !knewOfIt && isInTime;
}

function consent(cases: Cases, choose: Choose): Values {
  const { mine, theirs } = cases;
  if (isOvertaken(cases)) {
    return { consent: 'withdrawn', consentDate: theirs.consentDate };
  }
  const earlier = earlierSide(eachSide(cases, ({ consentDate }) => consentDate));
  const changed = changedSide(eachSide(cases, (one) => one.consent));
  const declined = isDeclined(mine) && isDeclined(theirs) ? 'theirs' : undefined;
  const natural = mine.consent === theirs.consent ? earlier : (changed ?? declined);
  return together(cases, CONSENT, choose, natural);
}

/** The case's own sitting is the fluoride's. For sealant it follows from the teeth. */
function fluoride(cases: Cases, choose: Choose): Values {
  const { base, mine, theirs } = cases;
  if (!base.fluorideApplied && !mine.fluorideApplied) {
    return part(cases, FLUORIDE).theirs;
  }
  const earlier = earlierSide(eachSide(cases, ({ treatmentDate }) => treatmentDate));
  const isFirst = !base.fluorideApplied && theirs.fluorideApplied;
  return together(cases, FLUORIDE, choose, isFirst ? earlier : undefined);
}

function teeth(cases: Cases, choose: Choose): Values {
  const charts = eachSide(cases, (one) => one.teeth ?? {});
  return {
    teeth: mergeCharts(charts, (numbers) =>
      choose(
        ['teeth', ...numbers].join('.'),
        eachSide(charts, (chart) => ({ teeth: teethAmong(chart, numbers) })),
      ),
    ),
  };
}

function answers(cases: Cases, choose: Choose): Values {
  const entries = Object.keys({ ...cases.mine.answers, ...cases.theirs.answers }).map((id) => {
    const given = eachSide(cases, (one) => one.answers?.[id]);
    const shown = eachSide(given, (answer) => ({ answers: { [id]: answer } }));
    const unordered = eachSide(given, (answer) => [answer].flat().map(String).sort());
    return [id, given[changedSide(unordered) ?? choose(`answers.${id}`, shown)]] as const;
  });
  return { answers: Object.fromEntries(entries.filter(([, answer]) => answer !== undefined)) };
}

/** Two notes stand one after the other, if there is room. */
function note(cases: Cases, choose: Choose): Values {
  const notes = eachSide(cases, (one) => one.note ?? '');
  const { base, mine, theirs } = notes;
  const added = mine.startsWith(base) ? mine.slice(base.length).trim() : mine;
  const both = mine.includes(theirs)
    ? mine
    : theirs.includes(added)
      ? theirs
      : `${theirs} ${added}`;
  return changedSide(notes) || both.length > (examFields.note.max ?? Infinity)
    ? together(cases, ['note'], choose)
    : { note: both };
}

/** If one has taken the exam back and the other has worked on it, it stays or goes as a whole. */
function wholeExam(cases: Cases, choose: Choose): Values | undefined {
  const { base, mine, theirs } = cases;
  const exam = part(cases, Object.keys(NO_EXAM));
  const hasChanged = (side: Side): boolean =>
    !isSameChart(base.teeth ?? {}, cases[side].teeth ?? {}) ||
    !sameValue({ ...exam.base, teeth: null }, { ...exam[side], teeth: null });
  if (base.examDate && !mine.examDate && theirs.examDate) {
    const sides = { ...exam, mine: NO_EXAM };
    return hasChanged('theirs') || hasFindings(mine) ? sides[choose('exam', sides)] : undefined;
  }
  if (theirs.examDate || toothEntries(base.teeth).length === 0 || !hasFindings(mine)) {
    return undefined;
  }
  // The saves hold only what they changed, so their first sitting stands in for the exam's own day.
  const [first] = sittingsIn(mine.teeth);
  const examDate = mine.examDate ?? first?.treatedOn ?? null;
  const examinerId = mine.examinerId ?? first?.operatorId ?? null;
  const sides = { ...exam, mine: { ...exam.mine, examDate, examinerId } };
  return sides[hasChanged('mine') ? choose('exam', sides) : 'theirs'];
}

/** A save holds the number that it replaced only masked. */
function single(cases: Cases, name: string, choose: Choose): unknown {
  const isUntouched = sameValue(masked(caseResource, cases.theirs)[name], cases.base[name]);
  return isUntouched ? cases.mine[name] : together(cases, [name], choose)[name];
}

interface Merged {
  /** The case with the work of both, stamps and all. */
  readonly values: Case;
  /** Takes `row` there. It has no changes if `row` holds all of the saves' work already. */
  readonly edit: Edit;
  readonly clashes: readonly Clash[];
}

/** A child's saves as one edit of `row`. Where a clash has no choice yet, the saves' value stands in. */
export function merged(saves: readonly Edit[], row: Case, choices: Choices = {}): Merged {
  const cases = netChange(saves, row);
  const clashes: Clash[] = [];
  const choose: Choose = (key, { mine, theirs }) => {
    clashes.push({ key, mine, theirs });
    return choices[key] ?? 'mine';
  };
  const whole = wholeExam(cases, choose);
  const rules = whole
    ? [lists, consent, note]
    : [lists, teeth, answers, examiner, fluoride, consent, note];
  const ruled = rules.reduce<Values>((all, rule) => ({ ...all, ...rule(cases, choose) }), {});
  const given = {
    ...ruled,
    ...(whole?.fluorideApplied === true && fluoride(cases, choose)),
    ...whole,
  };
  const others = Object.keys({ ...childFields, ...examFields })
    .filter((name) => !(name in given) && !FLUORIDE.includes(name) && name !== 'confirmed')
    .map((name) => [name, single(cases, name, choose)] as const);
  const joined: Case = { ...row, ...given, ...Object.fromEntries(others) };
  const values = {
    ...joined,
    ...(joined.examDate && { absence: null }),
    ...(joined.fluorideApplied && { fluorideReason: null }),
  };
  const confirmed = saves.flatMap(({ changes }) => changes.confirmed ?? []);
  if (isOvertaken(cases)) {
    confirmed.push('beforeWithdrawal');
  }
  const edit = editBetween(row, values);
  const { sittings, ...changes } = edit.changes;
  return {
    values: withSittings({ ...row, ...changes }, row, sittings),
    edit: confirming(edit, confirmed),
    clashes,
  };
}

/** The saves that can go as one. A withdrawal must follow the treatment that had consent. */
export function mergeable<One extends Edit>(saves: readonly One[]): One[] {
  const end = saves.findIndex(
    ({ changes }, index) =>
      index > 0 && changes.consent === 'withdrawn' && !changes.teeth && !changes.fluorideApplied,
  );
  return saves.slice(0, end < 0 ? undefined : end);
}

/**
 * The edits that take the place of a child's held saves. Undefined while a clash has no choice.
 * Any `choices` mean that the user has seen why they are held, and confirms the server's doubts.
 */
export function settled(
  saves: readonly (Edit & Pick<Save, 'hold'>)[],
  row: Case,
  choices?: Choices,
): Edit[] | undefined {
  const first = mergeable(saves);
  const { edit, clashes } = merged(first, row, choices);
  const doubts = saves.flatMap(({ hold }) => (choices && hold?.doubts) ?? []);
  return clashes.every(({ key }) => choices?.[key])
    ? [
        confirming(edit, [...(edit.changes.confirmed ?? []), ...doubts]),
        ...saves.slice(first.length),
      ]
    : undefined;
}
