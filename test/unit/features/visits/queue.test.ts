import { expect, test } from 'vitest';
import { ApiError } from '../../../../src/engine/web/api/ApiError';
import { among, edited, editorAt } from '../../../../src/features/visits/web/exam/drafts';
import { currentRoster } from '../../../../src/features/visits/web/exam/roster';
import { editBetween } from '../../../../src/features/visits/web/exam/saving';
import { toSave } from '../../../../src/features/visits/web/queue/saves';
import { sendAll } from '../../../../src/features/visits/web/queue/send';
import { afterStep } from '../../../../src/features/visits/web/queue/store';
import {
  blankCase,
  enrolledAgain,
  givenTo,
  groundsOf,
  walkIn,
} from '../../../../src/features/visits/web/queue/walkIns';

const caseOf = (id, values) => ({
  ...blankCase({ modelId: 1, caseId: id }),
  name: `儿童${id}`,
  version: 1,
  ...values,
});
const noteFor = (id) => toSave(editBetween(caseOf(id), { note: '备注' }));
const accept = (saves) =>
  saves.map(({ caseId, changes }) => ({
    row: caseOf(caseId, { ...changes, version: 2 }),
    fresh: true,
  }));

function senderWith(work, post, call) {
  const sender = {
    work,
    post: async (saves) => post(saves),
    call: async (queued) => call(queued),
    onRows: async () => {},
    store: {
      list: async () => sender.work,
      take: async (step) => (sender.work = afterStep(sender.work, step)),
    },
  };
  return sender;
}

test('500 saves go in a few requests, and those with photos last', async () => {
  const photos = [{ key: 'on-device/1', name: 'a.png', mime: 'image/png', size: 1 }];
  const notes = Array.from({ length: 499 }, (_, at) => noteFor(at + 2));
  const batches = [];
  const sender = senderWith([toSave(editBetween(caseOf(1), { photos })), ...notes], (saves) => {
    batches.push(saves.map(({ caseId }) => caseId));
    return accept(saves);
  });
  await sendAll(sender);
  expect(batches.map(({ length }) => length)).toEqual([5, 10, 20, 40, 80, 100, 100, 100, 44, 1]);
  expect([batches.at(-1), sender.work]).toEqual([[1], []]);
});

test('a save on which the server fails holds up no other child', async () => {
  const sender = senderWith([1, 2, 3, 4, 5, 6].map(noteFor), (saves) => {
    if (saves.some(({ caseId }) => caseId === 2)) {
      throw new ApiError(500, 'Failed');
    }
    return accept(saves);
  });
  await expect(sendAll(sender)).rejects.toThrow('Failed');
  expect(sender.work.map(({ caseId, hold }) => [caseId, hold])).toEqual([[2, undefined]]);
});

test('a refused call holds the later ones of its subject only', async () => {
  const calls = ['a1', 'b1', 'a2'].map((id) => ({ id, requestId: id, subject: id[0], call: {} }));
  const sender = senderWith(calls, accept, ({ id }) => {
    if (id === 'a1') {
      throw new ApiError(400, 'Refused');
    }
  });
  await sendAll(sender);
  expect(sender.work).toMatchObject([{ id: 'a1', hold: { message: 'Refused' } }, { id: 'a2' }]);
});

test('a photo that cannot be sent holds up no call', async () => {
  const photos = [{ key: 'on-device/1', mime: 'image/png' }];
  const work = [toSave(editBetween(caseOf(1), { photos })), { id: 'a', subject: 'a', call: {} }];
  const sender = senderWith(
    work,
    () => Promise.reject(new ApiError(503, 'Full')),
    () => {},
  );
  await expect(sendAll(sender)).rejects.toThrow('Full');
  expect(sender.work).toEqual([work[0]]);
});

test("after a restore, a save or draft is not shown on the child who has got its case's id", () => {
  const [lost, other] = ['2025-10-01', '2025-10-02'].map((createdAt) => caseOf(1, { createdAt }));
  const waiting = [{ ...noteFor(1), about: { createdAt: lost.createdAt } }];
  const queued = { waiting, answered: new Map(), aliases: new Map() };
  expect(currentRoster({ cases: [other] }, queued)).toEqual([
    { stored: other, row: other, saves: [] },
  ]);
  const editor = edited(editorAt(1), lost, { note: '备注' });
  expect([among(editor, [lost]), among(editor, [other])]).toEqual([editor, editorAt(1)]);
});

test('work is added once, and a swap of what another window has changed is left out', () => {
  const [one, other] = [noteFor(1), noteFor(2)];
  expect(afterStep([one], { add: [{ ...one, version: 9 }, other, other] })).toEqual([one, other]);
  const changed = { ...one, requestId: 'later' };
  expect(afterStep([changed], { swaps: [{ old: [one], next: [] }] })).toEqual([changed]);
});

test('a second sitting whose case has gone keeps both sittings, and consent only for its own child', () => {
  const due = { code: '0', indicated: true };
  const sealed = (operatorId, treatedOn) => ({ ...due, sealed: true, operatorId, treatedOn });
  const teeth = { 16: sealed(4, '2025-10-01'), 26: due };
  const consent = { consent: 'given', consentDate: '2025-09-01' };
  const row = caseOf(7, { ...consent, status: 2, examDate: '2025-10-01', examinerId: 4, teeth });
  const edit = editBetween(row, { teeth: { ...teeth, 26: sealed(5, '2025-11-01') } });
  const saves = [toSave({ ...edit, grounds: groundsOf(row) })];
  const exam = {
    examDate: '2025-10-01',
    operatorId: 4,
    teeth: { 16: { sealed: true }, 26: { sealed: true } },
    sittings: [{ teeth: [26], operatorId: 5, treatedOn: '2025-11-01' }],
  };

  const [enrolment, again] = enrolledAgain(saves, walkIn(1, { name: row.name }, {}));
  expect(enrolment.caseId).toBeLessThan(0);
  expect(again).toMatchObject({ caseId: enrolment.caseId, changes: { ...exam, ...consent } });
  const given = givenTo(saves, caseOf(8));
  expect(given).toMatchObject({ caseId: 8, version: 0, changes: exam });
  expect(given.changes).not.toHaveProperty('consent');
});
