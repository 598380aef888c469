// The importer of rosters: it enrols the children of a file in one model.
import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { MAX_INTEGER } from '@/config';
import { ageOn, isOutOfAge } from '@/dental/case';
import { shape } from '@/engine/core/openapi/schemas';
import { only } from '@/engine/core/record';
import type { Values } from '@/engine/core/resource';
import { masked } from '@/engine/core/sensitive';
import type { SheetPlace } from '@/engine/core/wire';
import { insertLater, type Context, type Write } from '@/engine/server/gateway';
import { idIn } from '@/engine/server/http/request';
import type { Importer } from '@/engine/server/import/pipeline';
import { caseResource } from '@/resources/case';
import { model as models } from '@/resources/model';
import {
  ROSTER_COLUMNS,
  VISIT_CALLS,
  type Model,
  type RosterChild,
  type RosterColumn,
  type RosterProblem,
  type RosterReading,
  type RosterResult,
} from '../../calls';
import { changesTo, planEnrolment, refuseUnlessOpen, type Entrant } from '../enrol';
import { takeTurnToMatch } from '../identity/known';
import { loadModelSetup, schoolTypeFor } from '../modelSetup';
import { placeChildren, type Placement } from '../placement';
import { rosterImport } from '../tables';
import { describeTemplate, readRoster } from './index';

function json<Output>(schema: z.ZodType<Output>): z.ZodType<Output> {
  return z.preprocess((text: string) => {
    try {
      return JSON.parse(text) as unknown;
    } catch {
      return null;
    }
  }, schema);
}

const column = z.enum([...(Object.keys(ROSTER_COLUMNS) as RosterColumn[]), 'ignored']);

const place = z.object({ sheet: z.string(), row: z.number() });
const match = z.union([z.number().int(), z.enum(['new', 'again'])]);

const form = z.object({
  modelId: z.coerce.number().int().min(1).max(MAX_INTEGER),
  mapping: json(z.record(z.string(), column)).optional(),
  withoutIdCard: json(z.array(place)).optional(),
  matches: json(z.array(place.extend({ match }))).optional(),
});

function placeKey({ sheet, row }: SheetPlace): string {
  return `${row} ${sheet}`;
}

/** Adds the children whom the user wants without their damaged ID number, and drops their problems. */
function waiveIdCards(
  reading: RosterReading,
  places: readonly SheetPlace[],
): [RosterChild[], RosterProblem[]] {
  const waived = new Set(places.map(placeKey));
  const childIn = (problem: RosterProblem): RosterChild | undefined =>
    waived.has(placeKey(problem)) ? problem.withoutIdCard : undefined;
  return [
    [...reading.children, ...reading.problems.flatMap((problem) => childIn(problem) ?? [])],
    reading.problems.filter((problem) => !childIn(problem)),
  ];
}

/** What the child's case has now in the fields that the row will change. */
function replacedBy(child: Entrant, placement: Placement): Values {
  if (placement.outcome === 'added' || placement.outcome === 'refused') {
    return {};
  }
  const { found } = placement;
  const changes = changesTo(found, child);
  return only(masked(caseResource, { ...found, ...found.case }), (name) => name in changes);
}

/** Its write gives the id by which the import can be undone, or null if it changes nothing. */
async function planUndoable(
  context: Context,
  model: Model,
  fileName: string,
  children: Entrant[],
  placements: Placement[],
  changesRoster: boolean,
): Promise<Write<number | null>> {
  const entry = { modelId: model.id, fileName, createdBy: context.principal.name };
  const [id = null] = await insertLater(context, rosterImport, changesRoster ? [entry] : []);
  const write = await planEnrolment(context, model, children, placements, id);
  return async (now) => {
    const { addedIds, moves } = await write(now);
    if (id !== null) {
      await now.db
        .update(rosterImport)
        .set({ added: addedIds.length, moves })
        .where(eq(rosterImport.id, id));
    }
    return id;
  };
}

export const rosterImporter: Importer<typeof form, RosterReading> = {
  resource: models,
  paths: [VISIT_CALLS.rosterUpload, VISIT_CALLS.rosterUpload.slice(0, -1)],
  form,
  uploadCall: {
    summary: ['导入名单', 'Import a roster into a model'],
    access: { right: 'import', of: models },
    answer: shape<RosterResult>('RosterResult'),
  },
  templateCall: {
    path: VISIT_CALLS.rosterTemplate,
    summary: ['名单模板', "A roster template for the model's school"],
    access: { right: 'read', of: models },
  },
  async template(call) {
    const setup = await loadModelSetup(call, idIn(call, models));
    const fileName = `${setup.model.displayName} 名单模板.xlsx`;
    return { ...describeTemplate(schoolTypeFor(setup)), fileName };
  },
  async open(outer, { fileName, fields, say }) {
    const { modelId, mapping, withoutIdCard = [], matches = [] } = fields;
    const answers = new Map(matches.map((answer) => [placeKey(answer), answer.match]));
    const setup = await loadModelSetup(outer, modelId);
    const { model, type } = setup;
    const schoolType = schoolTypeFor(setup);
    refuseUnlessOpen(model);
    return {
      read: (bytes) => readRoster(bytes, { schoolType, year: model.year, mapping }),
      lock: (context) => takeTurnToMatch(context, model.edition),
      planned: true,
      async apply(context, reading, checkTime) {
        const [rows, problems] = waiveIdCards(reading, withoutIdCard);
        const children = rows.map(({ sheet: _sheet, row: _row, ...child }) => child);
        const placements = await placeChildren(context, model, children, {
          settlements: rows.map((row) => answers.get(placeKey(row))),
        });
        const accepted = rows.flatMap((row, index) => {
          const placement = placements[index] as Placement;
          if (placement.outcome === 'refused') {
            const { reason: message, question } = placement;
            problems.push({
              sheet: row.sheet,
              row: row.row,
              message,
              ...(question && { question, child: row }),
            });
            return [];
          }
          const age = ageOn(model.startDate, row.birthDate);
          const replaces = replacedBy(row, placement);
          return { outcome: placement.outcome, outOfAge: isOutOfAge(age, type), replaces, ...row };
        });
        const changesRoster = accepted.some(
          ({ outcome, replaces }) => outcome !== 'present' || Object.keys(replaces).length > 0,
        );
        checkTime();
        // The placements tell a preview all it needs, so it is spared the writes.
        const write = context.preview
          ? undefined
          : await planUndoable(context, model, fileName, children, placements, changesRoster);
        return async (now) => {
          const importId = (await write?.(now)) ?? null;
          const answer: RosterResult = {
            schoolType,
            headers: reading.headers,
            children: accepted,
            problems: problems.map((problem) => ({ ...problem, message: say(problem.message) })),
            warnings: reading.warnings.map((one) => ({ ...one, message: say(one.message) })),
            importId,
          };
          return { answer, rowIds: importId === null ? [] : [model.id] };
        };
      },
    };
  },
};
