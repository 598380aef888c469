// The statistics pages. One screen shows them all.
import type { IconName, Label } from '@/config';
import { Programme, Round } from '@/dental/form';
import type { FeaturePage } from '@/engine/web/feature';
import type { Grouping } from '../calls';

export type RowKind = Exclude<Grouping, 'month'>;

export interface View {
  readonly path: string;
  readonly label: Label;
  readonly icon: IconName;
  /** The counts of one round, the work done, or both rounds side by side. */
  readonly shows: 'round' | 'workload' | 'comparison';
  /** Fixes the programme or the round. Where one is undefined, the user chooses it. */
  readonly programme?: number;
  readonly yearType?: number;
  /** The groupings on offer. The first is the default. */
  readonly by: readonly [RowKind, ...RowKind[]];
  /** The page that shows the schools of a district, if this one does not. */
  readonly schoolsAt?: string;
}

function programmeViews(section: string, programme: number, rounds: [Label, Label]): View[] {
  const round = { shows: 'round', programme, by: ['region', 'school', 'model'] } as const;
  const first = `${section}/first`;
  return [
    { ...round, path: first, label: rounds[0], icon: 'tooth', yearType: Round.firstVisit },
    {
      ...round,
      path: `${section}/second`,
      label: rounds[1],
      icon: 'document',
      yearType: Round.revisit,
    },
    {
      path: `${section}/group`,
      label:
        programme === Programme.sealant
          ? ['封闭市级汇总', 'Sealant by city']
          : ['涂氟市级汇总', 'Fluoride by city'],
      icon: 'institution',
      shows: 'comparison',
      programme,
      by: ['region'],
      schoolsAt: first,
    },
  ];
}

export const views: readonly View[] = [
  {
    path: '/statistics/model',
    label: ['数据统计', 'Figures'],
    icon: 'statistics',
    shows: 'round',
    by: ['model', 'hospital', 'doctor'],
  },
  {
    path: '/statistics/hospital',
    label: ['医疗队工作量', 'Team workload'],
    icon: 'hospital',
    shows: 'workload',
    by: ['hospital', 'doctor'],
  },
  ...programmeViews('/wgfb', Programme.sealant, [
    ['封闭初诊统计', 'Sealant first visits'],
    ['封闭复查统计', 'Sealant revisits'],
  ]),
  ...programmeViews('/tufu', Programme.fluoride, [
    ['涂氟初诊统计', 'Fluoride first visits'],
    ['涂氟复查统计', 'Fluoride revisits'],
  ]),
];

/** These pages need no tags, because their menu sections have them. */
export const statisticsPages: readonly FeaturePage[] = views.map((view) => ({
  name: view.path.slice(1).replace('/', '-'),
  path: view.path,
  label: view.label,
  icon: view.icon,
  after: 'quota',
  load: async () => ({
    default: (await import('./StatisticsPage')).statisticsPage(view),
  }),
}));
