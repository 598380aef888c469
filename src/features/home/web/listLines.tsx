// A row of each of Home's lists.
import type { ReactNode } from 'react';
import { Link } from 'react-admin';
import { useSession } from '@/authProvider/session';
import { daysBetween, findChoice, type Label } from '@/config';
import { Status } from '@/dental/case';
import { COMPLETION } from '@/dental/indicators';
import { pathTo } from '@/engine/core/paths';
import { useSay } from '@/engine/web/i18n/say';
import { ChoiceChip, ToneChip } from '@/engine/web/widgets/marks';
import { ProgressBar } from '@/engine/web/widgets/ProgressBar';
import { classesPath, responsesPath } from '@/features/classes/web';
import { ArrivalDialog } from '@/features/clinic/web';
import { CasesLink, completionText, quotaUnit } from '@/features/statistics/web';
import {
  casesPath,
  examSheetPath,
  findModelType,
  quotaWorkPath,
  reviewPath,
  RevisitDialog,
  rosterPath,
  takesRoster,
} from '@/features/visits/web';
import { HandleDialog, Statement } from '@/features/warnings/web';
import { appoint } from '@/resources/appoint';
import { caseResource } from '@/resources/case';
import { supervision } from '@/resources/supervision';
import { warning } from '@/resources/warning';
import type { HomeRows } from '../calls';
import { DialogButton, Line, LinkButton, type LineProps } from './Line';

export function VisitLine({ row }: LineProps<HomeRows['visits']>): ReactNode {
  const say = useSay();
  const { id, enrolled, examined, awaitingTreatment, endDate } = row;
  const action = <LinkButton main to={examSheetPath(id)} label={['录入检查', 'Examine']} />;
  return (
    <Line title={row.name} hospital={row.hospital} action={action}>
      {enrolled === 0 && !row.appointment && takesRoster(row) ? (
        <Link to={rosterPath(id)}>{say(['尚无名单，去导入', 'No roster yet: import one'])}</Link>
      ) : (
        <Link to={casesPath(id)}>
          <ProgressBar label={say(['检查进度', 'Examined'])} done={examined} total={enrolled}>
            {say([`已检 ${examined} / ${enrolled}`, `${examined} of ${enrolled} examined`])}
          </ProgressBar>
        </Link>
      )}
      {awaitingTreatment > 0 && (
        <Link to={`${casesPath(id)}&status=${Status.awaitingTreatment}`}>
          {say([`待执行 ${awaitingTreatment}`, `${awaitingTreatment} pending execution`])}
        </Link>
      )}
      <span>{say([`至 ${endDate}`, `Until ${endDate}`])}</span>
    </Line>
  );
}

export function AppointmentLine({ row }: LineProps<HomeRows['appointments']>): ReactNode {
  const say = useSay();
  const { campusId, doctorId, modelId, serviceId } = row.names;
  const action = row.arrivedAt ? (
    <ToneChip tone="success">{say(['已到院', 'Arrived'])}</ToneChip>
  ) : (
    <DialogButton rowId={row.id} label={['登记到院', 'Check in']}>
      {(onClose) => <ArrivalDialog row={row} onClose={onClose} />}
    </DialogButton>
  );
  return (
    <Line
      title={
        <>
          <ChoiceChip choice={findChoice(appoint.fields.halfDay.choices, row.halfDay)} />
          {row.name}
        </>
      }
      action={action}
    >
      {[campusId, doctorId, modelId ?? serviceId].filter(Boolean).join(' · ')}
    </Line>
  );
}

export function ConsentLine({ row }: LineProps<HomeRows['consents']>): ReactNode {
  const say = useSay();
  const { id: modelId, unmatched, disputed } = row;
  const action = <LinkButton to={classesPath(modelId)} label={['查看班级', 'Classes']} />;
  return (
    <Line title={row.name} hospital={row.hospital} action={action}>
      {disputed > 0 && (
        <Link to={responsesPath({ modelId, status: 'disputed' })}>
          {say([`意见不一致 ${disputed}`, `${disputed} disputed`])}
        </Link>
      )}
      {unmatched > 0 && (
        <Link to={responsesPath({ modelId, status: 'unmatched' })}>
          {say([`待关联 ${unmatched}`, `${unmatched} to link`])}
        </Link>
      )}
    </Line>
  );
}

export function ReviewLine({ row }: LineProps<HomeRows['reviews']>): ReactNode {
  const say = useSay();
  const to = reviewPath(row.id);
  return (
    <Line
      title={row.name}
      hospital={row.hospital}
      action={<LinkButton to={to} label={['审核', 'Review']} />}
    >
      <Link to={to}>{say([`待审核 ${row.toReview}`, `${row.toReview} to review`])}</Link>
    </Line>
  );
}

export function RejectedLine({ row }: LineProps<HomeRows['rejected']>): ReactNode {
  const say = useSay();
  const action = <LinkButton to={pathTo(caseResource, 'edit', row)} label={['修改', 'Correct']} />;
  return (
    <Line title={`${row.name} · ${row.model}`} action={action}>
      {say([`驳回原因：${row.rejectReason}`, `Why: ${row.rejectReason}`])}
    </Line>
  );
}

export function SupervisionLine({ row }: LineProps<HomeRows['supervisions']>): ReactNode {
  const say = useSay();
  const { sampleSize, dueDate, status } = row;
  const action = <LinkButton to={pathTo(supervision, 'show', row)} label={['办理', 'Open']} />;
  return (
    <Line title={row.displayName} action={action}>
      <ChoiceChip choice={findChoice(supervision.fields.status.choices, status)} />
      <span>{say([`样本 ${sampleSize} 人`, `Sample of ${sampleSize}`])}</span>
      {status === 'ordered' && dueDate && (
        <span>{say([`整改期限 ${dueDate}`, `Correct by ${dueDate}`])}</span>
      )}
    </Line>
  );
}

export function WarningLine({ row }: LineProps<HomeRows['warnings']>): ReactNode {
  const title = (
    <>
      <ChoiceChip choice={findChoice(warning.fields.kind.choices, row.kind)} />
      {row.displayName}
    </>
  );
  const action = (
    <DialogButton rowId={row.id} label={['处理', 'Handle']}>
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
      <DialogButton rowId={row.id} label={['创建复查', 'Plan it']}>
        {(close) => <RevisitDialog first={{ ...row, displayName: row.name }} onClose={close} />}
      </DialogButton>
    )
  );
  return (
    <Line title={row.name} hospital={row.hospital} action={action}>
      <ToneChip tone={days < 0 ? 'error' : 'warning'}>{say(dueIn(days))}</ToneChip>
      <CasesLink model={row} count="dueForRevisit">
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
    <Line title={[row.hospital, row.region, findModelType(row)?.name].filter(Boolean).join(' · ')}>
      <ProgressBar label={say(COMPLETION)} done={done} total={amount}>
        {completionText(row)}
      </ProgressBar>
      <Link to={quotaWorkPath(row)}>
        {done} / {amount} {say(quotaUnit(row))}
      </Link>
    </Line>
  );
}
