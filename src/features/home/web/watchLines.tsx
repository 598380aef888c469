// The rows of what is being watched: warnings, revisits and quotas.
import type { ReactNode } from 'react';
import { useSession } from '../../../authProvider/session';
import { daysBetween } from '../../../config/calendar';
import type { Label } from '../../../config/label';
import { COMPLETION } from '../../../dental/indicators';
import { treatedCountName } from '../../../dental/schedule';
import { useSay } from '../../../engine/web/i18n/say';
import { ProgressBar, ToneChip } from '../../../engine/web/widgets/marks';
import { warning } from '../../../resources/warning';
import { CasesLink, completionText, quotaUnit } from '../../statistics/web';
import { examSheetPath, findModelType, quotaWorkPath, RevisitDialog } from '../../visits/web';
import { HandleDialog, Statement } from '../../warnings/web';
import type { HomeRows } from '../calls';
import { ChoiceChip, DialogButton, FigureLink, Line, LinkButton, type LineProps } from './Line';

export function WarningLine({ row }: LineProps<HomeRows['warnings']>): ReactNode {
  const title = (
    <>
      <ChoiceChip of={warning.fields.kind} value={row.kind} />
      {row.displayName}
    </>
  );
  const action = (
    <DialogButton label={['处理', 'Handle']}>
      {(close) => <HandleDialog row={row} onClose={close} />}
    </DialogButton>
  );
  return (
    <Line title={title} hospital={row.modelId && row.names.hospitalId} action={action}>
      <Statement row={row} />
    </Line>
  );
}

function dueIn(days: number): Label {
  if (days < 0) {
    return [`已逾期 ${-days} 天`, `${-days} d late`];
  }
  return days === 0 ? ['今天到期', 'Due today'] : [`${days} 天后到期`, `Due in ${days} d`];
}

export function RevisitLine({ row, day }: LineProps<HomeRows['revisits']>): ReactNode {
  const say = useSay();
  const { manageableModelTypes } = useSession().dictionaries;
  const { planned, children } = row;
  const days = daysBetween(day, row.dueOn);
  const action = planned ? (
    <LinkButton to={examSheetPath(planned.id)} label={['录入检查', 'Examine']} />
  ) : (
    manageableModelTypes.some(({ id }) => id === row.modelTypeId) && (
      <DialogButton label={['创建复查', 'Plan it']}>
        {(close) => <RevisitDialog first={{ ...row, displayName: row.name }} onClose={close} />}
      </DialogButton>
    )
  );
  return (
    <Line title={row.name} hospital={row.hospital} action={action}>
      <ToneChip tone={days < 0 ? 'error' : 'warning'}>{say(dueIn(days))}</ToneChip>
      <CasesLink model={row} count={treatedCountName(row.type)}>
        {say([`${children} 名儿童`, `Children: ${children}`])}
      </CasesLink>
      {planned && (
        <span>{say([`已安排在 ${planned.startDate}`, `Planned for ${planned.startDate}`])}</span>
      )}
    </Line>
  );
}

export function QuotaLine({ row }: LineProps<HomeRows['quotas']>): ReactNode {
  const say = useSay();
  const { done, amount } = row;
  return (
    <Line title={`${row.hospital} · ${findModelType(row)?.name}`}>
      <ProgressBar label={say(COMPLETION)} done={done} total={amount}>
        {completionText(row)}
      </ProgressBar>
      <FigureLink to={quotaWorkPath(row)}>
        {done} / {amount} {say(quotaUnit(row))}
      </FigureLink>
    </Line>
  );
}
