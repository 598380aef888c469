// Brings the guardians' answers on to an open exam sheet as they arrive.
import { Alert } from '@mui/material';
import { useQuery, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-admin';
import { joinWithCommas, labelOf, type Label } from '@/config';
import { call } from '@/dataProvider/client';
import { listRows } from '@/dataProvider/rows';
import { contraindications, isErased } from '@/dental/case';
import { sameValue } from '@/engine/core/record';
import { useSay } from '@/engine/web/i18n/say';
import { useTab } from '@/engine/web/useTab';
import { CONSENT_CALLS, type CaseConsent, type ModelConsents } from '@/features/consent/calls';
import { withId, type Case } from '@/features/visits/calls';
import { keepChild, keptSheets, rememberRows, type OpenCaseProps } from '@/features/visits/web';
import { caseResource } from '@/resources/case';
import { sources } from '@/resources/consentResponse';
import { responsesPath } from './links';

const POLL_MS = 10_000;
/** On a weak network a request may hang, and would hold up every later one. */
const TIMEOUT_MS = 20_000;
const CASES_A_CALL = 100;

/**
 * Fetches the cases whose consent has moved on. They come whole: a newer version on the old teeth
 * would let a save overwrite a colleague's exam.
 */
async function catchUp(
  known: readonly Case[],
  latest: readonly CaseConsent[],
  signal: AbortSignal,
): Promise<void> {
  const byId = new Map(known.map((row) => [row.id, row]));
  const behind = latest.filter(({ caseId, version, consent, contraindications: found }) => {
    const row = byId.get(caseId);
    return (
      row &&
      row.version < version &&
      !sameValue([row.consent, row.contraindications], [consent, found])
    );
  });
  for (let at = 0; at < behind.length; at += CASES_A_CALL) {
    const ids = behind.slice(at, at + CASES_A_CALL).map(({ caseId }) => caseId);
    const { list } = await listRows<Case>(caseResource.name, {
      filter: { ids },
      pagination: { page: 1, perPage: ids.length },
      meta: { quiet: true },
      signal,
    });
    rememberRows(list.map((row) => [row.id, row]));
    await Promise.all(list.map((row) => keepChild(keptSheets, row.modelId, row)));
  }
}

/** A poll that fails is silent, and leaves the last answer on show. */
function useConsents({ sheet, roster }: OpenCaseProps['exam']): ModelConsents | undefined {
  const client = useQueryClient();
  const path = withId(CONSENT_CALLS.consents, sheet.model.id);
  const poll = async (): Promise<ModelConsents> => {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const last = client.getQueryData<ModelConsents>([path]);
    const options = { query: { since: last?.stamp }, quiet: true, background: true, signal };
    const answer = await call<ModelConsents>('GET', path, options);
    const cases = answer.cases ?? last?.cases ?? [];
    await catchUp(
      roster.map(({ stored }) => stored),
      cases,
      signal,
    );
    return { ...answer, cases };
  };
  return useQuery({
    queryKey: [path],
    queryFn: poll,
    enabled: useTab().active,
    refetchInterval: POLL_MS,
    refetchOnWindowFocus: true,
    refetchOnReconnect: true,
  }).data;
}

function sourceLine(source: CaseConsent['source'], row: Case): Label {
  const [zh, en] = labelOf(sources, source);
  const [zhFound, enFound] = joinWithCommas(
    row.contraindications.map((value) => labelOf(contraindications, value)),
  );
  return zhFound
    ? [`来源：${zh}；禁忌证：${zhFound}`, `Source: ${en}. Contraindications: ${enFound}`]
    : [`来源：${zh}`, `Source: ${en}`];
}

/** It stands beside the chart, so that nothing moves under the dentist's finger when it changes. */
export function SheetConsent({ exam, current: { stored } }: OpenCaseProps): ReactNode {
  const say = useSay();
  const consents = useConsents(exam);
  const { id: caseId, modelId, grade, className } = stored;
  const own = consents?.cases?.find((one) => one.caseId === caseId);
  const classmates = exam.roster.filter(
    ({ row }) => row.grade === grade && row.className === className && !isErased(row),
  );
  const total = classmates.length;
  const answered = classmates.filter(({ row }) => row.consent !== 'unknown').length;
  const unmatched = consents?.unmatched ?? 0;
  return (
    <div role="group" aria-label={say(['家长回执', 'Consent responses'])}>
      {own?.disputed && (
        <Alert severity="error" role="status" icon={false} sx={{ mb: 0.5, py: 0 }}>
          {say([
            '家长意见不一致，核实前不能操作。',
            'The guardians disagree. No treatment until it is settled. ',
          ])}
          <Link to={responsesPath({ caseId })} sx={{ whiteSpace: 'nowrap' }}>
            {say(['去核实', 'Settle it'])}
          </Link>
        </Alert>
      )}
      {own?.source && (
        <div>
          {say(sourceLine(own.source, stored))}{' '}
          {own.responseId && !own.disputed && (
            <Link to={responsesPath({ caseId })}>{say(['查看', 'View'])}</Link>
          )}
        </div>
      )}
      {own?.erasureAsked && (
        <div>{say(['家长要求删除孩子的信息', 'The guardian asks for the data to be erased'])}</div>
      )}
      <div>
        {total > 1 &&
          say([`本班已回复 ${answered}/${total} `, `${answered} of ${total} answered `])}
        {unmatched > 0 && (
          <Link to={responsesPath({ modelId, status: 'unmatched' })}>
            {say([`${unmatched} 份回执待关联`, `Responses to link: ${unmatched}`])}
          </Link>
        )}
      </div>
    </div>
  );
}
