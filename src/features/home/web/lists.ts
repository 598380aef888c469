// Home's lists, in the order in which they are shown.
import type { ComponentType } from 'react';
import type { IconName, Label } from '@/config';
import type { HomeList, HomePage, HomeRows } from '../calls';
import type { LineProps } from './Line';
import {
  AppointmentLine,
  ConsentLine,
  QuotaLine,
  RejectedLine,
  ReviewLine,
  RevisitLine,
  SupervisionLine,
  VisitLine,
  WarningLine,
} from './listLines';

interface Presentation<Row> {
  readonly title: Label;
  readonly icon: IconName;
  /** Said when the list has no rows. */
  readonly empty: Label;
  readonly Line: ComponentType<LineProps<Row>>;
  /** Any row means trouble, so the tile turns red. */
  readonly alarming?: boolean;
  /** The tile's label and figure, in place of the title and the number of rows. */
  readonly tile?: (page: Pick<HomePage<Row>, 'total' | 'sum'>) => readonly [Label, string];
}

export const LISTS: { readonly [Name in HomeList]: Presentation<HomeRows[Name]> } = {
  visits: {
    title: ['今日检查', "Today's visits"],
    icon: 'school',
    empty: ['今天没有安排检查', 'No visit is planned for today'],
    Line: VisitLine,
  },
  appointments: {
    title: ['今日预约', "Today's bookings"],
    icon: 'appointment',
    empty: ['今天没有预约', 'Nobody is booked for today'],
    Line: AppointmentLine,
  },
  consents: {
    title: ['待处理回执', 'Responses to settle'],
    icon: 'document',
    empty: ['没有待处理的回执', 'No response is waiting'],
    Line: ConsentLine,
  },
  supervisions: {
    title: ['督导待办', 'Supervision'],
    icon: 'list',
    empty: ['没有等待您处理的督导', 'No supervision is waiting for you'],
    Line: SupervisionLine,
  },
  rejected: {
    title: ['被驳回的个案', 'Rejected cases'],
    icon: 'document',
    empty: ['您没有被驳回的个案', 'None of your cases was sent back'],
    Line: RejectedLine,
    alarming: true,
  },
  reviews: {
    title: ['待审核个案', 'Cases to review'],
    icon: 'document',
    empty: ['没有待审核的个案', 'No case awaits review'],
    Line: ReviewLine,
  },
  warnings: {
    title: ['待处理预警', 'Open warnings'],
    icon: 'warning',
    empty: ['没有需要您处理的预警', 'No warning needs you'],
    Line: WarningLine,
    alarming: true,
  },
  revisits: {
    title: ['到期复查', 'Revisits due'],
    icon: 'log',
    empty: ['近期没有到期的复查', 'No revisit falls due soon'],
    Line: RevisitLine,
  },
  quotas: {
    title: ['本年度任务', "This year's quotas"],
    icon: 'statistics',
    empty: ['本年度还没有下达任务量', 'No quota has been set for this school year'],
    Line: QuotaLine,
    tile: ({ sum, total }) => [['已完成任务', 'Quotas met'], `${sum} / ${total}`],
  },
};
