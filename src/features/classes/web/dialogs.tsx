// The manifest's own forms for linking and settling, under what a person needs in order to decide.
import { Box, Button } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useRefresh } from 'react-admin';
import { useFormContext, useWatch } from 'react-hook-form';
import { joinWithCommas, labelOf, MAX_PAGE_SIZE } from '@/config';
import { listRows } from '@/dataProvider/rows';
import { isErased } from '@/dental/case';
import { classLabel } from '@/dental/child';
import type { Values } from '@/engine/core/resource';
import { ActionDialog } from '@/engine/web/form/ActionDialog';
import { useSay } from '@/engine/web/i18n/say';
import { Hint } from '@/engine/web/widgets/marks';
import { Awaited } from '@/engine/web/widgets/Placeholder';
import type { ConsentResponse } from '@/features/consent/calls';
import type { Case } from '@/features/visits/calls';
import { caseResource } from '@/resources/case';
import { consentResponse } from '@/resources/consentResponse';
import { likelyChildren } from './likelyChildren';
import { counts, ResponseLine, useResponses } from './responseViews';

interface Props {
  readonly row: ConsentResponse;
  readonly onClose: () => void;
}

/** The class, and any namesake in another, since a guardian may have scanned the wrong class's code. */
async function loadNearby(row: ConsentResponse, signal: AbortSignal): Promise<Case[]> {
  const { modelId, grade, className, name } = row;
  const cases = (filter: Values): Promise<{ list: readonly Case[] }> =>
    listRows<Case>(caseResource.name, {
      filter: { modelId, ...filter },
      pagination: { page: 1, perPage: MAX_PAGE_SIZE },
      meta: { quiet: true },
      signal,
    });
  const pages = await Promise.all([cases({ grade, className }), cases({ keyword: name })]);
  const byId = new Map(pages.flatMap(({ list }) => list).map((each) => [each.id, each]));
  return [...byId.values()].filter((each) => !isErased(each));
}

function Candidates({ row }: Pick<Props, 'row'>): ReactElement {
  const say = useSay();
  const { setValue } = useFormContext();
  const chosen: unknown = useWatch({ name: 'caseId' });
  const query = useQuery({
    queryKey: ['likely children', row.id],
    queryFn: async ({ signal }) => likelyChildren(row, await loadNearby(row, signal)),
    gcTime: 0,
  });
  const { name, phoneDigits, birthDate, mismatch } = consentResponse.fields;
  const claimed = [
    [name, row.name],
    [phoneDigits, row.phoneDigits],
    [birthDate, row.birthDate],
    [mismatch, row.mismatch && say(labelOf(mismatch.choices, row.mismatch))],
  ] as const;
  return (
    <Box sx={{ display: 'grid', gap: 1, mb: 2, typography: 'body2' }}>
      <div>
        <ResponseLine row={row} />
        {claimed.map(
          ([{ label }, value]) =>
            value && (
              <div key={label[1]}>{say([`${label[0]}：${value}`, `${label[1]}: ${value}`])}</div>
            ),
        )}
      </div>
      <Hint>
        {say(
          query.data?.length === 0
            ? ['没有相似的儿童，请在下面查找。', 'No child is alike. Search below.']
            : ['可能是：', 'It may be:'],
        )}
      </Hint>
      {query.data?.map(({ row: child, reasons }) => (
        <Button
          key={child.id}
          variant={child.id === chosen ? 'contained' : 'outlined'}
          aria-pressed={child.id === chosen}
          sx={{
            display: 'block',
            height: 'auto',
            py: 0.75,
            textAlign: 'start',
            whiteSpace: 'normal',
          }}
          onClick={() => setValue('caseId', child.id, { shouldDirty: true, shouldValidate: true })}
        >
          {[
            child.name,
            say(classLabel(child.schoolType, child.grade, child.className)),
            child.birthDate,
            child.guardianPhone,
          ]
            .filter(Boolean)
            .join(' · ')}
          <br />
          {say(joinWithCommas(reasons))}
        </Button>
      )) ?? <Awaited query={query} />}
    </Box>
  );
}

function Sides({ row }: Pick<Props, 'row'>): ReactElement {
  const query = useResponses(row.caseId);
  return (
    <Box sx={{ mb: 2, typography: 'body2' }}>
      {query.data?.filter(counts).map((each) => <ResponseLine key={each.id} row={each} />) ?? (
        <Awaited query={query} />
      )}
    </Box>
  );
}

function Deciding({ name, ...props }: Props & { name: string; children: ReactNode }): ReactNode {
  const action = consentResponse.actions[name];
  const refresh = useRefresh();
  return (
    action && (
      <ActionDialog
        resource={consentResponse}
        {...{ name, action }}
        onAnswer={refresh}
        {...props}
      />
    )
  );
}

export function LinkDialog(props: Props): ReactElement {
  return (
    <Deciding name="link" {...props}>
      <Candidates row={props.row} />
    </Deciding>
  );
}

export function SettleDialog(props: Props): ReactElement {
  return (
    <Deciding name="settle" {...props}>
      <Sides row={props.row} />
    </Deciding>
  );
}
