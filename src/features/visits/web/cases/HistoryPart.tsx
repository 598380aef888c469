import Box from '@mui/material/Box';
import Link from '@mui/material/Link';
import Typography from '@mui/material/Typography';
import { LinkBase } from 'ra-core';
import type { ReactElement } from 'react';
import { joinWithCommas, type Label } from '../../../../config/label';
import { Programme, roundLabel } from '../../../../dental/form';
import { teethCounting, teethWhere } from '../../../../dental/teeth';
import { pathTo } from '../../../../engine/core/paths';
import { Awaited } from '../../../../engine/web/Awaited';
import { useSay } from '../../../../engine/web/i18n/say';
import { FieldValue } from '../../../../engine/web/kinds/FieldValue';
import { Part } from '../../../../engine/web/widgets/Part';
import { caseResource } from '../../../../resources/case';
import { PROGRAMME_CALLS, type Case, type Visit } from '../../calls';
import { ToothChart } from '../teeth/ToothChart';
import { useCaseCall } from './useCaseCall';

function countsOf({ teeth, programme, fluorideApplied }: Visit): Label {
  const decayed = teethCounting(teeth, 'decayed').length;
  const sealed = teethWhere(teeth, (tooth) => tooth.sealed || tooth.resealed).length;
  const fluoride: Label = fluorideApplied
    ? ['已涂氟', 'fluoride applied']
    : ['未涂氟', 'no fluoride'];
  return joinWithCommas([
    [`龋 ${decayed} 颗`, `${decayed} decayed`],
    programme === Programme.fluoride ? fluoride : [`封闭 ${sealed} 颗`, `${sealed} sealed`],
  ]);
}

const entry = {
  py: 1,
  '& + &': { borderTop: 1, borderColor: 'divider' },
  '& summary': { cursor: 'pointer', color: 'text.secondary', mt: 0.5 },
  '& figure': { maxWidth: 520, mx: 'auto' },
};

function Entry({
  visit,
  current,
}: {
  readonly visit: Visit;
  readonly current: boolean;
}): ReactElement {
  const say = useSay();
  const round = say(roundLabel(visit));
  return (
    <Box component="li" sx={entry} aria-current={current}>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', columnGap: 1.5 }}>
        <b>{visit.examDate}</b>
        {visit.id === null || current ? (
          <span>
            {round}
            {say(
              current
                ? ['（本次）', ' (this one)']
                : ['（其他机构或医生）', ' (outside your scope)'],
            )}
          </span>
        ) : (
          <Link component={LinkBase} to={pathTo(caseResource, 'show', visit.id)}>
            {round}
          </Link>
        )}
        <FieldValue
          cell={{ field: caseResource.fields.verify, value: visit.verify, named: null }}
        />
      </Box>
      <details>
        <summary>{say(countsOf(visit))}</summary>
        <ToothChart teeth={visit.teeth} />
      </details>
    </Box>
  );
}

export function HistoryPart({ row }: { readonly row: Case }): ReactElement {
  const say = useSay();
  const history = useCaseCall<Visit[]>('GET', PROGRAMME_CALLS.history, row);
  return (
    <Part title={['历次检查', 'History']}>
      {!history.data && <Awaited query={history} />}
      {history.data?.length === 0 && (
        <Typography variant="body2" color="textSecondary">
          {say(['这名儿童还没有检查记录', 'This child has not been examined before'])}
        </Typography>
      )}
      <Box component="ol" sx={{ m: 0, p: 0, listStyle: 'none' }}>
        {history.data?.map((visit, index) => (
          <Entry key={index} visit={visit} current={visit.id === row.id} />
        ))}
      </Box>
    </Part>
  );
}
