// Keeps a supervisor from seeing the original findings. A doctor sees the cases of the models they
// are assigned to, and those children's histories, so a supervisor is kept off the team, and the
// model is left out of the histories they read. A first visit's model and its revisits' show each
// other's findings, so they are treated as one "series".
import { and, eq, inArray, or, sql, type SQL } from 'drizzle-orm';
import type { Label } from '@/config';
import type { RowOf } from '@/engine/core/resource';
import { columnOf, hasId, idsWhere, tableOf, takeTurn } from '@/engine/server/database';
import { readAll, unrestricted, type Behaviour, type Context } from '@/engine/server/gateway';
import { refuseField } from '@/engine/server/refusal';
import type { Model } from '@/features/visits/calls';
import { caseColumn } from '@/features/visits/server';
import { caseResource } from '@/resources/case';
import type { doctor } from '@/resources/doctor';
import { model as models } from '@/resources/model';
import { supervision } from '@/resources/supervision';
import { supervisionSample } from './tables';

function seriesId({ id, firstModelId }: Model): number {
  return firstModelId ?? id;
}

function seriesModelIds(series: readonly number[]): SQL {
  return idsWhere(models, or(hasId(models, series), hasId(models, series, 'firstModelId')));
}

/** Naming a supervisor and changing a team take turns, so that neither misses the other. */
export function lockSeries({ db }: Context, ...rows: readonly Model[]): Promise<void> {
  return takeTurn(db, ...rows.map((row) => `series ${seriesId(row)}`));
}

/** Its cases, with those of children who were treated in it and have since been transferred. */
function casesInSeries(series: readonly number[]): SQL {
  const ids = sql`any(array${seriesModelIds(series)})`;
  return sql`(${caseColumn('modelId')} = ${ids} or ${caseColumn('countedInId')} = ${ids})`;
}

/** Whoever is on a team of the series, and whoever has examined or treated one of its children. */
async function doctorsWhoKnow(
  context: Context,
  model: Model,
): Promise<Record<'assigned' | 'worked', Set<unknown>>> {
  const { db } = context;
  const series = [seriesId(model)];
  const inSeries = inArray(columnOf(models, 'id'), seriesModelIds(series));
  const teams = await readAll(unrestricted(context), models, inSeries);
  // The case's doctors may have changed since the draw, but the sample keeps the earlier ones.
  const drawn = sql`jsonb_path_query_array(${supervisionSample.original}, 'strict $.**.id')`;
  const workers = await db
    .selectDistinct({
      examiner: caseColumn('examinerId'),
      operator: caseColumn('operatorId'),
      inSittings: caseColumn('sittingOperatorIds'),
      drawn,
    })
    .from(tableOf(caseResource))
    .leftJoin(supervisionSample, eq(supervisionSample.caseId, caseColumn('id')))
    .where(casesInSeries(series));
  return {
    assigned: new Set(teams.flatMap(({ doctorIds }) => doctorIds)),
    worked: new Set(workers.flatMap((row) => Object.values(row).flat())),
  };
}

/** Gives a function that says why a doctor may not supervise the model, or nothing if they may. */
export async function loadObstacles(
  context: Context,
  model: Model,
): Promise<(candidate: RowOf<typeof doctor>) => Label | undefined> {
  const { assigned, worked } = await doctorsWhoKnow(context, model);
  return ({ id, enabled, supervise, hospitalId }) => {
    if (!supervise) {
      return ['该医生不是督导专家', 'This doctor is not a supervisor'];
    }
    if (!enabled) {
      return ['该医生的账号已停用', "This doctor's account is disabled"];
    }
    if (
      context.principal.viewer?.deployment?.separateSupervision &&
      hospitalId === model.hospitalId
    ) {
      return [
        '本站点要求督导专家来自其他医院',
        'On this site a supervisor must be from another hospital',
      ];
    }
    if (worked.has(id)) {
      return [
        '该医生参与了此模型或其初诊、复查的工作，已知原始结果',
        'This doctor worked on the model, its first visit or its revisit, so knows the findings',
      ];
    }
    return assigned.has(id)
      ? [
          '该医生是此模型或其初诊、复查的执行医生，能看到原始结果。请先将其移出执行医生',
          'This doctor is assigned to the model, its first visit or its revisit, so can read the findings. Take them off the team first',
        ]
      : undefined;
  };
}

/** The series that these doctors have yet to re-examine. */
function seriesAwaiting(
  { db }: Context,
  doctorIds: readonly number[],
): Promise<{ series: number; supervisorId: unknown }[]> {
  return db
    .select({
      series: sql<number>`coalesce(${columnOf(models, 'firstModelId')}, ${columnOf(models, 'id')})`,
      supervisorId: columnOf(supervision, 'supervisorId'),
    })
    .from(tableOf(supervision))
    .innerJoin(tableOf(models), eq(columnOf(models, 'id'), columnOf(supervision, 'modelId')))
    .where(
      and(
        hasId(supervision, doctorIds, 'supervisorId'),
        eq(columnOf(supervision, 'status'), 'waiting'),
      ),
    );
}

/** Refuses models, just written, whose team includes a doctor who is supervising its series. */
async function keepSupervisorsOffTeams(context: Context, rows: readonly Model[]): Promise<void> {
  await lockSeries(context, ...rows);
  const awaiting = await seriesAwaiting(
    context,
    rows.flatMap(({ doctorIds }) => doctorIds),
  );
  for (const model of rows) {
    const at = model.doctorIds.findIndex((id) =>
      awaiting.some(
        ({ series, supervisorId }) => series === seriesId(model) && supervisorId === id,
      ),
    );
    if (at >= 0) {
      const name = model.names.doctorIds?.[at];
      refuseField(models.fields, 'doctorIds', [
        `${name}正在督导这项工作，提交复核之前不能加入`,
        `${name} is supervising this work, and cannot join it before submitting`,
      ]);
    }
  }
}

export const teamBehaviour: Behaviour<typeof models> = {
  afterCreations: keepSupervisorsOffTeams,
  afterUpdate: (context, row) => keepSupervisorsOffTeams(context, [row]),
};

/** A condition that leaves out the cases of any series that the user has yet to re-examine. */
export async function notWithheld(context: Context): Promise<SQL | undefined> {
  const { viewer } = context.principal;
  const awaited = viewer ? await seriesAwaiting(context, [viewer.id]) : [];
  const series = awaited.map((row) => row.series);
  return series.length > 0 ? sql`${casesInSeries(series)} is not true` : undefined;
}
