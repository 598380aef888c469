// Children worth looking up: timelines, two sittings, a passport, twins and likely duplicates.
// Their kindergarten years lie before the two that the figures and warnings are about.
import { and, eq } from 'drizzle-orm';
import { addDays, pick, schoolYearOf, today } from '@/config';
import { Verify } from '@/dental/case';
import { Round } from '@/dental/form';
import { PRIMARY_TEETH, teethWhere, type Teeth } from '@/dental/teeth';
import type { Values } from '@/engine/core/resource';
import { hasId } from '@/engine/server/database';
import { assign, create, createMany, readAll, update, type Context } from '@/engine/server/gateway';
import type { Case } from '@/features/visits/calls';
import { caseColumn, revisitValues } from '@/features/visits/server';
import { caseResource } from '@/resources/case';
import { doctor } from '@/resources/doctor';
import { model } from '@/resources/model';
import { school } from '@/resources/school';
import { demoAccount, demoPhone } from './people';

/** The primary teeth that are not sound, by code. */
type Findings = Readonly<Record<number, string>>;

/** For each of the followed children, what the four visits found. */
const COURSES: readonly (readonly Findings[])[] = [
  [{}, { 74: 'B' }, { 74: 'D', 85: 'B' }, { 74: 'D', 85: 'D', 54: 'B' }],
  [
    { 51: 'B', 61: 'B' },
    { 51: 'B', 61: 'B', 64: 'B' },
    { 51: 'E', 61: 'E', 64: 'D' },
    { 51: 'E', 61: 'E', 64: 'D' },
  ],
];

interface Pupil {
  readonly values: Values;
  /** At the first visit and at the revisit. */
  readonly findings?: readonly Findings[];
}

function chart(findings: Findings = {}): Teeth {
  return Object.fromEntries(
    PRIMARY_TEETH.map((tooth) => [tooth, { code: findings[tooth] ?? 'A' }]),
  );
}

/** Both fluoride visits of a year at the hospital's kindergarten. */
async function fillYear(
  context: Context,
  plan: Values & { year: number; hospitalId: number },
  pupils: readonly Pupil[],
): Promise<void> {
  const { year, hospitalId } = plan;
  const schools = await readAll(context, school, hasId(school, [hospitalId], 'hospitalId'));
  const staff = await readAll(context, doctor, hasId(doctor, [hospitalId], 'hospitalId'));
  const [schoolId, doctorId] = [schools.findLast(({ type }) => type === 1)?.id, staff.at(-1)?.id];
  let earlier: Case[] = [];
  for (const [round, day] of [`${year}-10-20`, `${year + 1}-04-20`].entries()) {
    const firstModelId = earlier[0]?.modelId;
    const { id } = await create(context, model, {
      ...plan,
      schoolId,
      startDate: day,
      endDate: day,
      ...(firstModelId && { firstModelId, yearType: Round.revisit }),
    });
    const work = { examinerId: doctorId, examDate: day, operatorId: doctorId, treatmentDate: day };
    const rows = pupils.map(({ values, findings }, at) => ({
      ...(earlier[at]
        ? revisitValues(earlier[at], id)
        : { ...values, modelId: id, consent: 'given', consentDate: day }),
      ...work,
      teeth: chart(findings?.[round]),
      fluorideApplied: true,
      fluorideMethod: 1,
    }));
    earlier = await createMany(context, caseResource, rows);
    await assign(context, caseResource, earlier, { verify: Verify.approved }, 'review');
  }
}

/** The same dentist seals the last tooth a day later, from another batch. */
async function splitSitting(context: Context, row: Case): Promise<void> {
  const [last = 0] = teethWhere(row.teeth, ({ sealed }) => sealed).slice(-1);
  const [material, next] = ['光固化树脂封闭剂', addDays(row.examDate ?? '', 1)];
  const { version } = await update(context, caseResource, row.id, {
    version: row.version,
    teeth: { ...row.teeth, [last]: { ...row.teeth?.[last], sealed: false } },
    material,
    batch: 'DEMO-A17',
  });
  const second = { treatmentDate: next > today() ? today() : next, material, batch: 'DEMO-B02' };
  await update(context, caseResource, row.id, { version, teeth: row.teeth, ...second });
}

/** Gives some of the Hangzhou hospital's second grade, which must be there already, a past. */
export async function fillChildren(context: Context, fluoride: Values): Promise<void> {
  const year = schoolYearOf(today());
  const { hospitalId: home } = await demoAccount(context, 3);
  const { hospitalId: nextDoor } = await demoAccount(context, 5);
  const ofThisYear = and(eq(caseColumn('hospitalId'), home), eq(caseColumn('year'), year));
  const sealed = (await readAll(context, caseResource, ofThisYear))
    .filter(({ sealedTeeth, idCard }) => sealedTeeth > 1 && idCard)
    .reverse();
  const [first, second, third] = sealed as [Case, Case, Case];
  await splitSitting(context, first);
  const followed = (grade: number, from: number): Pupil[] =>
    [first, second].map((row, at) => ({
      values: {
        ...pick(row, 'childId', 'name', 'gender', 'birthDate', 'idCard', 'guardianPhone'),
        grade,
        className: '1',
      },
      findings: COURSES[at]?.slice(from),
    }));
  const pupil = (name: string, born: string, serial: number, more: Values = {}): Pupil => ({
    values: {
      name,
      gender: 1,
      birthDate: `${year - 8}-${born}`,
      guardianPhone: demoPhone(90_000 + serial),
      grade: 4,
      className: '1',
      ...more,
    },
  });
  const away = { ...fluoride, hospitalId: Number(nextDoor), doctorIds: [] };
  await fillYear(context, { ...away, year: year - 3 }, followed(3, 0));
  // Twins are told apart by coming in one list. No real import has the number 0.
  const [twins, passport] = [
    { importId: 0 },
    { documentType: 'passport', documentNumber: 'DEMO00417' },
  ];
  await fillYear(context, { ...fluoride, hospitalId: Number(home), year: year - 2 }, [
    ...followed(4, 2),
    pupil('林安娜', '03-08', 1, passport),
    pupil('江依晨', '06-21', 2, twins),
    pupil('江依曦', '06-21', 2, twins),
    pupil('许梓萱', '01-17', 3),
    pupil('许子萱', '01-17', 3),
    pupil(third.name, '', 4, pick(third, 'gender', 'birthDate')),
  ]);
}
