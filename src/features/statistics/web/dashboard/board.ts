// What the dashboard shows, read in one go so that all its panels are of one moment.
import { year as yearField } from '../../../../resources/model';
import type { QuotaStatistics } from '../../calls';
import { isDistrict } from '../address';
import { latestYear, levelIn, readQuota, readWorkload } from '../calls';
import type { Facts, Numbers } from '../figures';
import { readRounds, type Line } from '../report';

export interface Subject {
  readonly modelTypeId: number;
  readonly programme: number;
  /** Left out, it follows the latest year that has work. */
  readonly year: number | undefined;
  readonly regionCode: string | undefined;
}

interface Year {
  readonly sum: Numbers;
  readonly months: readonly Line[];
}

export interface Board {
  readonly year: number;
  readonly regionCode: string | undefined;
  readonly facts: Facts;
  readonly present: Year;
  readonly previous: Year;
  readonly places: readonly Line[];
  /** A district has no regions in it, and is ranked by school. */
  readonly placeKind: 'region' | 'school';
  readonly quotas: QuotaStatistics;
  readonly hospitals: number;
  readonly schools: number;
}

export async function readBoard(subject: Subject, signal: AbortSignal): Promise<Board> {
  const { modelTypeId, programme, regionCode } = subject;
  const year = subject.year ?? (await latestYear({ modelTypeId }, signal));
  const filter = { modelTypeId, year, regionCode };
  const level = levelIn(regionCode);
  const placeKind = isDistrict(regionCode) ? 'school' : 'region';
  const readYear = async (wanted: number): Promise<Year> => {
    const { list, sum } = await readRounds({ ...filter, year: wanted, by: 'month' }, signal);
    return { sum, months: list };
  };
  const [places, present, previous, quotas, work] = await Promise.all([
    readRounds({ ...filter, by: placeKind, level }, signal),
    readYear(year),
    year > (yearField.min ?? 0) ? readYear(year - 1) : { sum: {}, months: [] },
    readQuota({ ...filter, level: level === 'district' ? undefined : level }, signal),
    readWorkload({ ...filter, perPage: 1 }, signal),
  ]);
  return {
    year,
    regionCode,
    facts: { programme, targets: places.targets, wholeMouth: places.wholeMouth },
    present,
    previous,
    places: places.list,
    placeKind,
    quotas,
    hospitals: work.total,
    schools: work.sum.schools,
  };
}
