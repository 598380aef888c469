// How staff see what guardians sent: a child's responses side by side, and a signature with its text.
import { Box, Button } from '@mui/material';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { lazy, Suspense, useState, type ReactElement, type ReactNode } from 'react';
import { Link, useNavigate } from 'react-admin';
import { findChoice, formatTime, joinWithCommas, labelOf, MAX_PAGE_SIZE } from '@/config';
import { call } from '@/dataProvider/client';
import { listRows } from '@/dataProvider/rows';
import { contraindications, relations } from '@/dental/case';
import { pathTo } from '@/engine/core/paths';
import type { Row } from '@/engine/core/resource';
import { useSay } from '@/engine/web/i18n/say';
import { ChoiceChip, Hint } from '@/engine/web/widgets/marks';
import { Part } from '@/engine/web/widgets/Part';
import { Awaited } from '@/engine/web/widgets/Placeholder';
import { CONSENT_CALLS, type ConsentResponse, type Slip } from '@/features/consent/calls';
import { printPath, SignatureImage } from '@/features/printing/web';
import { withId } from '@/features/visits/calls';
import { consentResponse, decisions, sources } from '@/resources/consentResponse';

const SettleDialog = lazy(async () => ({ default: (await import('./dialogs')).SettleDialog }));

const { fields } = consentResponse;

export function useResponses(caseId: number | null): UseQueryResult<readonly ConsentResponse[]> {
  const params = {
    filter: { caseId },
    pagination: { page: 1, perPage: MAX_PAGE_SIZE },
    meta: { quiet: true },
  };
  return useQuery({
    queryKey: [consentResponse.name, 'getList', params],
    queryFn: async ({ signal }) =>
      (await listRows<ConsentResponse>(consentResponse.name, { ...params, signal })).list,
    gcTime: 0,
  });
}

export function counts({ status }: ConsentResponse): boolean {
  return status === 'counted' || status === 'disputed';
}

export function slipPath({ modelId, caseId }: ConsentResponse): string {
  return `${printPath('p7', modelId)}?case=${caseId}`;
}

/** Who said what, and when. */
export function ResponseLine({
  row,
  children,
}: {
  row: ConsentResponse;
  children?: ReactNode;
}): ReactElement {
  const say = useSay();
  const who = row.guardianName
    ? `${row.guardianName} · ${say(labelOf(relations, row.relation))}`
    : say(labelOf(sources, row.source));
  const found = row.contraindications.map((value) => labelOf(contraindications, value));
  const facts = [
    [fields.treatment, say(labelOf(decisions, row.treatment))],
    [fields.keepData, row.keepData && say(labelOf(decisions, row.keepData))],
    [fields.contraindications, say(joinWithCommas(found))],
    [fields.withdrawnAt, row.withdrawnAt && formatTime(row.withdrawnAt)],
    [fields.erasureAsked, row.erasureAsked && say(['是', 'Yes'])],
    [fields.note, row.note],
  ] as const;
  return (
    <Box
      sx={{ py: 1, overflowWrap: 'anywhere', '& + &': { borderTop: 1, borderColor: 'divider' } }}
    >
      <b>{who}</b> <ChoiceChip choice={findChoice(fields.status.choices, row.status)} />
      <Hint>
        {formatTime(row.createdAt)} {children}
      </Hint>
      {facts.map(
        ([{ label }, value]) =>
          value && (
            <div key={label[1]}>{say([`${label[0]}：${value}`, `${label[1]}: ${value}`])}</div>
          ),
      )}
    </Box>
  );
}

/** On a case's page. */
export function ResponsesPart({ values }: { readonly values: Row }): ReactNode {
  const say = useSay();
  const navigate = useNavigate();
  const query = useResponses(values.id);
  const [settling, setSettling] = useState<ConsentResponse>();
  const disputed = query.data?.find(({ status }) => status === 'disputed');
  const signed = query.data?.find((row) => row.source === 'phone' && counts(row));
  if (query.isPending || query.data?.length === 0) {
    return null;
  }
  return (
    <Part title={['家长回执', 'Consent responses']}>
      {query.data?.map((row) => (
        <ResponseLine key={row.id} row={row}>
          <Link to={pathTo(consentResponse, 'show', row)}>{say(['详情', 'View'])}</Link>
        </ResponseLine>
      )) ?? <Awaited query={query} />}
      <Box sx={{ display: 'flex', gap: 1 }}>
        {disputed && (
          <Button variant="contained" onClick={() => setSettling(disputed)}>
            {say(['核实并确定', 'Settle'])}
          </Button>
        )}
        {signed && (
          <Button variant="outlined" onClick={() => navigate(slipPath(signed))}>
            {say(['打印回执', 'Print the slip'])}
          </Button>
        )}
      </Box>
      <Suspense>
        {settling && <SettleDialog row={settling} onClose={() => setSettling(undefined)} />}
      </Suspense>
    </Part>
  );
}

function Signed({ id }: { readonly id: number }): ReactElement {
  const say = useSay();
  const path = withId(CONSENT_CALLS.slip, id);
  const query = useQuery({
    queryKey: [path],
    queryFn: ({ signal }) => call<Slip>('GET', path, { signal, quiet: true }),
    gcTime: 0,
  });
  return query.data ? (
    <Box sx={{ typography: 'body2', mt: 1 }}>
      <SignatureImage signature={query.data.signature} />
      <details>
        <summary>{say(['家长当时看到的告家长书', 'The letter as the guardian read it'])}</summary>
        {query.data.letter.paragraphs.map((paragraph, index) => (
          <p key={index}>{paragraph}</p>
        ))}
      </details>
    </Box>
  ) : (
    <Awaited query={query} />
  );
}

/** Under a response's fields. */
export function SignaturePart({ values }: { readonly values: Row }): ReactNode {
  return values.source === 'phone' && <Signed id={values.id} />;
}
