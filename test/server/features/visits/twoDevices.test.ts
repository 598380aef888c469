// Two tablets work on one child over a network that drops, repeats and reorders their requests.
// The sheet's edits, the queue, its store and the server are the product's own.
import 'fake-indexeddb/auto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pick } from '../../../../src/config';
import { ApiError, NO_ANSWER } from '../../../../src/engine/web/api/ApiError';
import { VISIT_CALLS } from '../../../../src/features/visits/calls';
import { currentRoster } from '../../../../src/features/visits/web/exam/roster';
import { editBetween, examContext, prepare } from '../../../../src/features/visits/web/exam/saving';
import { merged, settled } from '../../../../src/features/visits/web/queue/merge';
import { hasChanges, idsIn, toSave } from '../../../../src/features/visits/web/queue/saves';
import { sendAll } from '../../../../src/features/visits/web/queue/send';
import { changeWork, listWork } from '../../../../src/features/visits/web/queue/store';
import { fuzz, FUZZING } from '../../../support/fuzz';
import { CASES, MODELS, startProgramme } from '../../../support/programme';

const { admin, doctor, doctorId, newModel, newCase } = await startProgramme();
const colleague = (await admin.rows('/api/sys/doctor')).find(({ id }) => id !== doctorId);
const model = await newModel({ doctorIds: [doctorId, colleague.id] });
const sheet = await doctor.get(`${MODELS}/${model.id}/sheet`);

const MOLARS = [16, 26, 36, 46];
const SOUND = { code: '0' };
const DUE = { ...SOUND, indicated: true };
const SEALED = { ...DUE, sealed: true };
const TODAY = '2020-10-09';

const rank = (tooth) => Number(!!tooth.indicated) + Number(!!tooth.sealed);
/** Whether a tooth says all that a mark said. */
const covers = (tooth, mark) => tooth?.code === mark.code && rank(tooth) >= rank(mark);
const sittingOf = ({ operatorId, treatedOn, batch }) => ({ operatorId, treatedOn, batch });

/**
 * Every mark that was made. One lapses only when a dentist who sees its like marks or chooses
 * otherwise, since two equal marks are one record.
 */
function newLedger() {
  const overruled = [];
  return {
    marks: [],
    overrule: (number, seen, instead) => overruled.push({ number, seen, instead }),
    hasLapsed: ({ number, mark }) =>
      overruled.some(
        (one) => one.number === number && covers(one.seen, mark) && !covers(one.instead, mark),
      ),
  };
}

function newTablet(client, dentistId, first, ledger, delayed, seen) {
  const owner = `${first.id} ${dentistId}`;
  const store = { list: () => listWork(owner), take: (step) => changeWork(owner, step) };
  let stored = first;
  let faults = [];
  const onRow = (row) => (stored = row.version > stored.version ? row : stored);
  async function post(waiting) {
    const saves = waiting.map((save) => ({
      ids: idsIn(save),
      ...pick(save, 'caseId', 'version', 'changes'),
    }));
    const deliver = () => client.post(VISIT_CALLS.saves, { saves });
    const fault = faults.shift();
    if (fault === 'late' || fault === 'echo') {
      delayed.push(deliver);
    }
    const copies = { late: 0, drop: 0, repeat: 2 }[fault] ?? 1;
    const [answer] = await Promise.all(Array.from({ length: copies }, deliver));
    if (!answer || fault === 'unanswered') {
      throw new ApiError(NO_ANSWER, 'No answer');
    }
    seen.stale += Number(!!answer[0].refusal?.data?.stale);
    return answer;
  }
  const sender = { store, post, onRows: async (rows) => rows.forEach(([, row]) => onRow(row)) };

  return {
    store,
    async mark({ number, mark }, step) {
      const queued = { waiting: await store.list(), answered: new Map(), aliases: new Map() };
      const [{ row }] = currentRoster({ ...sheet, cases: [stored] }, queued);
      const shown = row.teeth[number];
      // A tooth that is changed and changed back holds no new record, so no mark is made twice.
      const isSpent = ledger.marks.some(
        (one) => one.number === number && ledger.hasLapsed(one) && one.mark.code === mark.code,
      );
      if (shown && (covers(shown, mark) || isSpent)) {
        return;
      }
      const day = `2020-10-0${1 + Math.min(8, Math.floor(step / 2))}`;
      const sitting = { operatorId: dentistId, treatedOn: day, batch: `B${step}` };
      const team = { ...sitting, examinerId: dentistId, examDate: day, treatmentDate: day };
      // The first mark comes with "the rest are sound".
      const rest = MOLARS.filter((one) => !row.teeth[one]).map((one) => [one, SOUND]);
      const marked = { ...Object.fromEntries(rest), [number]: mark };
      const { values, problems } = prepare(
        row,
        { teeth: { ...row.teeth, ...marked } },
        { ...team, material: null, fluorideMethod: null },
        examContext(sheet, row, TODAY),
      );
      expect(problems).toBeUndefined();
      ledger.overrule(number, shown, mark);
      for (const [at, one] of Object.entries(marked)) {
        ledger.marks.push({ number: Number(at), mark: one, sitting: one.sealed && sitting });
      }
      await store.take({ add: [toSave(editBetween(row, values))] });
    },
    async send(given = []) {
      faults = [...given];
      await sendAll(sender).catch((error) => error.status === NO_ANSWER || Promise.reject(error));
    },
    refresh: async () => onRow(await client.get(`${CASES}/${first.id}`)),
    async choose(sides) {
      const saves = await store.list();
      const hold = saves.find((save) => save.hold)?.hold;
      if (!hold) {
        return;
      }
      expect(hold).toMatchObject({ kind: 'conflict' });
      const choices = {};
      for (const [index, clash] of merged(saves, stored).clashes.entries()) {
        const number = Number(clash.key.split('.')[1]);
        const side = sides[index % sides.length];
        const [kept, other] = [side, side === 'mine' ? 'theirs' : 'mine'].map(
          (one) => clash[one].teeth?.[number],
        );
        expect(kept?.code, `a needless question about ${clash.key}`).not.toBe(other?.code);
        ledger.overrule(number, other, kept);
        choices[clash.key] = side;
        seen.asked += 1;
      }
      const add = settled(saves, stored, choices).filter(hasChanges).map(toSave);
      await store.take({ add, remove: saves });
    },
  };
}

const anySides = fc.array(fc.constantFrom('mine', 'theirs'), { minLength: 1, maxLength: 3 });
const anyMark = fc.record({
  number: fc.constantFrom(...MOLARS),
  mark: fc.constantFrom(SEALED, SEALED, SEALED, DUE, { code: '1' }, { code: '3' }),
});
const anyFaults = fc.array(
  fc.constantFrom('none', 'drop', 'unanswered', 'repeat', 'late', 'echo'),
  {
    maxLength: 3,
  },
);
const step = (weight, action, given) => ({
  weight,
  arbitrary: fc.record({ action: fc.constant(action), tablet: fc.nat(1), given }),
});
const anyDay = fc.noBias(
  fc.record({
    steps: fc.array(
      fc.oneof(
        step(6, 'mark', anyMark),
        step(4, 'send', anyFaults),
        step(2, 'arrive', fc.nat(5)),
        step(2, 'refresh', fc.constant(null)),
        step(1, 'choose', anySides),
      ),
      { minLength: 6, maxLength: 18, size: 'max' },
    ),
    sides: anySides,
  }),
);

test("two tablets on a bad network lose no tooth's record", FUZZING, async () => {
  const seen = { stale: 0, asked: 0, late: 0 };
  await fuzz(40, anyDay, async ({ steps, sides }) => {
    const first = await newCase(model, { consent: 'given', consentDate: '2020-09-20' });
    const [ledger, delayed] = [newLedger(), []];
    const tablets = [
      newTablet(doctor, doctorId, first, ledger, delayed, seen),
      newTablet(admin, colleague.id, first, ledger, delayed, seen),
    ];
    for (const [index, { action, tablet, given }] of steps.entries()) {
      if (action === 'arrive') {
        seen.late += Number(!!(await delayed.splice(given % delayed.length, 1)[0]?.()));
      } else {
        await tablets[tablet][action](given, index);
      }
    }
    for (const tablet of tablets) {
      for (let round = 0; round < 3; round += 1) {
        await tablet.choose(sides);
        await tablet.send();
      }
      expect(await tablet.store.list()).toEqual([]);
    }
    for (const deliver of delayed.toReversed()) {
      await deliver();
    }

    const { teeth } = await admin.get(`${CASES}/${first.id}`);
    for (const number of MOLARS) {
      const [tooth, made] = [teeth[number], ledger.marks.filter((one) => one.number === number)];
      const standing = made.filter((one) => !ledger.hasLapsed(one));
      expect(standing.filter(({ mark }) => !covers(tooth, mark))).toEqual([]);
      // Nor is anything made up: the tooth is as someone marked it, in their sitting.
      expect(!tooth || made.some(({ mark }) => covers(mark, tooth))).toBe(true);
      const sittings = made.map(({ sitting }) => sitting).filter(Boolean);
      expect([undefined, ...sittings]).toContainEqual(tooth?.sealed && sittingOf(tooth));
      expect(standing.filter(({ sitting }) => sitting?.treatedOn < tooth?.treatedOn)).toEqual([]);
    }
  });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(0);
});
