import Link from '@mui/material/Link';
import type { ReactElement } from 'react';
import { statementOf, WARNINGS } from '../../dental/warnings';
import { useSay } from '../../i18n/say';
import { PageLink } from '../../layout/PageLink';
import { pathTo } from '../../manifest/paths';
import type { Warning } from '../../protocol/warnings';
import { supervision } from '../../resources/supervision';
import { statisticsPath } from '../models/links';
import { CasesLink } from '../statistics/CasesLink';

function pathBehind({
  supervisionId,
  modelId,
  hospitalId,
  modelTypeId,
  year,
  yearType,
}: Warning): string {
  return supervisionId
    ? pathTo(supervision, 'show', supervisionId)
    : statisticsPath({ modelTypeId, year, ...(modelId ? { yearType, modelId } : { hospitalId }) });
}

/** What a warning says, as a link to the rows behind it. */
export function Statement({ row }: { readonly row: Warning }): ReactElement {
  const say = useSay();
  const { kind, name, modelId, modelTypeId, yearType } = row;
  const [words, { cases }] = [say(statementOf(row)), WARNINGS[kind]];
  return cases && modelId && yearType ? (
    <CasesLink model={{ id: modelId, name, modelTypeId, yearType }} count={cases}>
      {words}
    </CasesLink>
  ) : (
    <Link component={PageLink} to={pathBehind(row)} underline="hover">
      {words}
    </Link>
  );
}
