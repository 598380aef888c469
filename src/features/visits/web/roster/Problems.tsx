import Button from '@mui/material/Button';
import type { ReactElement, ReactNode } from 'react';
import type { SheetPlace } from '../../../../engine/core/wire/import';
import { useSay } from '../../../../engine/web/i18n/say';
import { ProblemTable } from '../../../../engine/web/import/ProblemTable';
import type { RosterResult } from '../../calls';

type Problem = RosterResult['problems'][number];

interface ProblemsProps {
  readonly problems: readonly Problem[];
  readonly disabled: boolean;
  /** Takes these rows' children without their damaged ID numbers. Absent once it is too late. */
  readonly onWaive?: (places: readonly SheetPlace[]) => void;
}

export function Problems({ problems, disabled, onWaive }: ProblemsProps): ReactElement {
  const say = useSay();
  const damaged = problems.filter(({ withoutIdCard }) => withoutIdCard);
  const remedy = (problem: Problem): ReactNode => {
    const name = problem.withoutIdCard?.name;
    return (
      onWaive &&
      name && (
        <Button size="small" disabled={disabled} onClick={() => onWaive([problem])}>
          {say([`不带身份证号导入${name}`, `Import ${name} without the ID number`])}
        </Button>
      )
    );
  };
  return (
    <ProblemTable problems={problems} remedy={remedy}>
      {say([
        '这些行不导入。改好文件后可以再次导入，已在名单中的儿童不会重复。',
        'These rows are left out. Mend the file and import it again: nobody is added twice.',
      ])}
      {onWaive && damaged.length > 1 && (
        <Button size="small" disabled={disabled} onClick={() => onWaive(damaged)}>
          {say([
            `${damaged.length} 人全部不带身份证号导入`,
            `Import all ${damaged.length} without ID numbers`,
          ])}
        </Button>
      )}
    </ProblemTable>
  );
}
