import RestartAlt from '@mui/icons-material/RestartAlt';
import { Box, Button, Paper } from '@mui/material';
import { Suspense, useId, useState, type ReactElement } from 'react';
import { useListFilterContext, useLocation, useNavigate } from 'react-admin';
import { text, type Field } from '../../core/fields';
import { scopeFields, type Viewer } from '../../core/permissions';
import type { Resource, Values } from '../../core/resource';
import { useViewer } from '../api/providers';
import { useSay } from '../i18n/say';
import { chooseFirst } from '../i18n/wording';
import { rendererOf } from '../kinds';
import { awaitedField, dependentFields, shownFields, type NamedField } from '../kinds/shownFields';
import { Deferred } from '../widgets/Placeholder';

const KEYWORD = 'keyword';

/** The fields in which the server looks for the keyword. */
function keywordFields(resource: Resource, viewer: Viewer): Field[] {
  return shownFields(resource, viewer)
    .filter(([name, field]) =>
      field.kind === 'reference' ? name === resource.title : 'search' in field && field.search,
    )
    .map(([, field]) => field);
}

/** What a list can be searched by: the keyword, as if it were a text field, then the filters. */
export function searchableFields(
  resource: Resource,
  viewer: Viewer,
  linked: readonly string[],
): NamedField[] {
  const shown = shownFields(resource, viewer);
  const filters = [...new Set([...linked, ...resource.list.filters])].flatMap((filter) =>
    shown.filter(([name]) => name === filter),
  );
  return keywordFields(resource, viewer).length > 0
    ? [[KEYWORD, text(['关键字', 'Keyword'])], ...filters]
    : filters;
}

/** The list's filters, which react-admin leaves untyped. Empty values are dropped when set. */
export function useFilters(): [Values, (filters: Values) => void] {
  const list = useListFilterContext();
  const { pathname, search } = useLocation();
  const navigate = useNavigate();
  const setFilters = (filters: Values): void => {
    list.setFilters(filters);
    // The address drops the filters that it brought, so that following the same link applies them again.
    if (search) {
      navigate(pathname, { replace: true });
    }
  };
  return [list.filterValues as Values, setFilters];
}

interface SearchCardProps {
  readonly resource: Resource;
  readonly fields: readonly NamedField[];
  readonly hidden: boolean;
}

/** Lays out boxes that each hold a label and its input. */
export const filterGrid = {
  flex: 1,
  display: 'grid',
  gridTemplateColumns: 'repeat(auto-fill, minmax(min(100%, 250px), 1fr))',
  // Inputs are drawn a moment late, and the rows must not grow when they appear.
  gridAutoRows: 'minmax(var(--control-height), auto)',
  gap: 1.5,
  columnGap: 2,
  typography: 'body2',
  '& > div': {
    display: 'grid',
    gridTemplateColumns: 'auto minmax(0, 1fr)',
    alignItems: 'center',
    gap: 1,
  },
  '& label': {
    minWidth: { xs: '6em', sm: '4em' },
    maxWidth: '6em',
    textAlign: 'right',
    lineHeight: 1.2,
  },
};

/**
 * The keyword and filters above a list. Each takes effect as soon as it is chosen or typed.
 * react-admin's filter form would search for the pinyin that an input method has yet to convert.
 */
export function SearchCard({ resource, fields, hidden }: SearchCardProps): ReactElement {
  const say = useSay();
  const id = useId();
  const viewer = useViewer();
  const [applied, setFilters] = useFilters();
  // An input may hold text that is not a filter yet, so Reset mounts the inputs afresh.
  const [reset, setReset] = useState<{ count: number; dropped?: Values }>({ count: 0 });
  // react-admin clears the filters a moment later, and the fresh inputs must not start from them.
  const filters = applied === reset.dropped ? {} : applied;

  const change = (name: string, changed: Values): void => {
    const cleared = dependentFields(resource.fields, name).map(
      (dependent) => [dependent, null] as const,
    );
    setFilters({ ...filters, ...Object.fromEntries(cleared), ...changed });
  };
  // Someone who sees one hospital need not choose it before its campuses.
  const { hospital } = scopeFields(resource.access.scope);
  const settled = hospital && viewer.hospitalId ? { [hospital]: viewer.hospitalId } : {};
  const keywordHint = keywordFields(resource, viewer)
    .map(({ label }) => say(label))
    .join(' / ');
  return (
    <Paper
      role="search"
      aria-label={say(resource.menu.label)}
      sx={{
        display: hidden ? 'none' : 'flex',
        flexDirection: { xs: 'column', sm: 'row' },
        gap: 2,
        p: { xs: 1.5, sm: 2 },
      }}
    >
      <Box key={reset.count} sx={filterGrid}>
        {fields.map(([name, field]) => {
          const { Filter } = rendererOf(field);
          const awaited = awaitedField(fields, field, { ...filters, ...settled });
          const hint =
            name === KEYWORD
              ? keywordHint
              : say(awaited ? chooseFirst(awaited.label) : ['全部', 'All']);
          return (
            <Box
              key={name}
              sx={{
                gridColumn: { lg: ['date', 'moment'].includes(field.kind) ? 'span 2' : undefined },
              }}
            >
              <label htmlFor={id + name}>{say(field.label)}</label>
              <Deferred>
                <Suspense>
                  <Filter
                    control={{ id: id + name, placeholder: hint, disabled: awaited !== undefined }}
                    name={name}
                    field={field}
                    filters={filters}
                    onChange={(changed) => change(name, changed)}
                  />
                </Suspense>
              </Deferred>
            </Box>
          );
        })}
      </Box>
      <Button
        variant="outlined"
        startIcon={<RestartAlt />}
        sx={{ alignSelf: 'flex-end' }}
        onClick={() => {
          setFilters({});
          setReset({ count: reset.count + 1, dropped: applied });
        }}
      >
        {say(['重置', 'Reset'])}
      </Button>
    </Paper>
  );
}
