// What a child's waiting saves come to, taken together.
import { fromStamp, isSittingField } from '@/dental/case';
import { isSameTooth, type Sides } from '@/dental/mergeCharts';
import { withSittings } from '@/dental/sittings';
import { newlyTreated, toothEntries, type Sitting, type Teeth, type Tooth } from '@/dental/teeth';
import { only } from '@/engine/core/record';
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

/** The case before the edits, after them, and as `row` has it. What they leave alone is as in `row`. */
export function netChange(edits: readonly Edit[], row: Case): Sides<Case> {
  const [from, to] = netChart(edits, row);
  const base = edits.reduceRight<Case>(
    (all, { changes, before }) => ({ ...all, ...only(before, (name) => name in changes) }),
    row,
  );
  const mine = edits.reduce<Case>((all, { changes }) => ({ ...all, ...changes }), row);
  return { base: { ...base, teeth: from }, mine: { ...mine, teeth: to }, theirs: row };
}
