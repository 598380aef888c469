// What a child's waiting saves come to, taken together.
import { fromStamp, isSittingField } from '@/dental/case';
import { eachSide, isSameTooth, type Sides } from '@/dental/mergeCharts';
import { withSittings } from '@/dental/sittings';
import { newlyTreated, toothEntries, type Sitting, type Teeth, type Tooth } from '@/dental/teeth';
import { filesIn } from '@/engine/core/fileFields';
import { only, sameValue } from '@/engine/core/record';
import type { Case } from '../../calls';
import type { Edit } from './saves';

/** The chart before and after an edit, with stamps. `known` lends whatever the edit does not hold. */
function chartsOf({ changes, before }: Edit, known: Teeth, row: Case): [Teeth, Teeth] {
  const restamped = (teeth: Teeth, earlier: Teeth, sittings?: readonly Sitting[]): Teeth => {
    const treats = newlyTreated(teeth, earlier).length > 0;
    const sitting = treats && only({ ...row, ...changes }, isSittingField);
    const nobody = fromStamp();
    const values = { ...nobody, ...sitting, teeth };
    return withSittings(values, { ...nobody, teeth: earlier }, sittings).teeth;
  };
  const held = 'teeth' in changes ? ((before.teeth ?? {}) as Teeth) : known;
  const stamped = Object.fromEntries(toothEntries(held).filter(([, tooth]) => tooth.treatedOn));
  const from = restamped(held, { ...known, ...stamped }, before.sittings as Sitting[] | undefined);
  return [
    from,
    restamped('teeth' in changes ? (changes.teeth ?? {}) : from, from, changes.sittings),
  ];
}

function netChart(edits: readonly Edit[], row: Case): [Teeth, Teeth] {
  const base: Partial<Record<number, Tooth>> = {};
  const mine: Partial<Record<number, Tooth>> = {};
  let last = row.teeth ?? {};
  for (const edit of edits) {
    const [from, to] = chartsOf(edit, last, row);
    for (const [number] of toothEntries({ ...from, ...to })) {
      if (!isSameTooth(from[number], to[number])) {
        base[number] = number in base ? base[number] : from[number];
        mine[number] = to[number];
      }
    }
    last = to;
  }
  const filled = (teeth: Teeth): Teeth => Object.fromEntries(toothEntries({ ...last, ...teeth }));
  return [filled(base), filled(mine)];
}

/** What either has added is there, and what either has removed is gone. */
function members<Item>({ base, mine, theirs }: Sides<readonly Item[]>): Item[] {
  const isIn = (list: readonly Item[], item: Item): boolean =>
    list.some((one) => sameValue(one, item));
  return [
    ...theirs.filter((item) => isIn(mine, item) || !isIn(base, item)),
    ...mine.filter((item) => !isIn(theirs, item) && !isIn(base, item)),
  ];
}

export function lists(
  cases: Sides<Case>,
): Pick<Case, 'photos' | 'pathogenIds' | 'contraindications'> {
  return {
    photos: members(eachSide(cases, ({ photos }) => filesIn(photos))),
    pathogenIds: members(eachSide(cases, ({ pathogenIds }) => pathogenIds)),
    contraindications: members(eachSide(cases, ({ contraindications }) => contraindications)),
  };
}

/** An edit may not have seen the one before, as in a second window, so it removes only what it saw. */
function afterEdit(sofar: Case, { changes, before }: Edit): Case {
  const base: Case = { ...sofar, ...only(before, (name) => name in changes) };
  const mine: Case = { ...sofar, ...changes };
  const unseen = only(sofar.answers ?? {}, (id) => !(id in (base.answers ?? {})));
  return {
    ...mine,
    ...lists({ base, mine, theirs: sofar }),
    ...(changes.answers && { answers: { ...unseen, ...changes.answers } }),
  };
}

/** The case before the edits, after them, and as `row` has it. What they leave alone is as in `row`. */
export function netChange(edits: readonly Edit[], row: Case): Sides<Case> {
  const [from, to] = netChart(edits, row);
  const base = edits.reduceRight<Case>(
    (all, { changes, before }) => ({ ...all, ...only(before, (name) => name in changes) }),
    row,
  );
  const mine = edits.reduce(afterEdit, base);
  return { base: { ...base, teeth: from }, mine: { ...mine, teeth: to }, theirs: row };
}
