// The teacher's calls. They tell who has answered, but never what a guardian said or a dentist found.
import { and, not, sql, type SQL } from 'drizzle-orm';
import { addDays, idsOf, pinyinOrder, today } from '@/config';
import { isForParents } from '@/dental/report';
import { sameValue } from '@/engine/core/record';
import { audit, hasId, tableOf } from '@/engine/server/database';
import {
  assign,
  inTransaction,
  notFound,
  readAll,
  readLocked,
  type Context,
} from '@/engine/server/gateway';
import type { OpenCall } from '@/engine/server/http/endpoint';
import { idIn } from '@/engine/server/http/request';
import { accepted, Code, Refusal } from '@/engine/server/refusal';
import { isSameName, PARENT_ACTOR } from '@/features/families/server';
import type { Case } from '@/features/visits/calls';
import { caseColumn, notErased } from '@/features/visits/server';
import { caseResource } from '@/resources/case';
import { consentResponse } from '@/resources/consentResponse';
import type { ConsentResponse, Pupil, TeacherView } from '../calls';
import { deadCode, hasEnded, inClass, openClass, type Opened } from './classes';
import { askedField, heading, questionsFor } from './letter';
import { addUnsigned, changingResponses, countingFor } from './standing';

/** The log has each time that a result was shown to a parent. */
const unopened: SQL = sql`not exists (select from ${audit}
  where ${audit.resource} = ${caseResource.name} and ${audit.rowId} = ${caseColumn('id')}
    and ${audit.action} = 'read' and ${audit.accountId} is null and ${audit.actor} = ${PARENT_ACTOR})`;

export async function openedIds({ db }: Context, where: SQL | undefined): Promise<Set<unknown>> {
  const rows = await db
    .select({ id: caseColumn('id') })
    .from(tableOf(caseResource))
    .where(and(where, not(sql`(${unopened})`)));
  return new Set(rows.map(({ id }) => id));
}

/** Results go home as the visit ends, so the link shows who has opened theirs for a little longer. */
const RESULT_DAYS = 14;

export async function openForTeacher(call: OpenCall): Promise<Opened> {
  const opened = await openClass(call, 'teacher');
  if (addDays(opened.model.endDate, RESULT_DAYS) < today()) {
    throw deadCode();
  }
  return opened;
}

function isSlip({ source }: ConsentResponse): boolean {
  return source === 'paper';
}

export async function teacherView(opened: Opened, { language }: OpenCall): Promise<TeacherView> {
  const { context, model } = opened;
  const ended = hasEnded(model);
  const all = await readAll(context, caseResource, and(inClass(opened), notErased));
  const cases = ended ? all.filter(isForParents) : all;
  if (ended && cases.length === 0) {
    throw deadCode();
  }
  const slips = ended ? [] : (await countingFor(context, idsOf(cases))).filter(isSlip);
  const seen = await openedIds(context, inClass(opened));
  const toPupil = (row: Case): Pupil => ({
    id: row.id,
    name: row.name,
    bornIn: cases.some((other) => other !== row && isSameName(other.name, row.name))
      ? (row.birthDate?.slice(0, 7) ?? null)
      : null,
    answered: ended ? null : row.consent !== 'unknown',
    slip: slips.find(({ caseId }) => caseId === row.id)?.treatment ?? null,
    opened: isForParents(row) ? seen.has(row.id) : null,
  });
  return {
    ...(await heading(opened, language)),
    ended,
    questions: questionsFor(model, language),
    children: cases
      .map(toPupil)
      .sort((one, other) => pinyinOrder.compare(one.name, other.name) || one.id - other.id),
  };
}

export const TICK_FIELDS = {
  treatment: consentResponse.fields.treatment,
  keepData: consentResponse.fields.keepData,
  contraindications: consentResponse.fields.contraindications,
};

/** Runs a change to the slip of a child of this class. */
async function changeSlip(
  opened: Opened,
  call: OpenCall,
  change: (system: Context, row: Case, slips: ConsentResponse[]) => Promise<void>,
): Promise<TeacherView> {
  if (hasEnded(opened.model)) {
    throw deadCode();
  }
  const where = and(hasId(caseResource, [idIn(call, caseResource)]), inClass(opened), notErased);
  await inTransaction(opened.context, async (system) => {
    const [row] = await readLocked(system, caseResource, where);
    if (!row) {
      throw notFound(caseResource);
    }
    await change(system, row, (await countingFor(system, [row.id])).filter(isSlip));
  });
  return teacherView(opened, call);
}

function retire(system: Context, slips: ConsentResponse[], status: string): Promise<void> {
  return assign(system, consentResponse, slips, { status, erasureAsked: false }, 'update');
}

export function tick(opened: Opened, call: OpenCall): Promise<TeacherView> {
  const said = accepted({ ...TICK_FIELDS, ...askedField(opened.model) }, call.body);
  const isRepeated = (slip: ConsentResponse): boolean =>
    Object.entries(said).every(([name, value]) => sameValue(slip[name], value));
  return changeSlip(opened, call, async (system, row, slips) => {
    if (!slips.some(isRepeated)) {
      await changingResponses(system, row, async () => {
        await retire(system, slips, 'replaced');
        const erasureAsked = said.keepData === 'refused';
        await addUnsigned(system, row, { ...said, source: 'paper', erasureAsked });
      });
    }
  });
}

export function undoTick(opened: Opened, call: OpenCall): Promise<TeacherView> {
  return changeSlip(opened, call, async (system, row, slips) => {
    if (slips.length === 0) {
      return;
    }
    // For any exam, or the refusal would tell the teacher who has been treated.
    if (row.examDate) {
      throw new Refusal(Code.conflict, [
        '医生已检查过该儿童，回执不能撤销。如有错误，请联系检查医院',
        'The dentist has seen this child, so the tick cannot be undone. If it is wrong, tell the hospital',
      ]);
    }
    await changingResponses(system, row, () => retire(system, slips, 'dismissed'));
  });
}
