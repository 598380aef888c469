/** The demo has no transfer, merge or wall link, so tests that visit every resource add them. `root` is a super admin. */
export async function addTransferAndMerge(root) {
  const [{ id: caseId, modelTypeId, year, yearType, modelId }] = await root.rows(
    '/api/fad/diagnose',
    { status: 1 },
  );
  const others = await root.rows('/api/fad/model', { modelTypeId, year, yearType });
  await root.post(`/api/fad/diagnose/${caseId}/transfer`, {
    toModelId: others.find(({ id }) => id !== modelId).id,
  });
  await root.post('/api/fad/wall-link', { name: '门厅' });
  const [{ sides }] = (await root.get('/api/fad/child/duplicates')).list;
  const pair = `/api/fad/child/${sides[0].childId}/merge/${sides[1].childId}`;
  const { rounds } = await root.get(pair);
  await root.post(pair, { drop: rounds.map(({ rivals }) => rivals[1].own.caseId) });
}
