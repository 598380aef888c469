// Statistics worked out from the case list, by the programme's description and with none of the
// product's code.
export const COUNTS = `enrolled consented examined consentedExamined
  listed listedExamined awaitingTreatment toReview rejected dueForRevisit toResealTeeth
  cariesChildren decayedTeeth missingTeeth filledTeeth highRiskChildren indicatedChildren indicatedTeeth
  sealedChildren sealedTeeth recheckedChildren recheckedTeeth intactTeeth partlyLostTeeth lostTeeth
  resealedTeeth notResealedTeeth fluorideChildren bothRoundsChildren
  referredChildren referredTreated indicatedSealed enrolledFluoride enrolledBothRounds`.split(
  /\s+/,
);

/** Work that counts at a hospital which the case has left keeps the review that it had there. */
const reviewOf = (row, modelId = row.countedInId) => row.earlierReviews?.[modelId] ?? row.verify;
const isPending = (row, modelId?) => row.status !== 1 && reviewOf(row, modelId) === 0;
const teethOf = (row) => Object.entries(row.teeth ?? {}).map(([at, tooth]) => ({ ...tooth, at }));
const inTime = (row) => `${row.year} ${row.examDate ?? '9'} ${String(row.id).padStart(10)}`;
const earliest = (teeth) =>
  teeth.toSorted(
    (one, other) => one.treatedOn.localeCompare(other.treatedOn) || one.at - other.at,
  )[0];

/** By tooth, the day on which an earlier case of the child, other than its own first visit, sealed it. */
export function sealedBeforeOf(cases, row) {
  const sealed = cases
    .filter(
      (other) =>
        other.childId === row.childId &&
        (other.year !== row.year || other.modelTypeId !== row.modelTypeId) &&
        inTime(other) < inTime(row),
    )
    .flatMap((other) =>
      teethOf(other).filter(({ modelId = other.modelId }) => reviewOf(other, modelId) !== 2),
    )
    .filter((tooth) => tooth.sealed);
  return Object.fromEntries(
    sealed.map(({ at }) => [at, earliest(sealed.filter((each) => each.at === at)).treatedOn]),
  );
}

function findingsOf(teeth, sealant) {
  const count = (test) => teeth.filter(test).length;
  const coded = (permanent, primary) =>
    count(({ code }) => (sealant ? permanent : primary).includes(code));
  const [decayedTeeth, missingTeeth, filledTeeth] = [
    coded('12', 'BC'),
    coded('4', 'E'),
    coded('3', 'D'),
  ];
  const indicatedTeeth = count(({ indicated, again }) => indicated && !again);
  return {
    cariesChildren: decayedTeeth + missingTeeth + filledTeeth > 0,
    decayedTeeth,
    missingTeeth,
    filledTeeth,
    highRiskChildren:
      count(({ code, at }) => /^[1-4]6$/.test(at) && '12'.includes(code)) > 0 ||
      count(({ code }) => 'BC'.includes(code)) >= 4,
    indicatedChildren: indicatedTeeth > 0,
    indicatedTeeth,
  };
}

const isLeftOpen = ({ retention = 'intact', code, resealed }) =>
  retention !== 'intact' && '06'.includes(code) && !resealed;

function sealingShares(row, teeth, exam) {
  const sitting = ({ operatorId, treatedOn }) => ({
    ...exam,
    doctorId: operatorId,
    day: treatedOn,
  });
  const fresh = earliest(teeth.filter(({ sealed, again }) => sealed && !again));
  return [
    ...teeth
      .filter(({ sealed, resealed }) => sealed || resealed)
      .map((tooth) => ({
        ...sitting(tooth),
        modelId: tooth.modelId ?? row.modelId,
        pending: isPending(row, tooth.modelId ?? row.modelId),
        counts: { [tooth.sealed && !tooth.again ? 'sealedTeeth' : 'resealedTeeth']: 1 },
      })),
    ...(fresh
      ? [
          { ...sitting(fresh), counts: { sealedChildren: 1 } },
          { ...exam, counts: { indicatedSealed: 1 } },
        ]
      : []),
  ];
}

function recheckShares(teeth, first, exam) {
  const rechecked = teeth.filter(({ retention }) => retention);
  const sealing = ({ at }) => ({ ...first.teeth[at], at });
  const oldest = earliest(rechecked.map(sealing));
  return rechecked.map((tooth) => ({
    ...exam,
    doctorId: sealing(tooth).operatorId,
    counts: {
      recheckedChildren: tooth.at === oldest.at,
      recheckedTeeth: 1,
      [`${tooth.retention}Teeth`]: 1,
      notResealedTeeth: isLeftOpen(tooth),
    },
  }));
}

function fluorideShares(row, first, exam) {
  const treatment = { ...exam, doctorId: row.operatorId, day: row.treatmentDate };
  const both = row.fluorideApplied && first?.fluorideApplied && reviewOf(first) !== 2;
  const pending = exam.pending || (first && isPending(first));
  return [
    { ...treatment, counts: { fluorideChildren: row.fluorideApplied } },
    { ...exam, counts: { enrolledFluoride: row.fluorideApplied } },
    { ...treatment, pending, counts: { bothRoundsChildren: both } },
    { ...exam, pending, counts: { enrolledBothRounds: both } },
  ];
}

/** What one case adds: a list of `{ modelId, doctorId, day, pending, counts }`. */
function sharesOf(cases, row, sealant) {
  const seen = {
    modelId: row.countedInId ?? row.modelId,
    doctorId: row.examinerId,
    day: row.examDate,
  };
  const isRejected = row.verify === 2;
  const always = [
    { ...seen, counts: { enrolled: 1 } },
    {
      ...seen,
      modelId: row.modelId,
      counts: { listed: 1, toReview: isPending(row, row.modelId), rejected: isRejected },
    },
  ];
  const first = cases.find(
    (other) =>
      other.childId === row.childId &&
      other.modelTypeId === row.modelTypeId &&
      other.year === row.year &&
      other.yearType < row.yearType,
  );
  const before = sealedBeforeOf(cases, row);
  const teeth = teethOf(row).map((tooth) => ({ ...tooth, again: tooth.at in before }));
  const [examined, consented] = [row.status !== 1, row.consent === 'given'];
  const declined = ['refused', 'withdrawn'].includes(row.consent);
  const exam = { ...seen, pending: isPending(row) };
  const isOwed = sealant ? teeth.some(({ sealed }) => sealed) : row.fluorideApplied && !declined;
  const reviewed = [
    {
      ...exam,
      counts: {
        consented,
        examined,
        consentedExamined: consented && examined,
        ...findingsOf(teeth, sealant),
        referredChildren: teeth.some(({ code }) => '12BC'.includes(code)),
        referredTreated: row.treated,
      },
    },
    {
      ...exam,
      modelId: row.modelId,
      pending: isPending(row, row.modelId),
      counts: {
        listedExamined: examined,
        awaitingTreatment: row.status === 2 && !declined,
        dueForRevisit: row.yearType === 1 && isOwed,
        toResealTeeth: declined ? 0 : teeth.filter(isLeftOpen).length,
      },
    },
    ...sealingShares(row, teeth, exam),
    ...recheckShares(teeth, first, exam),
    ...fluorideShares(row, first, exam),
  ];
  return [...always, ...reviewed.filter(({ modelId }) => reviewOf(row, modelId) !== 2)];
}

/**
 * Every amount that the query counts, as `{ caseId, name, amount }` with each key it can be grouped
 * by. `cases` must hold each child's other years too, and `models` every model that is credited.
 */
export function amountsIn({ cases, models }, query) {
  const modelOf = (wanted) => models.find(({ id }) => id === wanted);
  const amounts = (row, share, model = modelOf(share.modelId)) =>
    Object.entries(share.counts).map(([name, amount]) => ({
      caseId: row.id,
      heldIn: row.modelId,
      name,
      amount: Number(amount ?? 0),
      pending: share.pending,
      day: share.day ?? model.startDate,
      month: (share.day ?? model.startDate).slice(0, 7),
      model: model.id,
      hospital: model.hospitalId,
      school: model.schoolId,
      doctor: share.doctorId,
      region: model.regionCode,
    }));
  return cases
    .filter((row) =>
      ['modelTypeId', 'yearType', 'year'].every((key) => row[key] === (query[key] ?? row[key])),
    )
    .flatMap((row) =>
      sharesOf(cases, row, modelOf(row.modelId).type === 1).flatMap((share) => amounts(row, share)),
    )
    .filter(
      ({ amount, pending, day, region, doctor, model, hospital }) =>
        amount > 0 &&
        !(query.approvedOnly && pending) &&
        day >= (query.dateFrom ?? '') &&
        day <= (query.dateTo ?? '9') &&
        region === (query.regionCode ?? region) &&
        model === (query.modelId ?? model) &&
        hospital === (query.hospitalId ?? hospital) &&
        (doctor ?? 'none') === (query.doctorId ?? doctor ?? 'none'),
    );
}

/** The cases behind a count, in the call's order, as `[id, what it adds]`. */
export function casesBehind(amounts, count) {
  const behind = new Map();
  for (const { caseId, amount } of amounts
    .filter(({ name }) => name === count)
    .toSorted((one, other) => one.heldIn - other.heldIn || one.caseId - other.caseId)) {
    behind.set(caseId, (behind.get(caseId) ?? 0) + amount);
  }
  return [...behind];
}

export function sumOf(amounts) {
  const sum = Object.fromEntries(COUNTS.map((name) => [name, 0]));
  for (const { name, amount } of amounts) {
    sum[name] += amount;
  }
  return sum;
}

/** The cases, each saying whether its referral ended in treatment. */
export async function withReferrals(site, cases) {
  const rows = await site.query("select case_id from referral where status = 'treated'");
  const ids = new Set(rows.map((row) => row.case_id));
  return cases.map((row) => ({ ...row, treated: ids.has(row.id) }));
}
