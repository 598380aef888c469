import RestartAlt from '@mui/icons-material/RestartAlt';
import { Box, Button, Checkbox, FormControlLabel, Paper } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { useId, useState, type ReactElement } from 'react';
import { useDataProvider, useNavigate } from 'react-admin';
import { useSession } from '@/authProvider/session';
import { MAX_DATE, roundChoices } from '@/config';
import { isDate } from '@/engine/core/formats';
import type { Option } from '@/engine/core/wire';
import { useSay } from '@/engine/web/i18n/say';
import { filterGrid } from '@/engine/web/list/SearchCard';
import { RegionCascader } from '@/engine/web/widgets/cascader/RegionCascader';
import { FoldedFilters } from '@/engine/web/widgets/FoldedFilters';
import { Picker, type Item } from '@/engine/web/widgets/Picker';
import { RemoteSelect } from '@/engine/web/widgets/RemoteSelect';
import { TextBox, type ControlProps } from '@/engine/web/widgets/TextBox';
import { school } from '@/resources/school';
import { NONE } from '../calls';
import {
  addressAfter,
  ALL_YEARS,
  FILTER_LABELS,
  type Choices,
  type Filter,
  type Request,
  type Selection,
} from './address';
import { namelessLabel } from './drill';
import { stepNameQuery } from './DrillPath';
import { yearLabel } from './wording';

interface DateBoxProps {
  readonly control: ControlProps;
  readonly value: string | undefined;
  readonly onChange: (value: string | undefined) => void;
}

/** Reports only complete dates, because a year that is being typed passes through 0002 and 0020. */
function DateBox({ control, value = '', onChange }: DateBoxProps): ReactElement {
  const [draft, setDraft] = useState({ forValue: value, text: value });
  if (draft.forValue !== value) {
    setDraft({ forValue: value, text: value });
  }
  return (
    <TextBox
      type="date"
      control={control}
      value={draft.text}
      onChange={({ target: { value: text } }) => {
        setDraft({ forValue: value, text });
        if (text !== value && (text === '' || isDate(text))) {
          onChange(text || undefined);
        }
      }}
      input={{ max: MAX_DATE, style: { opacity: draft.text ? undefined : 0.7 } }}
    />
  );
}

interface SchoolSelectProps {
  readonly control: ControlProps;
  readonly selection: Selection;
  readonly onChange: (schoolId: number | undefined) => void;
}

const CHOICES_PER_PAGE = 30;

/** Searches the school list, because the usual lookup call cannot filter by region. */
function SchoolSelect({ control, selection, onChange }: SchoolSelectProps): ReactElement {
  const { schoolId, regionCode, modelTypeId } = selection;
  const say = useSay();
  const dataProvider = useDataProvider();
  const { data: name } = useQuery({
    ...stepNameQuery({ kind: 'school', id: schoolId }, modelTypeId),
    enabled: schoolId !== undefined,
  });
  return (
    <RemoteSelect
      control={
        schoolId === NONE ? { ...control, placeholder: say(namelessLabel('school')) } : control
      }
      value={typeof schoolId === 'number' && name ? [{ id: schoolId, name: say(name) }] : []}
      onChange={([chosen]) => onChange(chosen?.id)}
      allowEmptySearch
      queryKey={['schoolsIn', regionCode]}
      search={async (keyword, page, signal) => {
        const { data, total = 0 } = await dataProvider.getList<Option>(school.name, {
          // A school that has moved away keeps its past work here, so a name is sought everywhere.
          filter: keyword ? { keyword } : { regionCode },
          pagination: { page, perPage: CHOICES_PER_PAGE },
          sort: { field: 'name', order: 'ASC' },
          signal,
        });
        return { list: data, total };
      }}
    />
  );
}

interface FiltersProps {
  readonly request: Request;
  readonly choices: Choices;
}

export function Filters({ request, choices }: FiltersProps): ReactElement {
  const { view, selection } = request;
  const { regionCode, year, dateFrom, dateTo, approvedOnly } = selection;
  const say = useSay();
  const navigate = useNavigate();
  const prefix = useId();
  const { years } = useSession().dictionaries;
  const go = (change: Partial<Selection>): void => navigate(addressAfter(request, change));
  // A model has one type, year, round and place, so changing any of those clears the model filter.
  const changeAndClearModel = (change: Partial<Selection>): void =>
    go({ ...change, modelId: undefined });

  const labelled = (
    name: keyof Filter,
    input: (control: ControlProps) => ReactElement,
  ): ReactElement => (
    <div>
      <label htmlFor={prefix + name}>{say(FILTER_LABELS[name])}</label>
      {input({ id: prefix + name, placeholder: say(['全部', 'All']) })}
    </div>
  );
  const picker = (
    name: 'modelTypeId' | 'year' | 'yearType',
    options: readonly Item<number | string>[],
    required = true,
  ): ReactElement =>
    labelled(name, (control) => (
      <Picker
        control={required ? { id: control.id, required } : control}
        options={options}
        value={options.filter(({ id }) => id === selection[name])}
        onChange={([chosen]) => changeAndClearModel({ [name]: chosen?.id })}
      />
    ));
  const day = (name: 'dateFrom' | 'dateTo'): ReactElement =>
    labelled(name, (control) => (
      <DateBox
        control={control}
        value={selection[name]}
        onChange={(value) => go({ [name]: value })}
      />
    ));

  const offeredYears = [...new Set([...years, year ?? ALL_YEARS, ALL_YEARS] as const)];
  const rounds = roundChoices.map(({ value, label }) => ({ id: value, name: say(label) }));
  const choosesRound = view.shows !== 'comparison' && view.yearType === undefined;
  const narrowing = [
    regionCode === choices.territory ? undefined : regionCode,
    selection.schoolId,
    dateFrom,
    dateTo,
    approvedOnly || undefined,
  ];
  const summary = [
    choices.modelTypes.find(({ id }) => id === selection.modelTypeId)?.name,
    say(yearLabel(year ?? ALL_YEARS)),
    choosesRound && rounds.find(({ id }) => id === selection.yearType)?.name,
  ]
    .filter(Boolean)
    .join(' · ');
  return (
    <Paper role="search" aria-label={say(view.label)} sx={{ p: { xs: 1.5, sm: 2 } }}>
      <FoldedFilters
        count={narrowing.filter((value) => value !== undefined).length}
        summary={summary}
      >
        <Box sx={filterGrid}>
          {picker('modelTypeId', choices.modelTypes)}
          {picker(
            'year',
            offeredYears.map((id) => ({ id, name: say(yearLabel(id)) })),
          )}
          {choosesRound && picker('yearType', rounds, view.shows === 'round')}
          {labelled('regionCode', (control) => (
            <RegionCascader
              control={control}
              root={choices.territory}
              anyLevel
              filtering
              value={regionCode ?? null}
              onChange={(code) =>
                changeAndClearModel({
                  regionCode: code ?? choices.territory ?? undefined,
                  schoolId: undefined,
                })
              }
            />
          ))}
          {labelled('schoolId', (control) => (
            <SchoolSelect
              control={control}
              selection={selection}
              onChange={(schoolId) => changeAndClearModel({ schoolId })}
            />
          ))}
          {day('dateFrom')}
          {day('dateTo')}
          <Box component="span" sx={{ display: 'flex', alignItems: 'center', gridColumnEnd: -1 }}>
            <FormControlLabel
              label={say(FILTER_LABELS.approvedOnly)}
              checked={approvedOnly === true}
              onChange={(_, on) => go({ approvedOnly: on || undefined })}
              control={<Checkbox sx={{ py: 0 }} />}
              sx={{ m: 0, whiteSpace: 'nowrap', '&&': { maxWidth: 'none' } }}
            />
            <Button
              variant="outlined"
              startIcon={<RestartAlt />}
              sx={{ ml: 'auto' }}
              onClick={() => navigate(view.path)}
            >
              {say(['重置', 'Reset'])}
            </Button>
          </Box>
        </Box>
      </FoldedFilters>
    </Paper>
  );
}
