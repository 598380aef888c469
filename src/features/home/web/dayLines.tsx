// The rows of the day's work.
import { lazy, type ReactNode } from 'react';
import { Status } from '../../../dental/case';
import { pathTo } from '../../../engine/core/paths';
import { useSay } from '../../../engine/web/i18n/say';
import { ToneChip } from '../../../engine/web/kinds/ToneChip';
import { ProgressBar } from '../../../engine/web/widgets/ProgressBar';
import { appoint } from '../../../resources/appoint';
import { caseResource } from '../../../resources/case';
import { supervision } from '../../../resources/supervision';
import {
  casesPath,
  examSheetPath,
  reviewPath,
  rosterPath,
  takesRoster,
} from '../../visits/web/models/links';
import type { HomeRows } from '../calls';
import { DialogButton } from './DialogButton';
import { ChoiceChip, Figure, Line, Onward, type LineProps } from './Line';

const ArrivalDialog = lazy(() => import('./ArrivalDialog'));

export function VisitLine({ row }: LineProps<HomeRows['visits']>): ReactNode {
  const say = useSay();
  const { id, enrolled, examined, awaitingTreatment, endDate } = row;
  const action = <Onward main to={examSheetPath(id)} label={['录入检查', 'Examine']} />;
  return (
    <Line title={row.name} hospital={row.hospital} action={action}>
      {enrolled === 0 && !row.appointment && takesRoster(row) ? (
        <Figure to={rosterPath(id)}>
          {say(['尚无名单，去导入', 'No roster yet: import one'])}
        </Figure>
      ) : (
        <Figure to={casesPath(id)}>
          <ProgressBar label={say(['检查进度', 'Examined'])} done={examined} total={enrolled}>
            {say([`已检 ${examined} / ${enrolled}`, `${examined} of ${enrolled} examined`])}
          </ProgressBar>
        </Figure>
      )}
      {awaitingTreatment > 0 && (
        <Figure to={`${casesPath(id)}&status=${Status.awaitingTreatment}`}>
          {say([`待处置 ${awaitingTreatment}`, `${awaitingTreatment} to treat`])}
        </Figure>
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
    <DialogButton label={['登记到院', 'Check in']}>
      {(close) => <ArrivalDialog row={row} onClose={close} />}
    </DialogButton>
  );
  return (
    <Line
      title={
        <>
          <ChoiceChip of={appoint.fields.halfDay} value={row.halfDay} />
          {row.name}
        </>
      }
      action={action}
    >
      {[campusId, doctorId, modelId ?? serviceId].filter(Boolean).join(' · ')}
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
      action={<Onward to={to} label={['审核', 'Review']} />}
    >
      <Figure to={to}>{say([`待审核 ${row.toReview}`, `${row.toReview} to review`])}</Figure>
    </Line>
  );
}

export function RejectedLine({ row }: LineProps<HomeRows['rejected']>): ReactNode {
  const say = useSay();
  const action = <Onward to={pathTo(caseResource, 'edit', row)} label={['修改', 'Correct']} />;
  return (
    <Line title={`${row.name} · ${row.model}`} action={action}>
      {say([`驳回原因：${row.rejectReason}`, `Why: ${row.rejectReason}`])}
    </Line>
  );
}

export function SupervisionLine({ row }: LineProps<HomeRows['supervisions']>): ReactNode {
  const say = useSay();
  const { sampleSize, dueDate, status } = row;
  const action = <Onward to={pathTo(supervision, 'show', row)} label={['办理', 'Open']} />;
  return (
    <Line title={row.displayName} action={action}>
      <ChoiceChip of={supervision.fields.status} value={status} />
      <span>{say([`样本 ${sampleSize} 人`, `Sample of ${sampleSize}`])}</span>
      {status === 'ordered' && dueDate && (
        <span>{say([`整改期限 ${dueDate}`, `Correct by ${dueDate}`])}</span>
      )}
    </Line>
  );
}
