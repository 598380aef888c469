// Statistics worked out from the case list, by the programme's description and with none of the
// product's code.
export const COUNTS =
  `enrolled consented examined consentedExamined awaitingTreatment toReview rejected
  cariesChildren decayedTeeth missingTeeth filledTeeth highRiskChildren indicatedChildren indicatedTeeth
  sealedChildren sealedTeeth recheckedChildren recheckedTeeth intactTeeth partlyLostTeeth lostTeeth
  resealedTeeth notResealedTeeth fluorideChildren bothRoundsChildren`.split(/\s+/);

const isPending = (row) => row.status !== 1 && row.verify === 0;

/** What one case adds: a list of `{ doctorId, day, pending, counts }`. */
function sharesOf(row, first, sealant) {
  const exam = { doctorId: row.examinerId, day: row.examDate };
  const always = { ...exam, counts: { enrolled: 1, toReview: isPending(row) } };
  if (row.verify === 2) {
    return [always, { ...exam, counts: { rejected: 1 } }];
  }
  const teeth = (test) => Object.entries(row.teeth).filter(([at, tooth]) => test(tooth, at)).length;
  const coded = (permanent, primary) =>
    teeth(({ code }) => (sealant ? permanent : primary).includes(code));
  const [decayedTeeth, missingTeeth, filledTeeth] = [
    coded('12', 'BC'),
    coded('4', 'E'),
    coded('3', 'D'),
  ];
  const retained = (...kinds) => teeth(({ retention }) => kinds.includes(retention));
  const [examined, consented, pending] = [
    row.status !== 1,
    row.consent === 'given',
    isPending(row),
  ];
  const treatment = { doctorId: row.operatorId, day: row.treatmentDate, pending };
  return [
    always,
    {
      ...exam,
      pending,
      counts: {
        consented,
        examined,
        consentedExamined: consented && examined,
        awaitingTreatment: row.status === 2,
        cariesChildren: decayedTeeth + missingTeeth + filledTeeth > 0,
        decayedTeeth,
        missingTeeth,
        filledTeeth,
        highRiskChildren:
          teeth(({ code }, at) => /^[1-4]6$/.test(at) && '12'.includes(code)) > 0 ||
          teeth(({ code }) => 'BC'.includes(code)) >= 4,
        indicatedChildren: teeth(({ indicated }) => indicated) > 0,
        indicatedTeeth: teeth(({ indicated }) => indicated),
      },
    },
    {
      ...treatment,
      counts: {
        sealedChildren: teeth(({ sealed }) => sealed) > 0,
        sealedTeeth: teeth(({ sealed }) => sealed),
        resealedTeeth: teeth(({ resealed }) => resealed),
        fluorideChildren: row.fluorideApplied,
      },
    },
    {
      doctorId: first?.operatorId ?? null,
      day: row.examDate,
      pending,
      counts: {
        recheckedChildren: retained('intact', 'partlyLost', 'lost') > 0,
        recheckedTeeth: retained('intact', 'partlyLost', 'lost'),
        intactTeeth: retained('intact'),
        partlyLostTeeth: retained('partlyLost'),
        lostTeeth: retained('lost'),
        notResealedTeeth: teeth(
          ({ retention = 'intact', code, resealed }) =>
            retention !== 'intact' && '06'.includes(code) && !resealed,
        ),
      },
    },
    {
      ...treatment,
      pending: pending || (first && isPending(first)),
      counts: {
        bothRoundsChildren: row.fluorideApplied && first?.fluorideApplied && first.verify !== 2,
      },
    },
  ];
}

/** Every amount that the query counts, as `{ caseId, name, amount }` with each key it can be grouped by. */
export function amountsIn({ cases, models, regionOf }, query) {
  const firstOf = (row) =>
    cases.find(
      (other) =>
        other.modelTypeId === row.modelTypeId &&
        other.yearType < row.yearType &&
        (row.idCard ? other.idCard === row.idCard : other.id === row.firstCaseId),
    );
  return cases
    .filter((row) => row.modelTypeId === query.modelTypeId && row.yearType === query.yearType)
    .flatMap((row) => {
      const model = models.find(({ id }) => id === row.modelId);
      return sharesOf(row, firstOf(row), model.type === 1).flatMap((share) =>
        Object.entries(share.counts).map(([name, amount]) => ({
          ...share,
          caseId: row.id,
          name,
          amount: Number(amount ?? 0),
          day: share.day ?? model.startDate,
          month: (share.day ?? model.startDate).slice(0, 7),
          model: model.id,
          hospital: model.hospitalId,
          school: model.schoolId,
          doctor: share.doctorId,
          region: regionOf(model),
        })),
      );
    })
    .filter(
      ({ amount, pending, day, region, doctor }) =>
        amount > 0 &&
        !(query.approvedOnly && pending) &&
        day >= (query.dateFrom ?? '') &&
        day <= (query.dateTo ?? '9') &&
        region === (query.regionCode ?? region) &&
        (doctor ?? 'none') === (query.doctorId ?? doctor ?? 'none'),
    );
}

export function sumOf(amounts) {
  const sum = Object.fromEntries(COUNTS.map((name) => [name, 0]));
  for (const { name, amount } of amounts) {
    sum[name] += amount;
  }
  return sum;
}
