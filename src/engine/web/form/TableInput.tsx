// The rows of a child table, edited in place on their parent's form.
import Add from '@mui/icons-material/Add';
import { Box, Button } from '@mui/material';
import { memo, type ReactElement } from 'react';
import {
  ArrayInput,
  RecordContextProvider,
  SimpleFormIterator,
  useEvent,
  useSimpleFormIterator,
  useWrappedSource,
} from 'react-admin';
import { useFormContext, useWatch } from 'react-hook-form';
import type { ChildRow, TableField } from '../../core/childTable';
import { isDerived } from '../../core/derived';
import type { Field } from '../../core/fields';
import { canSet } from '../../core/permissions';
import { applies, inEdition, newRowValues } from '../../core/record';
import type { Values } from '../../core/resource';
import { useSay } from '../i18n/say';
import { chooseFirst } from '../i18n/wording';
import { awaitedField, dependentFields } from '../kinds/shownFields';
import { draftProblems, type Draft } from './draft';
import { FieldInput, FieldRow, Figure } from './FieldInput';

interface TableInputProps {
  readonly draft: Draft;
  readonly name: string;
  readonly field: TableField;
  readonly readOnly: boolean;
  readonly onEdit: () => void;
}

function hasCell(column: Field): boolean {
  return !column.hidden && (!column.computed || isDerived(column));
}

/** The form renders at every key, and a long table must not. */
const Cells = memo(function Cells(props: TableInputProps): ReactElement[] {
  const { draft, field, readOnly, onEdit } = props;
  const { viewer } = draft;
  const say = useSay();
  const path = useWrappedSource('');
  const row = (useWatch<Values>({ name: path }) ?? {}) as ChildRow;
  const { setValue } = useFormContext();
  const columns = Object.entries(field.columns).filter(
    ([, column]) => hasCell(column) && inEdition(column, viewer.edition),
  );
  const edit = (name: string): void => {
    const dependents = dependentFields(field.columns, name);
    dependents.forEach((dependent) => setValue(`${path}.${dependent}`, null));
    // The name that came with the row is its former value's.
    for (const outdated of [name, ...dependents].filter((each) => row.names?.[each])) {
      setValue(`${path}.names.${outdated}`, null);
    }
    onEdit();
  };
  return columns.map(([name, column]) => {
    if (isDerived(column)) {
      return <Figure key={name} name={name} field={column} fields={field.columns} values={row} />;
    }
    const awaited = awaitedField(columns, column, row);
    return applies(column, row) ? (
      <RecordContextProvider key={name} value={row}>
        <FieldInput
          name={name}
          field={column}
          readOnly={readOnly || !canSet(viewer, column, row.id ? 'update' : 'create')}
          waiting={awaited && chooseFirst(awaited.label)}
          problemIn={(typed) => draftProblems(draft, typed)[`${path}.${name}`]}
          onEdit={() => edit(name)}
        />
      </RecordContextProvider>
    ) : (
      // Keeps the columns in line.
      <Box key={name} className="idle" aria-hidden sx={{ typography: 'body2' }}>
        <Box component="label">{say(column.label)}</Box>
        <Box sx={{ py: 1, color: 'text.secondary' }}>–</Box>
      </Box>
    );
  });
});

function AddRow({ max, onClick }: { readonly max: number; onClick: () => void }): ReactElement {
  const say = useSay();
  const { add, total } = useSimpleFormIterator();
  const addRow = (): void => {
    add();
    onClick();
  };
  return (
    <Button variant="outlined" startIcon={<Add />} disabled={total >= max} onClick={addRow}>
      {say(['添加一行', 'Add a row'])}
    </Button>
  );
}

/** In pixels: a cell with its gap, and the menu, label and buttons beside the cells. */
const CELL_WIDTH = 142;
const AROUND_CELLS = 600;
/** No form is wide enough for more. */
const MAX_IN_LINE = 5;

/** Here and not in the theme, which every page loads. */
const look = {
  m: 0,
  '& .RaArrayInput-label': { display: 'none' },
  '& .RaSimpleFormIterator-form': { flex: 1, columnGap: 1.5, rowGap: 0, flexWrap: 'wrap' },
  '& .RaSimpleFormIterator-form > div': {
    display: 'block',
    flex: { sm: '1 1 130px' },
    minWidth: 0,
    pb: 0,
  },
  '& .RaSimpleFormIterator-form > div > label': {
    display: 'block',
    textAlign: 'left',
    pb: 0.5,
    color: 'text.secondary',
  },
  '&& .RaSimpleFormIterator-action': {
    visibility: 'visible',
    display: 'block',
    whiteSpace: 'nowrap',
    mt: 0,
  },
  '& .RaSimpleFormIterator-form > .figure': { pt: 0, '& output': { display: 'block', py: 1 } },
  '&& .RaSimpleFormIterator-index': { minWidth: '1.5em', color: 'text.secondary' },
};

const cards = {
  '&& .RaSimpleFormIterator-line': {
    p: 1.5,
    pb: 0.5,
    mb: 1.5,
    border: 1,
    borderColor: 'divider',
    borderRadius: 1,
  },
  '& .RaSimpleFormIterator-action': { textAlign: 'right' },
  '&& .RaSimpleFormIterator-form > .idle': { display: 'none' },
};

/** The first row's labels head the columns. The others are still read aloud. */
const lines = {
  '&& .RaSimpleFormIterator-line': { border: 0 },
  '& .RaSimpleFormIterator-action': { pt: 0.5 },
  '&& li:first-of-type > .RaSimpleFormIterator-action': { mt: 3 },
  '&& li:first-of-type > .RaSimpleFormIterator-index': { mt: 4 },
  '& li + li .RaSimpleFormIterator-form > div > label': { height: 0, p: 0, overflow: 'hidden' },
};

/** Each row is a card of labelled inputs in a window too narrow for one line of them. */
function layoutFor({ columns }: TableField): object {
  const count = Object.values(columns).filter(hasCell).length;
  const needed = AROUND_CELLS + count * CELL_WIDTH;
  return count <= MAX_IN_LINE
    ? {
        ...look,
        [`@media (max-width: ${needed - 0.05}px)`]: cards,
        [`@media (min-width: ${needed}px)`]: lines,
      }
    : { ...look, '@media all': cards };
}

export default function TableInput(props: TableInputProps): ReactElement {
  const { draft, name, field, readOnly } = props;
  const say = useSay();
  const onEdit = useEvent(props.onEdit);
  const validate = (_rows: unknown, typed: Values): string | undefined => {
    const problem = draftProblems(draft, typed)[name];
    return problem && say(problem);
  };
  return (
    <FieldRow field={field}>
      <ArrayInput
        role="group"
        aria-label={say(field.label)}
        source={name}
        label={false}
        helperText={<>{field.help && say(field.help)}</>}
        validate={validate}
        sx={layoutFor(field)}
      >
        <SimpleFormIterator
          inline
          fullWidth
          disableClear
          disabled={readOnly}
          getItemLabel={(index) => String(index + 1)}
          getItemDefaults={() => newRowValues({ fields: field.columns })}
          addButton={<AddRow max={field.max} onClick={onEdit} />}
        >
          <Cells {...props} onEdit={onEdit} />
        </SimpleFormIterator>
      </ArrayInput>
    </FieldRow>
  );
}
