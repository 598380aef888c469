// Writes that want the same rows at the same moment.
import { sql } from 'drizzle-orm';
import { describe, expect, test, vi } from 'vitest';
import { hasId } from '../../../src/engine/server/database/tables';
import {
  inTransaction,
  readLocked,
  systemPrincipal,
  update,
} from '../../../src/engine/server/gateway';
import { caseResource } from '../../../src/resources/case';
import { behaviours } from '../../../src/server/features';
import { rosterCsv, uploadRoster } from '../../support/children';
import { CASES, FLUORIDE, MODELS, REVISIT, startProgramme } from '../../support/programme';
import { onPostgres } from '../../support/site';

const LIST = `${CASES}/list`;
const world = await startProgramme();

// The embedded database has one connection, so its writes never meet.
describe.runIf(onPostgres)('a save that holds its case goes through, and so does', () => {
  const { site, admin, newModel, newCase, newChild } = world;

  /** Starts `work` once a save has locked its case, and lets the save go on once `work` waits for it. */
  async function duringSave({ id }, work) {
    const outer = { db: site.db, principal: systemPrincipal('test'), behaviours };
    let working;
    await inTransaction(outer, async (context) => {
      const [{ version }] = await readLocked(context, caseResource, hasId(caseResource, [id]));
      const [{ pid }] = (await context.db.execute(sql`select pg_backend_pid() as pid`)).rows;
      const waiting = `select from pg_stat_activity where ${pid} = any(pg_blocking_pids(pid))`;
      // A save that loses a deadlock comes here again.
      if (!working) {
        working = work();
        await vi.waitUntil(async () => (await site.query(waiting)).length > 0, 120_000);
      }
      await update(context, caseResource, id, { version, className: '9' });
    });
    return working;
  }

  async function transfer() {
    const [former, model, children] = [
      await newModel(),
      await newModel(),
      [newChild(), newChild()],
    ];
    await newCase(former, children[0]);
    const last = await newCase(former, children[1]);
    const send = () => uploadRoster(admin, rosterCsv(children), { modelId: model.id });
    return { model, last, send };
  }

  test('a roster that moves the child', async () => {
    const { model, last, send } = await transfer();
    expect(await duringSave(last, send)).toMatchObject({ code: 200 });
    expect((await admin.get(LIST, { modelId: model.id })).total).toBe(2);
  });

  test('the undoing of that roster', async () => {
    const { model, last, send } = await transfer();
    const undo = `${MODELS}/${model.id}/imports/${(await send()).data.importId}/undo`;
    const answer = await duringSave(last, () => admin.call('POST', undo, { body: {} }));
    expect(answer).toMatchObject({ code: 200, data: { movedBack: 2 } });
  });

  test('the erasure of a schoolmate whom its note names', async () => {
    const model = await newModel();
    const { id, name } = await newCase(model, { name: '司空澹澐' });
    const mate = await newCase(model, { note: `与${name}同桌` });
    const body = { caseIds: [id], request: '1' };
    const erase = () => admin.call('POST', `${CASES}/${id}/erasure`, { body });
    expect(await duringSave(mate, erase)).toMatchObject({ code: 200 });
    const saved = await admin.get(`${CASES}/${mate.id}`);
    expect(saved).toMatchObject({ note: '与***同桌', className: '9' });
  });

  test('a withdrawal at its first visit, which locks the two cases in the other order', async () => {
    const model = await newModel({ modelTypeId: FLUORIDE });
    const { id, version } = await newCase(model, { consent: 'given', consentDate: '2020-09-20' });
    const { id: modelId } = await admin.post(`${MODELS}/${model.id}/revisit`, REVISIT);
    const [revisit] = await admin.rows(CASES, { modelId });
    const body = { version, consent: 'withdrawn' };
    const withdraw = () => admin.call('PUT', `${CASES}/${id}`, { body });
    expect(await duringSave(revisit, withdraw)).toMatchObject({ code: 200 });
    const saved = await admin.get(`${CASES}/${revisit.id}`);
    expect(saved).toMatchObject({ consent: 'withdrawn', className: '9' });
  });
});
