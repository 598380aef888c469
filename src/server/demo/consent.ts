// One class whose guardians have answered in each of the ways that they can.
import { and, eq } from 'drizzle-orm';
import { schoolYearOf, today } from '@/config';
import { Programme, Round } from '@/dental/form';
import { columnOf } from '@/engine/server/database';
import { readAll, readLocked, update, type Context } from '@/engine/server/gateway';
import type { Answer, Claim } from '@/features/consent/calls';
import { addUnsigned, changingResponses, storeResponse } from '@/features/consent/server';
import type { Case } from '@/features/visits/calls';
import { caseColumn } from '@/features/visits/server';
import { caseResource } from '@/resources/case';
import { model } from '@/resources/model';

const SIGNATURE = [
  [90, 80, 230, 70],
  [160, 40, 155, 240],
  [70, 240, 250, 230],
  [310, 90, 400, 60, 360, 160, 450, 130, 420, 240, 530, 170],
];

function respond(
  system: Context,
  row: Case,
  said: Partial<Pick<Answer, 'treatment' | 'contraindications'>> = {},
  claim: Partial<Claim> = {},
): Promise<string> {
  return storeResponse(
    system,
    row,
    {
      name: row.name,
      phoneDigits: row.guardianPhone?.slice(-4),
      birthDate: row.birthDate,
      guardianName: '林静',
      relation: 'mother',
      ...claim,
    },
    { treatment: 'given', keepData: 'given', contraindications: [], signature: SIGNATURE, ...said },
  );
}

type Story = (system: Context, row: Case) => Promise<unknown>;

const STORIES: readonly Story[] = [
  respond,
  (system, row) =>
    respond(system, row, { contraindications: ['asthma'] }, { guardianName: '周敏' }),
  (system, row) => respond(system, row, { treatment: 'refused' }, { guardianName: '何芳' }),
  async (system, row) => {
    await respond(system, row, {}, { guardianName: '许丽' });
    await respond(
      system,
      row,
      { treatment: 'refused' },
      { guardianName: '高峰', relation: 'father' },
    );
  },
  (system, row) =>
    respond(system, row, {}, { name: `${row.name.slice(0, -1)}宝`, guardianName: '唐慧' }),
  (system, row) =>
    changingResponses(system, row, () =>
      addUnsigned(system, row, { source: 'paper', treatment: 'given', keepData: 'given' }),
    ),
  // This family has not answered.
  async () => undefined,
];

/** The last children of this year's fluoride visit, whom nobody has examined. */
export async function fillConsent(system: Context, hospitalId?: number): Promise<void> {
  const [visit] = await readAll(
    system,
    model,
    and(
      eq(columnOf(model, 'hospitalId'), hospitalId),
      eq(columnOf(model, 'type'), Programme.fluoride),
      eq(columnOf(model, 'year'), schoolYearOf(today())),
      eq(columnOf(model, 'yearType'), Round.firstVisit),
      eq(columnOf(model, 'appointment'), false),
    ),
  );
  const where = and(eq(caseColumn('modelId'), visit?.id), eq(caseColumn('className'), '2'));
  const cases = (await readLocked(system, caseResource, where)).slice(-STORIES.length);
  for (const [at, { id, version }] of cases.entries()) {
    const unasked = { version, consent: 'unknown', consentDate: null };
    await STORIES[at]?.(system, await update(system, caseResource, id, unasked));
  }
}
