import type { ReactElement } from 'react';
import { Link } from 'react-admin';
import { WARNINGS, warningStatement } from '@/dental/warnings';
import { pathTo } from '@/engine/core/paths';
import { useSay } from '@/engine/web/i18n/say';
import { CasesLink } from '@/features/statistics/web';
import { quotaWorkPath, statisticsPath } from '@/features/visits/web';
import { supervision } from '@/resources/supervision';
import type { Warning } from '../calls';

function pathBehind(row: Warning): string {
  const { supervisionId, modelId, modelTypeId, year, yearType } = row;
  if (supervisionId) {
    return pathTo(supervision, 'show', supervisionId);
  }
  return modelId ? statisticsPath({ modelTypeId, year, yearType, modelId }) : quotaWorkPath(row);
}

/** What a warning says, as a link to the rows behind it. */
export function Statement({ row }: { readonly row: Warning }): ReactElement {
  const say = useSay();
  const { kind, name, modelId, modelTypeId, yearType } = row;
  const [words, { cases }] = [say(warningStatement(row)), WARNINGS[kind]];
  return cases && modelId && yearType ? (
    <CasesLink model={{ id: modelId, name, modelTypeId, yearType }} count={cases}>
      {words}
    </CasesLink>
  ) : (
    <Link to={pathBehind(row)}>{words}</Link>
  );
}
