// Two hospitals work through two years of muddled lists. The test keeps its own ledger of who is who
// and who sealed what, and after every step the product must agree with it and with a recount.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rosterCsv, uploadRoster } from '../../../support/children';
import { fuzz, FUZZING } from '../../../support/fuzz';
import { CASES, MODELS, SEALANT, SEALED, startProgramme } from '../../../support/programme';
import { amountsIn, sumOf, withReferrals } from '../../../support/recount';

const { site, root, admin, ningbo, newModel, newChild } = await startProgramme();
const SIDES = await Promise.all(
  [admin, ningbo].map(async (client) => ({
    client,
    doctors: (await client.rows('/api/sys/doctor')).slice(0, 3).map(({ id }) => id),
  })),
);
const MOLARS = [16, 26, 36, 46];
const done = {};
let serial = 0;

/**
 * The ledger. An entry is a case: `{ id, owner, model, details, sealed }`, where `owner` stands for
 * the child whom it must belong to, and `sealed` has each tooth's `{ doctor, day, model, verify }`.
 * `verify` is what the hospital that sealed it last said.
 */
async function newWorld(firstYear) {
  const models = [];
  for (const year of [firstYear, firstYear + 1]) {
    for (const side of SIDES) {
      const dates = { year, startDate: `${year}-10-01`, endDate: `${year}-12-31` };
      models.push({ ...(await newModel({ ...dates, doctorIds: [] }, side.client)), side });
    }
  }
  return { firstYear, models, entries: [], merges: [], day: 0 };
}

const stored = ({ id }) => root.get(`${CASES}/${id}`);
const asListed = ({ name, gender, birthDate, idCard, guardianPhone, grade, className }) => ({
  name,
  gender,
  birthDate,
  idCard,
  guardianPhone,
  grade,
  className,
});
const inModel = ({ entries }, model) => entries.filter((entry) => entry.model === model);
const isMerged = ({ merges }, { owner }) => merges.some(({ stays }) => stays === owner);
/** A duplicate looks like its original, so the two are left alone until they are merged. */
const plain = (world) =>
  world.entries.filter(
    (entry) => !entry.owner.hasDuplicate && !entry.owner.original && !isMerged(world, entry),
  );

/** Imports a list, and answers each question truthfully. `rows` are `{ details, owner }`. */
async function importList(world, model, rows) {
  const send = async (fields) =>
    (
      await uploadRoster(model.side.client, rosterCsv(rows.map(({ details }) => details)), {
        modelId: model.id,
        ...fields,
      })
    ).data;
  const matches = [];
  for (const { sheet, row } of (await send({ preview: true })).problems) {
    const known = world.entries.find(({ owner }) => owner === rows[row - 2].owner);
    matches.push({ sheet, row, match: known ? (await stored(known)).childId : 'new' });
    done.asked = true;
  }
  expect((await send({ matches })).problems).toEqual([]);
  const cases = await root.rows(CASES, { modelId: model.id });
  for (const { details, owner } of rows) {
    const { id } = cases.find(
      ({ name, className }) => name === details.name && className === details.className,
    );
    const entry = inModel(world, model).find((each) => each.owner === owner);
    if (entry) {
      entry.details = details;
    } else {
      world.entries.push({ id, owner, model, details, sealed: {} });
    }
  }
}

const SLIPS = [
  ({ name }) => ({ name: name.slice(0, 2) + String.fromCodePoint(0x5000 + ++serial) }),
  () => ({ className: String(1 + (++serial % 40)) }),
  () => ({ guardianPhone: String(12_890_000_000 + ++serial) }),
];

/** The details of the child's cases at this hospital, as a correction leaves them. */
async function reread(world, { owner }) {
  for (const entry of world.entries.filter((each) => each.owner === owner)) {
    entry.details = asListed(await stored(entry));
  }
}

function reviewOwnTeeth({ model, sealed }, verify) {
  for (const tooth of Object.values(sealed).filter((each) => each.model === model)) {
    tooth.verify = verify;
  }
}

const STEPS = {
  async newcomers(pick, world, model = pick(world.models.slice(0, 2))) {
    const fresh = (values) => {
      const child = newChild(values);
      return { ...child, name: `${child.name}儿` };
    };
    const unnumbered = fresh({ idCard: null });
    const list = [fresh(), unnumbered, { ...unnumbered, name: `孪${unnumbered.name}` }];
    await importList(
      world,
      model,
      list.map((details) => ({ details, owner: {} })),
    );
    return true;
  },

  /** Last year's children, in one list, a grade higher. */
  async nextYear(pick, world) {
    const model = pick(world.models.slice(2));
    const rows = plain(world)
      .filter(
        (entry) =>
          entry.model.side === model.side &&
          world.entries.filter(({ owner }) => owner === entry.owner).length === 1 &&
          entry.model.year < model.year,
      )
      .map(({ owner, details }) => ({ owner, details: { ...details, grade: 3 } }));
    return rows.length > 0 && importList(world, model, rows).then(() => true);
  },

  async importAgain(pick, world, entry = pick(plain(world))) {
    const changed = { ...entry.details, ...pick(SLIPS)(entry.details) };
    const rows = plain(world).filter(({ model }) => model === entry.model);
    await importList(
      world,
      entry.model,
      rows.map((each) => (each === entry ? { ...each, details: changed } : each)),
    );
    expect(await stored(entry)).toMatchObject(changed);
    return reread(world, entry).then(() => true);
  },

  async correct(pick, world, entry = pick(plain(world))) {
    await entry.model.side.client.change(CASES, entry.id, pick(SLIPS)(entry.details));
    return reread(world, entry).then(() => true);
  },

  /** Someone says that a known child is a new one, in either year. */
  async duplicate(pick, world, entry = pick(plain(world))) {
    const model = pick(world.models.filter(({ side }) => side === entry.model.side));
    const details = {
      ...entry.details,
      idCard: null,
      className: '重',
      guardianPhone: null,
      name: `${entry.details.name}重`,
    };
    const { id } = await model.side.client.post(`${MODELS}/${model.id}/enrol`, {
      ...details,
      match: 'new',
    });
    entry.owner.hasDuplicate = true;
    world.entries.push({ id, owner: { original: entry.owner }, model, details, sealed: {} });
    return true;
  },

  async merge(pick, world) {
    const copy = pick(world.entries.filter(({ owner }) => owner.original));
    if (!copy) {
      return false;
    }
    const [goes, stays] = [copy.owner, copy.owner.original];
    const theirs = world.entries.filter(({ owner }) => owner === stays);
    const rival = theirs.find(({ model }) => model.year === copy.model.year);
    const isLocal = ({ model, transferred }) => model.side === copy.model.side && !transferred;
    const dropped = rival && pick([copy, rival].filter(isLocal));
    const path = `/api/fad/child/${(await stored(theirs[0])).childId}/merge/${(await stored(copy)).childId}`;
    if (rival) {
      expect((await root.call('POST', path, { body: {} })).data.question.kind).toBe('whichCase');
      done.dropped = true;
    }
    const { id } = await root.post(path, { drop: dropped ? [dropped.id] : [] });
    world.entries = world.entries.filter((entry) => entry !== dropped);
    copy.owner = stays;
    return world.merges.push({ id, stays, goes, copy, dropped });
  },

  async unmerge(pick, world) {
    const merge = pick(world.merges);
    if (!merge) {
      return false;
    }
    await root.post(`/api/fad/merge/${merge.id}/undo`);
    world.merges = world.merges.filter((each) => each !== merge);
    merge.copy.owner = merge.goes;
    return world.entries.push(...(merge.dropped ? [merge.dropped] : []));
  },

  async transfer(pick, world, entry = pick(plain(world).filter(({ details }) => details.idCard))) {
    if (!entry) {
      return false;
    }
    const to = world.models.find(
      ({ year, side }) => year === entry.model.year && side !== entry.model.side,
    );
    await to.side.client.post(`${MODELS}/${to.id}/transfer`, entry.details);
    const { client } = entry.model.side;
    const [{ id }] = await client.rows('/api/fad/transfer', { status: 'toAnswer' });
    await client.post(`/api/fad/transfer/${id}/agree`);
    return Object.assign(entry, { model: to, transferred: true });
  },

  /** Mostly of a child who has teeth from both hospitals, when there is one. */
  async review(pick, world) {
    const treated = world.entries.filter(({ sealed }) => Object.keys(sealed).length > 0);
    const entry = pick(pick([treated, treated.filter(({ transferred }) => transferred)]));
    if (!entry) {
      return false;
    }
    const { id, version } = await stored(entry);
    const verdict = pick([{ verify: 1 }, { verify: 2, reason: '有误' }]);
    await entry.model.side.client.post(`${CASES}/review`, { cases: [{ id, version }], ...verdict });
    reviewOwnTeeth(entry, verdict.verify);
    done[`reviewedAway${verdict.verify}`] ||= Object.values(entry.sealed).some(
      ({ model }) => model !== entry.model,
    );
    return true;
  },

  /** As a client does that knows only the case's own operator and date. */
  async sitting(
    pick,
    world,
    entry = pick(world.entries.filter(({ sealed }) => Object.keys(sealed).length < 4)),
  ) {
    const { model, sealed } = entry;
    const open = MOLARS.filter((at) => !sealed[at]);
    const day = new Date(Date.UTC(model.year, 9, 1 + world.day++)).toISOString().slice(0, 10);
    const doctor = pick(model.side.doctors);
    const exam = open.length === 4 && {
      consent: 'given',
      consentDate: `${model.year}-09-20`,
      examinerId: doctor,
      examDate: day,
    };
    for (const at of [pick(open), pick(open)]) {
      sealed[at] = { doctor, day, model };
    }
    reviewOwnTeeth(entry, 0);
    entry.firstModel ??= model;
    const teeth = Object.fromEntries(
      MOLARS.map((at) => [at, sealed[at] ? SEALED : { code: '0', indicated: true }]),
    );
    return model.side.client.change(CASES, entry.id, {
      ...exam,
      teeth,
      operatorId: doctor,
      treatmentDate: day,
    });
  },
};

function groupsOf(rows, key) {
  return [...new Set(rows.map((row) => row[key]))]
    .map((value) =>
      rows
        .filter((row) => row[key] === value)
        .map(({ id }) => id)
        .sort()
        .join(),
    )
    .sort();
}

/** The teeth that a year's entries sealed, each marked if the child had it sealed the year before. */
function teethIn({ entries }, year) {
  return entries
    .filter(({ model }) => model.year === year)
    .flatMap(({ id, owner, sealed, firstModel }) =>
      Object.entries(sealed).map(([at, tooth]) => ({
        ...tooth,
        id,
        childCounts: Object.values(sealed).some(
          ({ model, verify }) => model === firstModel && verify !== 2,
        ),
        hospital: tooth.model.hospitalId,
        again: entries.some(
          (other) =>
            other.owner === owner &&
            other.model.year < year &&
            (other.sealed[at]?.verify ?? 2) !== 2,
        ),
      })),
    );
}

async function expectAgreement(world) {
  const years = [world.firstYear, world.firstYear + 1];
  const listed = await Promise.all(years.map((year) => root.rows(CASES, { year })));
  const cases = await withReferrals(site, listed.flat());
  expect(groupsOf(cases, 'childId')).toEqual(groupsOf(world.entries, 'owner'));
  for (const year of years) {
    const query = { modelTypeId: SEALANT, yearType: 1, year };
    const all = teethIn(world, year);
    const teeth = all.filter(({ verify }) => verify !== 2);
    const fresh = teeth.filter(({ again }) => !again);
    for (const by of ['doctor', 'hospital']) {
      const { list, sum } = await root.get('/api/fad/statistics', { ...query, by });
      expect(sum).toEqual(sumOf(amountsIn({ cases, models: world.models }, query)));
      expect(sum).toMatchObject({
        enrolled: world.entries.filter(({ model }) => model.year === year).length,
        sealedChildren: new Set(
          all.flatMap(({ id, again, childCounts }) => (childCounts && !again ? id : [])),
        ).size,
        sealedTeeth: fresh.length,
        resealedTeeth: teeth.length - fresh.length,
      });
      for (const { id, sealedTeeth } of list) {
        expect(sealedTeeth).toBe(fresh.filter((tooth) => tooth[by] === id).length);
      }
    }
    const approvedOnly = { ...query, approvedOnly: true };
    const { sum } = await root.get('/api/fad/statistics', { ...approvedOnly, by: 'hospital' });
    expect(sum).toEqual(sumOf(amountsIn({ cases, models: world.models }, approvedOnly)));
    expect(sum.sealedTeeth).toBe(fresh.filter(({ verify }) => verify === 1).length);
    done.resealed ||= fresh.length < teeth.length;
  }
  for (const { id, sealed } of world.entries) {
    const stamps = Object.entries(sealed).map(([at, { doctor, day }]) => [
      at,
      { operatorId: doctor, treatedOn: day },
    ]);
    expect(cases.find((row) => row.id === id).teeth).toMatchObject(Object.fromEntries(stamps));
  }
}

test(
  'imports, corrections, merges, un-merges, transfers, sittings and reviews agree with the ledger',
  FUZZING,
  async () => {
    let firstYear = 2010;
    await fuzz(2, fc.noShrink(fc.infiniteStream(fc.noBias(fc.nat()))), async (numbers) => {
      const pick = (items) => items[numbers.next().value % items.length];
      const world = await newWorld((firstYear += 2));
      for (const model of world.models.slice(0, 2)) {
        await STEPS.newcomers(pick, world, model);
      }
      for (let count = 0; count < 80; count++) {
        const wanted = pick([
          ...Object.keys(STEPS),
          'sitting',
          'sitting',
          'sitting',
          'merge',
          'transfer',
          'review',
          'review',
        ]);
        const step = plain(world).length < 3 ? 'newcomers' : wanted;
        if (await STEPS[step](pick, world)) {
          done[step] = true;
          await expectAgreement(world);
        }
      }
    });
    expect(
      [
        ...Object.keys(STEPS),
        'asked',
        'dropped',
        'resealed',
        'reviewedAway1',
        'reviewedAway2',
      ].filter((what) => !done[what]),
    ).toEqual([]);
  },
);
