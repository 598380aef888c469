// Puts into words which rows of a child table were added, changed and removed.
import { joinedBy, joinWithSemicolons, type Label } from '@/config';
import { POSITION, rowsIn, type ChildRow, type TableField } from '../../core/childTable';
import { isPersonal, type Field } from '../../core/fields';
import type { Change } from '../../core/wire';

type InWords = (column: Field, value: unknown) => Label | null;

const WITHHELD: Label = ['（不显示内容）', '(value not shown)'];
const CHANGED: Label = ['（已更改，不显示内容）', '(changed, value not shown)'];

const DEEDS = {
  added: ['新增', 'added'],
  changed: ['修改', 'changed'],
  removed: ['删除', 'removed'],
} satisfies Record<string, Label>;

/** `from` and `to` hold only the rows that differ. */
export function rowChanges(
  { label, columns }: TableField,
  change: { readonly from: unknown; readonly to: unknown },
  inWords: InWords,
): Change[] {
  const [before, after] = [rowsIn(change.from), rowsIn(change.to)];
  const words = (row: ChildRow | undefined, secret: Label): Label | null => {
    const cells = Object.entries(columns).flatMap(([name, column]) => {
      const isSecret = isPersonal(column) || column.unlogged;
      const value = row && (isSecret ? Boolean(row[name]) && secret : inWords(column, row[name]));
      return value && !column.hidden ? [joinedBy(['：', ': '], [column.label, value])] : [];
    });
    return cells.length > 0 ? joinWithSemicolons(cells) : null;
  };
  const changes = [...new Set([...before, ...after].map(({ id }) => id))].map((id): Change => {
    const [from, to] = [before, after].map((rows) => rows.find((row) => row.id === id));
    const [zh, en] = DEEDS[from && to ? 'changed' : to ? 'added' : 'removed'];
    const place = Number((to ?? from)?.[POSITION]) + 1;
    return {
      label: [`${label[0]}：${zh}第${place}行`, `${label[1]}: row ${place} ${en}`],
      from: words(from, WITHHELD),
      to: words(to, from ? CHANGED : WITHHELD),
    };
  });
  const moved: Change = { label, from: null, to: ['调整了顺序', 'Put in another order'] };
  return changes.length > 0 ? changes : [moved];
}
