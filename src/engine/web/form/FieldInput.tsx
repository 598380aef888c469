import { Box } from '@mui/material';
import { useId, type FunctionComponent, type ReactElement } from 'react';
import type { Label } from '@/config';
import type { Field, FieldKind, Fields, FieldsByKind } from '../../core/fields';
import { parseField } from '../../core/parse';
import type { Values } from '../../core/resource';
import { useSay } from '../i18n/say';
import { FieldValue, isWide } from '../kinds';
import {
  AmountInput,
  ColourInput,
  DayInput,
  MomentInput,
  ProseInput,
  RegionInput,
  RowsInput,
  UploadInput,
} from './customInputs';
import { figureOf } from './figures';
import {
  ChoiceInput,
  ChoicesInput,
  FlagInput,
  SchoolYearInput,
  TextFieldInput,
  type InputProps,
} from './stockInputs';

/** An input, and the placeholder of the empty input. */
type Asking<F extends Field> = readonly [Input: FunctionComponent<InputProps<F>>, prompt?: Label];

const ENTER: Label = ['请输入', 'Enter'];
const CHOOSE: Label = ['请选择', 'Select'];

/** Apart from `kinds`, which a list loads, so that only a form pays for the inputs. */
const INPUTS: { readonly [Kind in FieldKind]: Asking<FieldsByKind[Kind]> } = {
  text: [TextFieldInput, ENTER],
  longText: [TextFieldInput, ENTER],
  secret: [TextFieldInput, ENTER],
  number: [AmountInput, ENTER],
  money: [AmountInput, ENTER],
  flag: [FlagInput],
  date: [DayInput],
  moment: [MomentInput],
  // A resource with such a field has screens of its own.
  data: [() => null],
  choice: [ChoiceInput, CHOOSE],
  choices: [ChoicesInput],
  region: [RegionInput, CHOOSE],
  reference: [RowsInput, CHOOSE],
  references: [RowsInput, CHOOSE],
  image: [UploadInput],
  files: [UploadInput],
  video: [UploadInput],
  audio: [UploadInput],
  richText: [ProseInput],
  // The form gives it to `TableInput`, whose cells come back here.
  table: [() => null],
};

function inputFor(field: Field): Asking<Field> {
  if (field.kind === 'number' && field.schoolYear) {
    return [SchoolYearInput, CHOOSE];
  }
  const asking = field.kind === 'choice' && field.swatches ? [ColourInput] : INPUTS[field.kind];
  // The table's type pairs each kind with its field; the compiler cannot follow that through here.
  return asking as Asking<Field>;
}

interface FieldInputProps {
  readonly name: string;
  readonly field: Field;
  readonly readOnly?: boolean;
  /** Why it cannot be filled in yet. */
  readonly waiting?: Label;
  /** Judges the field within the whole form, in place of by its own rules alone. */
  readonly problemIn?: (values: Values) => Label | undefined;
  /** Called after each change that the user makes. */
  readonly onEdit?: () => void;
}

const row = {
  display: 'grid',
  gridTemplateColumns: { xs: 'minmax(0, 1fr)', sm: 'var(--label-width, 7.5em) minmax(0, 1fr)' },
  alignContent: 'start',
  alignItems: 'baseline',
  columnGap: 1.5,
  typography: 'body2',
  '& .MuiFormHelperText-root': { minHeight: 22, m: 0, pt: '2px' },
  '& .MuiFormHelperText-root.Mui-disabled:not(.Mui-error)': { color: 'text.secondary' },
};

// The empty alternative text keeps the star out of the input's name.
const star = { '&::before': { content: '"*" / ""', mr: 0.5, color: 'error.main' } };

interface FigureProps {
  readonly name: string;
  readonly field: Field;
  readonly fields: Fields;
  readonly values: Values;
}

/** A derived field among the inputs. It follows what is typed, and cannot be typed in. */
export function Figure({ name, field, fields, values }: FigureProps): ReactElement {
  const say = useSay();
  const id = useId();
  return (
    <Box className="figure" sx={{ ...row, pt: 1, pb: 3.5 }}>
      <Box component="label" htmlFor={id} sx={{ textAlign: { sm: 'right' } }}>
        {say(field.label)}
      </Box>
      <output id={id}>
        <FieldValue cell={{ field, value: figureOf(fields, name, values), named: null }} />
      </output>
      {field.help && (
        <Box sx={{ gridColumn: '-2', typography: 'caption', color: 'text.secondary' }}>
          {say(field.help)}
        </Box>
      )}
    </Box>
  );
}

interface FieldRowProps {
  readonly field: Field;
  /** That of the input, if there is just one. */
  readonly id?: string;
  readonly children: ReactElement;
}

export function FieldRow({ field, id, children }: FieldRowProps): ReactElement {
  const say = useSay();
  return (
    <Box
      sx={{
        ...row,
        gridColumn: isWide(field) ? '1 / -1' : undefined,
        // On a phone the next label is right below, and help must not seem to belong to it.
        pb: field.help && { xs: 1.5, sm: 0 },
      }}
    >
      {/* react-admin's labels float inside the box. Ours stand in a column beside it. */}
      <Box
        component="label"
        htmlFor={id}
        sx={{ textAlign: { sm: 'right' }, pb: { xs: 0.5, sm: 0 }, ...(field.required && star) }}
      >
        {say(field.label)}
      </Box>
      {children}
    </Box>
  );
}

/** The label, input and message of one field, inside a react-admin `<Form>`. */
export function FieldInput(props: FieldInputProps): ReactElement {
  const { name, field, readOnly = false, waiting, problemIn, onEdit } = props;
  const say = useSay();
  const id = useId();
  const [Input, prompt] = inputFor(field);
  const placeholder = readOnly ? undefined : (waiting ?? prompt);
  const validate = (value: unknown, all: Values): string | undefined => {
    const problem = problemIn ? problemIn(all) : parseField(field, value).problem;
    return problem && say(problem);
  };
  return (
    <FieldRow field={field} id={id}>
      <Input
        field={field}
        placeholder={placeholder && say(placeholder)}
        input={{
          id,
          source: name,
          readOnly: readOnly || waiting !== undefined,
          helperText: <>{field.help && say(field.help)}</>,
          validate,
          onChange: onEdit,
        }}
      />
    </FieldRow>
  );
}
