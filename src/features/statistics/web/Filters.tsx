import FilterList from '@mui/icons-material/FilterList';
import RestartAlt from '@mui/icons-material/RestartAlt';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Checkbox from '@mui/material/Checkbox';
import FormControlLabel from '@mui/material/FormControlLabel';
import Paper from '@mui/material/Paper';
import { useId, useState, type ReactElement } from 'react';
import { useSession } from '../../../authProvider/session';
import { roundChoices } from '../../../config/enumerations';
import { useSay } from '../../../engine/web/i18n/say';
import { filterGrid } from '../../../engine/web/list/SearchCard';
import { RegionCascader } from '../../../engine/web/widgets/cascader/RegionCascader';
import type { ControlProps } from '../../../engine/web/widgets/control';
import { Picker, type Item } from '../../../engine/web/widgets/Picker';
import { useNarrow } from '../../../engine/web/widgets/useNarrow';
import { ALL_YEARS, FILTER_LABELS, type Choices, type Filter, type Selection } from './address';
import { DateBox } from './DateBox';
import { SchoolSelect } from './SchoolSelect';
import type { View } from './views';
import { yearLabel } from './wording';

interface FiltersProps {
  readonly view: View;
  readonly selection: Selection;
  readonly choices: Choices;
  readonly onChange: (change: Partial<Selection>) => void;
  readonly onReset: () => void;
}

export function Filters(props: FiltersProps): ReactElement {
  const { view, selection, choices, onReset } = props;
  const { regionCode, year, dateFrom, dateTo, approvedOnly } = selection;
  const say = useSay();
  const prefix = useId();
  const { years } = useSession().dictionaries;
  // On a phone the filters would fill the screen before the first figure.
  const [whole, setWhole] = useState(!useNarrow() || Boolean(dateFrom ?? dateTo ?? approvedOnly));
  // A model has one type, year, round and place, so choosing another leaves it.
  const move = (change: Partial<Selection>): void =>
    props.onChange({ ...change, modelId: undefined });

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
        onChange={([chosen]) => move({ [name]: chosen?.id })}
      />
    ));
  const day = (name: 'dateFrom' | 'dateTo'): ReactElement =>
    labelled(name, (control) => (
      <DateBox
        control={control}
        value={selection[name]}
        onChange={(value) => props.onChange({ [name]: value })}
      />
    ));

  const offeredYears = [...new Set([...years, year ?? ALL_YEARS, ALL_YEARS] as const)];
  const rounds = roundChoices.map(({ value, label }) => ({ id: value, name: say(label) }));
  const choosesRound = view.shows !== 'comparison' && view.yearType === undefined;
  return (
    <Paper role="search" aria-label={say(view.label)} sx={{ p: { xs: 1.5, sm: 2 } }}>
      <Box sx={filterGrid}>
        {picker('modelTypeId', choices.modelTypes)}
        {picker(
          'year',
          offeredYears.map((id) => ({ id, name: say(yearLabel(id)) })),
        )}
        {choosesRound && picker('yearType', rounds, view.shows === 'round')}
        {whole && (
          <>
            {labelled('regionCode', (control) => (
              <RegionCascader
                control={control}
                root={choices.territory}
                anyLevel
                brief
                value={regionCode ?? null}
                onChange={(code) =>
                  move({ regionCode: code ?? choices.territory ?? undefined, schoolId: undefined })
                }
              />
            ))}
            {labelled('schoolId', (control) => (
              <SchoolSelect
                control={control}
                selection={selection}
                onChange={(schoolId) => move({ schoolId })}
              />
            ))}
            {day('dateFrom')}
            {day('dateTo')}
          </>
        )}
        <Box component="span" sx={{ display: 'flex', alignItems: 'center', gridColumnEnd: -1 }}>
          {whole ? (
            <FormControlLabel
              label={say(FILTER_LABELS.approvedOnly)}
              checked={approvedOnly === true}
              onChange={(_, on) => props.onChange({ approvedOnly: on || undefined })}
              control={<Checkbox sx={{ py: 0 }} />}
              sx={{ m: 0, whiteSpace: 'nowrap', '&&': { maxWidth: 'none' } }}
            />
          ) : (
            <Button startIcon={<FilterList />} onClick={() => setWhole(true)}>
              {say(['更多条件', 'More filters'])}
            </Button>
          )}
          <Button
            variant="outlined"
            startIcon={<RestartAlt />}
            sx={{ ml: 'auto' }}
            onClick={onReset}
          >
            {say(['重置', 'Reset'])}
          </Button>
        </Box>
      </Box>
    </Paper>
  );
}
