import DoneAll from '@mui/icons-material/DoneAll';
import FilterList from '@mui/icons-material/FilterList';
import { Box, Checkbox, FormControlLabel, Paper, Stack } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { Suspense, useId, useState, type ReactElement } from 'react';
import { DEFAULT_PAGE_SIZE } from '@/config';
import { call } from '@/dataProvider/client';
import type { Values } from '@/engine/core/resource';
import type { Query } from '@/engine/core/wire';
import { useViewer } from '@/engine/web/api/providers';
import { useSay } from '@/engine/web/i18n/say';
import { rendererOf } from '@/engine/web/kinds';
import { filterGrid, searchableFields } from '@/engine/web/list/SearchCard';
import { useRemembered } from '@/engine/web/remembered';
import { FoldedFilters } from '@/engine/web/widgets/FoldedFilters';
import { ClosePageButton, PageHeader } from '@/engine/web/widgets/PageHeader';
import { Pager } from '@/engine/web/widgets/Pagination';
import { AwaitedCard } from '@/engine/web/widgets/Part';
import { Placeholder } from '@/engine/web/widgets/Placeholder';
import { child } from '@/resources/child';
import { merge } from '@/resources/merge';
import { model } from '@/resources/model';
import { CHILD_CALLS, type Description, type Duplicate, type Duplicates } from '../calls';
import { GoButton } from './extensions';
import { MergeDialog, type Side } from './MergeDialog';
import { Pair } from './Pair';
import { classOf, dotted } from './words';

interface FiltersProps {
  readonly filters: Values;
  readonly onChange: (changed: Values) => void;
}

function Filters({ filters, onChange }: FiltersProps): ReactElement {
  const say = useSay();
  const id = useId();
  const viewer = useViewer();
  const places = viewer.hospitalId ? ['schoolId'] : ['regionCode', 'hospitalId', 'schoolId'];
  const fields = searchableFields(model, viewer, places).filter(([name]) => places.includes(name));
  return (
    <Box role="search" sx={{ p: { xs: 1.5, sm: 2 } }}>
      <FoldedFilters count={[...places, 'distinct'].filter((name) => filters[name]).length}>
        <Box sx={filterGrid}>
          {fields.map(([name, field]) => {
            const { Filter } = rendererOf(field);
            const control = { id: id + name, placeholder: say(['全部', 'All']) };
            return (
              <div key={name}>
                <label htmlFor={control.id}>{say(field.label)}</label>
                <Suspense>
                  <Filter {...{ control, name, field, filters, onChange }} />
                </Suspense>
              </div>
            );
          })}
          <FormControlLabel
            label={say(['查看已排除的', 'Show those told apart'])}
            checked={filters.distinct === true}
            onChange={(_, distinct) => onChange({ distinct })}
            control={<Checkbox sx={{ py: 0 }} />}
            sx={{ m: 0, '&&': { maxWidth: 'none' } }}
          />
        </Box>
      </FoldedFilters>
    </Box>
  );
}

function NoPairs({ tooMany }: Duplicates): ReactElement {
  const say = useSay();
  return (
    <Paper>
      {tooMany ? (
        <Placeholder
          icon={FilterList}
          title={say(['范围太大，无法一次比对', 'Too many to compare at once'])}
          detail={say(['请选择地区、医院或学校。', 'Choose a region, a hospital or a school.'])}
        />
      ) : (
        <Placeholder icon={DoneAll} title={say(['没有疑似重复的儿童', 'No likely duplicates'])} />
      )}
    </Paper>
  );
}

const pairs = {
  m: 0,
  p: 0,
  listStyle: 'none',
  display: 'grid',
  gridTemplateColumns: 'repeat(auto-fill, minmax(min(100%, 520px), 1fr))',
  gap: 1.5,
};

export default function DuplicatesPage(): ReactElement {
  const say = useSay();
  const [query, setQuery] = useRemembered<Query & Record<'page' | 'perPage', number>>('query', {
    page: 1,
    perPage: DEFAULT_PAGE_SIZE,
  });
  const [merging, setMerging] = useState<Duplicate>();
  const found = useQuery({
    // As a list, it is read again after any write.
    queryKey: [CHILD_CALLS.duplicates, 'getList', query],
    queryFn: ({ signal }) =>
      call<Duplicates>('GET', CHILD_CALLS.duplicates, { query, signal, quiet: true }),
    gcTime: 0,
  });
  const { data } = found;
  const change = (changed: Values): void => setQuery({ ...query, page: 1, ...changed });
  if (data && data.total > 0 && data.list.length === 0 && query.page > 1) {
    change({ page: query.page - 1 });
  }
  const toSide = (side: Description): Side => ({
    id: side.childId,
    name: say(dotted(side.name, side.birthDate, side.school, classOf(side), `#${side.childId}`)),
  });
  return (
    <Stack spacing={1.5}>
      <Paper>
        <PageHeader title={say(['疑似重复', 'Likely duplicates'])} parent={child.route}>
          <GoButton label={merge.menu.label} to={merge.route} />
          <ClosePageButton to={child.route} />
        </PageHeader>
        <Filters filters={query} onChange={change} />
      </Paper>
      {!data && <AwaitedCard query={found} />}
      {data?.total === 0 && <NoPairs {...data} />}
      {data && data.total > 0 && (
        <>
          <Box component="ul" aria-label={say(['疑似重复', 'Likely duplicates'])} sx={pairs}>
            {data.list.map((pair) => (
              <Pair
                key={pair.sides.map(({ childId }) => childId).join()}
                pair={pair}
                distinct={query.distinct === true}
                onMerge={() => setMerging(pair)}
              />
            ))}
          </Box>
          <Paper sx={{ px: 2, pb: 2 }}>
            <Pager
              page={query.page}
              perPage={query.perPage}
              total={data.total}
              setPage={(page) => change({ page })}
              setPerPage={(perPage) => change({ perPage })}
            />
          </Paper>
        </>
      )}
      {merging && (
        <MergeDialog
          sides={[toSide(merging.sides[0]), toSide(merging.sides[1])]}
          onClose={() => setMerging(undefined)}
        />
      )}
    </Stack>
  );
}
