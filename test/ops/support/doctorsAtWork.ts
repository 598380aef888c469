// Several doctors who keep saving exams, and a note of every save that the server acknowledged.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, vi } from 'vitest';
import { recount } from '../../../src/features/statistics/server/tally';
import { inDatabase } from '../../support/backups';
import { childNumbered } from '../../support/children';
import { planVisit } from '../../support/visit';

const CASES = '/api/fad/diagnose';

export const eventually = (check) => vi.waitFor(check, { timeout: 120_000, interval: 20 });

export async function doctorsAtWork(url, count) {
  const { model, exam, ...visit } = await planVisit(url);
  const doctor = visit.doctor.with({ Language: 'en' });
  const saves = [];
  /** Each answer that was not a success. A call that got no answer is noted as `none`. */
  const failures = [];
  let [serial, isWorking] = [0, false];
  let loops;

  async function save(method, path, body) {
    const { code, message, data } = await doctor.call(method, path, { body }).catch(() => ({}));
    if (code === 200) {
      saves.push(data);
      return data;
    }
    failures.push(code ? `${code} ${message}` : 'none');
    await sleep(50);
  }

  async function keepSaving() {
    while (isWorking) {
      const row = await save('POST', CASES, { modelId: model.id, ...childNumbered(++serial) });
      if (row) {
        const requestId = `exam-${row.id}`;
        await save('PUT', `${CASES}/${row.id}`, { version: row.version, requestId, ...exam });
      }
    }
  }

  return {
    doctor,
    saves,
    failures,
    start() {
      isWorking = true;
      loops = Array.from({ length: count }, keepSaving);
    },
    async stop() {
      isWorking = false;
      await Promise.all(loops);
    },
    /** Waits until so many more of the list's entries have come. */
    more(list, number) {
      const wanted = list.length + number;
      return eventually(() => expect(list.length).toBeGreaterThanOrEqual(wanted));
    },
    /** Every acknowledged save is there, and every stored one has its audit row and its share of the tally. */
    expectNothingLost: (location) =>
      inDatabase(location, async (query, db) => {
        const rows = await query(`
          select id, name, version, teeth,
            (select count(*)::int from audit where resource = 'diagnose' and row_id = diagnose.id) as audits
          from diagnose where model_id = ${model.id}`);
        const stored = new Map(rows.map((row) => [row.id, row]));
        const lost = saves.filter(({ id, name, version }) => {
          const row = stored.get(id);
          return row?.name !== name || row.version < version;
        });
        expect(lost).toEqual([]);
        expect(rows.filter(({ version, audits }) => audits !== version)).toEqual([]);
        const { operatorId, treatmentDate: treatedOn } = exam;
        const stamped = { ...exam.teeth[16], operatorId, treatedOn };
        for (const { teeth } of rows.filter(({ version }) => version > 1)) {
          expect(teeth).toEqual({ ...exam.teeth, 16: stamped, 26: stamped, 36: stamped });
        }
        const strays =
          "select row_id from audit where resource = 'diagnose' and row_id not in (select id from diagnose)";
        expect(await query(strays)).toEqual([]);
        const tally = () => query('select tally::text from tally order by 1');
        const kept = await tally();
        await db.transaction(recount);
        expect(kept).toEqual(await tally());
      }),
  };
}
