import { sittingsIn } from '@/dental/teeth';
import { namedSittings } from '@/dental/treatments';
import { hasId } from '@/engine/server/database';
import { read, readAll, record, type Context } from '@/engine/server/gateway';
import { examsOfChild } from '@/features/visits/server';
import { caseResource } from '@/resources/case';
import { child } from '@/resources/child';
import type { TimelineEntry } from '../calls';
import { describeCase } from './describe';

/** An unexamined case stands at the end of its school year. */
function inTimeOrder(one: TimelineEntry, other: TimelineEntry): number {
  return (
    one.year - other.year ||
    (one.examDate || '9').localeCompare(other.examDate || '9') ||
    one.yearType - other.yearType
  );
}

export async function loadTimeline(context: Context, id: number): Promise<TimelineEntry[]> {
  const { erasedAt } = await read(context, child, id);
  // An erased case must not stand beside one that names the child.
  const own = (await readAll(context, caseResource, hasId(caseResource, [id], 'childId'))).filter(
    (row) => (row.erasedAt === null) === (erasedAt === null),
  );
  const exams = await examsOfChild(context, own);
  await record(context, child, 'read', [{ rowId: id }]);
  await record(
    context,
    caseResource,
    'read',
    own.map((row) => ({ rowId: row.id })),
  );
  const entries = exams.map((exam): TimelineEntry => {
    const row = own.find((each) => each.id === exam.id);
    const unnamed = sittingsIn(exam.teeth).map((one) => Object.assign(one, { operatorName: null }));
    return Object.assign(exam, {
      own: row ? describeCase(row) : null,
      sittings: row ? namedSittings(row) : unnamed,
    });
  });
  return entries.sort(inTimeOrder);
}
