// The rows of the day's work.
import { useNavigate } from 'ra-core';
import { lazy, type ReactNode } from 'react';
import { Status } from '../../../dental/case';
import { filledPath, pathTo } from '../../../engine/core/paths';
import type { Row } from '../../../engine/core/resource';
import { useSay } from '../../../engine/web/i18n/say';
import { ProgressBar, ToneChip } from '../../../engine/web/widgets/marks';
import { appoint } from '../../../resources/appoint';
import { caseResource } from '../../../resources/case';
import { supervision } from '../../../resources/supervision';
import { casesPath, examSheetPath, reviewPath, rosterPath, takesRoster } from '../../visits/web';
import type { HomeRows } from '../calls';
import { ChoiceChip, DialogButton, FigureLink, Line, LinkButton, type LineProps } from './Line';

const ActionDialog = lazy(async () => ({
  default: (await import('../../../engine/web/form/ActionDialog')).ActionDialog,
}));

export function VisitLine({ row }: LineProps<HomeRows['visits']>): ReactNode {
  const say = useSay();
  const { id, enrolled, examined, awaitingTreatment, endDate } = row;
  const action = <LinkButton main to={examSheetPath(id)} label={['录入检查', 'Examine']} />;
  return (
    <Line title={row.name} hospital={row.hospital} action={action}>
      {enrolled === 0 && !row.appointment && takesRoster(row) ? (
        <FigureLink to={rosterPath(id)}>
          {say(['尚无名单，去导入', 'No roster yet: import one'])}
        </FigureLink>
      ) : (
        <FigureLink to={casesPath(id)}>
          <ProgressBar label={say(['检查进度', 'Examined'])} done={examined} total={enrolled}>
            {say([`已检 ${examined} / ${enrolled}`, `${examined} of ${enrolled} examined`])}
          </ProgressBar>
        </FigureLink>
      )}
      {awaitingTreatment > 0 && (
        <FigureLink to={`${casesPath(id)}&status=${Status.awaitingTreatment}`}>
          {say([`待处置 ${awaitingTreatment}`, `${awaitingTreatment} to treat`])}
        </FigureLink>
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
      action={<LinkButton to={to} label={['审核', 'Review']} />}
    >
      <FigureLink to={to}>
        {say([`待审核 ${row.toReview}`, `${row.toReview} to review`])}
      </FigureLink>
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
      <ChoiceChip of={supervision.fields.status} value={status} />
      <span>{say([`样本 ${sampleSize} 人`, `Sample of ${sampleSize}`])}</span>
      {status === 'ordered' && dueDate && (
        <span>{say([`整改期限 ${dueDate}`, `Correct by ${dueDate}`])}</span>
      )}
    </Line>
  );
}

interface ArrivalDialogProps {
  readonly row: Row;
  readonly onClose: () => void;
}

/** Checks a child in, and opens the exam if the booking is for one. */
function ArrivalDialog({ row, onClose }: ArrivalDialogProps): ReactNode {
  const navigate = useNavigate();
  const action = appoint.actions.arrive;
  const openExam = (answer: Row): void => {
    const path = action?.opens && filledPath(action.opens, answer);
    if (path) {
      navigate(path);
    }
  };
  return (
    action && (
      <ActionDialog
        resource={appoint}
        name="arrive"
        {...{ action, row, onClose }}
        onAnswer={openExam}
      />
    )
  );
}
