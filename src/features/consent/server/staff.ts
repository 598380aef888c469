// What staff see of a model's consents: its classes and their codes, each case's standing, and slips.
import { and, eq, inArray, sql, type SQL } from 'drizzle-orm';
import { enumeration, groupedBy, idsOf, pick } from '@/config';
import { isDeclined } from '@/dental/case';
import { choice } from '@/engine/core/fields';
import type { Values } from '@/engine/core/resource';
import { columnOf, columnsNamed, hasId, idArray, tableOf } from '@/engine/server/database';
import { read, readAll, record, type Context } from '@/engine/server/gateway';
import type { Call } from '@/engine/server/http/endpoint';
import { idIn } from '@/engine/server/http/request';
import { accepted, Code, Refusal, refuseField } from '@/engine/server/refusal';
import type { Case } from '@/features/visits/calls';
import { caseColumn, inClassOrder, inModel, notErased } from '@/features/visits/server';
import { caseResource, childFields } from '@/resources/case';
import { consentResponse } from '@/resources/consentResponse';
import { model as models } from '@/resources/model';
import type {
  CaseConsent,
  ClassKey,
  ClassState,
  ClassTokens,
  ConsentResponse,
  ModelConsents,
  Slip,
} from '../calls';
import {
  classKey,
  digest,
  ensureTokens,
  inClass,
  loadTokens,
  revokeTokens,
  type Class,
  type Holder,
} from './classes';
import { toSigned } from './responses';
import { counts, isCounting } from './standing';
import { consentSignature, signedLetter } from './tables';
import { openedIds } from './teachers';

export const CLASS_FIELDS = pick(childFields, 'grade', 'className');

export const REVOKE_FIELDS = {
  ...CLASS_FIELDS,
  which: choice(
    ['只作废', 'Only this code'],
    enumeration(['parent', '家长码', "Guardians'"], ['teacher', '教师码', "Teacher's"]),
  ),
};

/** Nobody has answered for these cases, by phone or on paper. */
export const consentMissing = and(eq(caseColumn('consent'), 'unknown'), notErased) as SQL;

/** Refuses a model outside the user's scope, which also holds its cases and responses. */
async function modelIdIn(call: Call): Promise<number> {
  return (await read(call, models, idIn(call, models))).id;
}

export async function makeClassLink(call: Call): Promise<ClassTokens> {
  const modelId = await modelIdIn(call);
  const { requestId: _requestId, ...body } = call.body;
  const one = { modelId, ...(accepted(CLASS_FIELDS, body) as unknown as ClassKey) };
  if ((await call.db.$count(tableOf(caseResource), and(inClass(one), notErased))) === 0) {
    refuseField(CLASS_FIELDS, 'className', [
      '本模型的名单中没有这个年级和班级',
      "The model's roster has no such grade and class",
    ]);
  }
  const tokenOf = await ensureTokens(call, [one]);
  return {
    parentToken: String(tokenOf(one, 'parent')),
    teacherToken: String(tokenOf(one, 'teacher')),
  };
}

export async function revokeClassLink(call: Call): Promise<void> {
  const modelId = await modelIdIn(call);
  const given: Values = { ...call.query, ...call.body };
  const grade = /^\d+$/.test(call.query.grade ?? '') ? Number(call.query.grade) : given.grade;
  const { which, ...key } = accepted(REVOKE_FIELDS, { ...given, grade });
  const one = { modelId, ...(key as unknown as ClassKey) };
  await revokeTokens(call, one, (which ?? undefined) as Holder | undefined);
}

const OF_CASE = ['version', 'consent', 'consentDate', 'contraindications'] as const;
const OF_RESPONSE = ['caseId', 'status', 'source', 'erasureAsked'] as const;

type Brief<Row, Names extends readonly (keyof Row)[]> = Pick<Row, Names[number]> &
  Class &
  Pick<Case, 'id' | 'schoolType'>;

/** Only a few columns, since an open sheet asks again and again. */
async function loadStanding(
  { db }: Context,
  modelId: number,
): Promise<[Brief<Case, typeof OF_CASE>[], Brief<ConsentResponse, typeof OF_RESPONSE>[]]> {
  const place = ['id', 'modelId', 'schoolType', 'grade', 'className'];
  const cases = await db
    .select(columnsNamed(caseResource, [...place, ...OF_CASE]))
    .from(tableOf(caseResource))
    .where(and(inModel(modelId), notErased))
    .orderBy(caseColumn('id'));
  const responses = await db
    .select(columnsNamed(consentResponse, [...place, ...OF_RESPONSE]))
    .from(tableOf(consentResponse))
    .where(hasId(consentResponse, [modelId], 'modelId'))
    .orderBy(columnOf(consentResponse, 'id'));
  return [cases, responses] as never;
}

export async function listClasses(call: Call, tokens: 'made' | 'asTheyAre'): Promise<ClassState[]> {
  const modelId = await modelIdIn(call);
  const [cases, responses] = await loadStanding(call, modelId);
  const tokenOf = await (tokens === 'made'
    ? ensureTokens(call, cases)
    : loadTokens(call, [modelId]));
  const opened = await openedIds(call, inModel(modelId));
  const byStatus = groupedBy(responses, (one) => one.status);
  const disputed = new Set(byStatus.get('disputed')?.map(({ caseId }) => caseId));
  const unmatched = groupedBy(byStatus.get('unmatched') ?? [], classKey);
  return [...groupedBy(cases.sort(inClassOrder), classKey)].map(([key, pupils]) => ({
    schoolType: pupils[0].schoolType,
    grade: pupils[0].grade,
    className: pupils[0].className,
    total: pupils.length,
    answered: pupils.filter(({ consent }) => consent !== 'unknown').length,
    given: pupils.filter(({ consent }) => consent === 'given').length,
    refused: pupils.filter(isDeclined).length,
    disputed: pupils.filter(({ id }) => disputed.has(id)).length,
    unmatched: unmatched.get(key)?.length ?? 0,
    opened: pupils.filter(({ id }) => opened.has(id)).length,
    parentToken: tokenOf(pupils[0], 'parent'),
    teacherToken: tokenOf(pupils[0], 'teacher'),
  }));
}

export async function modelConsents(call: Call): Promise<ModelConsents> {
  const [rows, responses] = await loadStanding(call, await modelIdIn(call));
  const byCase = groupedBy(responses, ({ caseId }) => caseId);
  const cases = rows.map((row): CaseConsent => {
    const all = byCase.get(row.id) ?? [];
    const latest = all.findLast(counts);
    return Object.assign(pick(row, ...OF_CASE), {
      caseId: row.id,
      responseId: latest?.id ?? null,
      source: latest?.source ?? null,
      disputed: latest?.status === 'disputed',
      erasureAsked: all.some((one) => one.erasureAsked && one.status !== 'dismissed'),
    });
  });
  const unmatched = responses.filter((one) => one.status === 'unmatched').length;
  const stamp = digest(JSON.stringify([cases, unmatched])).slice(0, 16);
  return { stamp, cases: stamp === call.query.since ? null : cases, unmatched };
}

async function slipsOf(context: Context, responses: readonly ConsentResponse[]): Promise<Slip[]> {
  const { db } = context;
  const signatures = await db
    .select()
    .from(consentSignature)
    .where(sql`${consentSignature.responseId} = any(${idArray(idsOf(responses))})`);
  const versions = [...new Set(responses.flatMap(({ letterVersion }) => letterVersion ?? []))];
  const letters = await db
    .select()
    .from(signedLetter)
    .where(inArray(signedLetter.version, versions));
  const signatureOf = new Map(signatures.map((one) => [one.responseId, one]));
  return responses.flatMap((response) => {
    const signature = signatureOf.get(response.id);
    const kept = letters.find(({ version }) => version === response.letterVersion);
    const childName = response.names.caseId;
    return signature && kept
      ? {
          ...toSigned({ response, signature }, kept.letter),
          ...pick(response, 'id', 'caseId', 'grade', 'className', 'status'),
          childName: typeof childName === 'string' ? childName : null,
        }
      : [];
  });
}

export async function modelSlips(call: Call): Promise<Slip[]> {
  const modelId = await modelIdIn(call);
  const where = and(hasId(consentResponse, [modelId], 'modelId'), isCounting);
  const responses = await readAll(call, consentResponse, where);
  await record(call, models, 'print', [{ rowId: modelId }]);
  return slipsOf(call, responses.sort(inClassOrder));
}

export async function oneSlip(call: Call): Promise<Slip> {
  const response = await read(call, consentResponse, idIn(call, consentResponse));
  const [slip] = await slipsOf(call, [response]);
  if (!slip) {
    throw new Refusal(Code.conflict, [
      '该回执不是在手机上签的，没有签名',
      'This response was not signed on a phone, so it has no signature',
    ]);
  }
  await record(call, consentResponse, 'read', [{ rowId: response.id }]);
  return slip;
}
