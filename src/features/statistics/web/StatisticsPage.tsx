import CategoryOutlined from '@mui/icons-material/CategoryOutlined';
import { Alert, Box, Paper } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ComponentType, ReactElement } from 'react';
import { useLocation } from 'react-admin';
import { useSession } from '@/authProvider/session';
import { joinWithCommas } from '@/config';
import { Programme } from '@/dental/form';
import { useSay } from '@/engine/web/i18n/say';
import { AwaitedCard } from '@/engine/web/widgets/Part';
import { Placeholder } from '@/engine/web/widgets/Placeholder';
import { readAddress, type Choices } from './address';
import { Filters } from './Filters';
import { latestYear } from './queries';
import { Results } from './Results';
import type { View } from './views';
import { NO_MODEL_TYPE } from './wording';

function FilteredResults({ view, ...choices }: Choices & { readonly view: View }): ReactElement {
  const say = useSay();
  const { groups } = useSession();
  const { selection: requested, ignored } = readAddress(view, useLocation().search, choices);
  const { modelTypeId, yearType, modelId } = requested;
  const latest = useQuery({
    queryKey: ['latestYear', modelTypeId, yearType, modelId],
    queryFn: ({ signal }) => latestYear({ modelTypeId, yearType, ids: modelId }, signal),
    enabled: requested.year === undefined,
  });
  const selection = { ...requested, year: requested.year ?? latest.data };
  const programme =
    choices.modelTypes.find(({ id }) => id === modelTypeId)?.type ?? Programme.sealant;
  const request = { view, selection, programme, admin: groups.anyAdmin };
  const [zh, en] = joinWithCommas(ignored);
  return (
    <Box sx={{ display: 'grid', gridTemplateColumns: 'minmax(0, 1fr)', gap: 1.5 }}>
      <Filters request={request} choices={choices} />
      {ignored.length > 0 && (
        <Alert severity="warning">
          {say([
            `链接中的这些条件无效或不在本页可查看的范围内，已忽略：${zh}`,
            `These filters in the link are invalid or beyond what you can see here, and were ignored: ${en}`,
          ])}
        </Alert>
      )}
      {selection.year === undefined ? <AwaitedCard query={latest} /> : <Results {...request} />}
    </Box>
  );
}

export function statisticsPage(view: View): ComponentType {
  return function StatisticsPage(): ReactElement {
    const say = useSay();
    const { dictionaries, viewer } = useSession();
    const [first, ...others] = dictionaries.viewableModelTypes.filter(
      ({ type }) => type === (view.programme ?? type),
    );
    return first ? (
      <FilteredResults view={view} modelTypes={[first, ...others]} territory={viewer.territory} />
    ) : (
      <Paper>
        <Placeholder
          icon={CategoryOutlined}
          title={say(NO_MODEL_TYPE.title)}
          detail={say(NO_MODEL_TYPE.detail)}
        />
      </Paper>
    );
  };
}
