// The kinds of field that react-admin's inputs cannot ask for, each with the reason.
import { Box, FormHelperText, Skeleton } from '@mui/material';
import { lazy, Suspense, type FunctionComponent, type ReactElement } from 'react';
import {
  InputHelperText,
  useInput,
  useRecordContext,
  useResourceContext,
  useWrappedSource,
} from 'react-admin';
import { useFormContext, useWatch } from 'react-hook-form';
import { formatTime, UTC_OFFSET } from '@/config';
import type { ChoiceField, Field, ReferringField, RegionField } from '../../core/fields';
import { filesIn, type FileField, type RichTextField } from '../../core/fileFields';
import type { Row, Values } from '../../core/resource';
import type { UploadedFile } from '../../core/wire';
import { useSay } from '../i18n/say';
import { cellOf } from '../kinds';
import { dateAttributes } from '../kinds/ranges';
import { idsIn, optionsIn, ReferenceSelect, useRegionRoot } from '../kinds/reference';
import { asText, type Cell } from '../kinds/renderer';
import { RegionCascader } from '../widgets/cascader/RegionCascader';
import { NumberInput, type Amount } from '../widgets/NumberInput';
import { OrderedItems } from '../widgets/OrderedItems';
import { calendarInput, TextBox, type ControlProps } from '../widgets/TextBox';
import type { InputProps } from './stockInputs';

const FileInput = lazy(() => import('../widgets/upload/FileInput'));
const RichTextEditor = lazy(() => import('../widgets/richText/RichTextEditor'));

interface WidgetProps<F extends Field> {
  readonly control: ControlProps;
  readonly field: F;
  readonly value: unknown;
  readonly onChange: (value: unknown) => void;
  /** Fills in a value on the user's behalf, which does not count as unsaved work. */
  readonly onSuggest: (value: unknown) => void;
  /** The field as the form found it. */
  readonly initial: Cell<Field>;
}

/** Makes a react-admin input of a widget: bound to the form, with its message under it. */
function asInput<F extends Field>(
  Widget: FunctionComponent<WidgetProps<F>>,
): FunctionComponent<InputProps<F>> {
  return function CustomInput({ field, placeholder, input }) {
    const { id, source, readOnly, helperText } = input;
    const record = useRecordContext<Row>();
    const { setValue } = useFormContext<Values>();
    const { field: bound, fieldState } = useInput(input);
    const messageId = `${id}-message`;
    return (
      <div>
        <Suspense fallback={<Skeleton height={36} />}>
          <Widget
            control={{
              id,
              placeholder,
              disabled: readOnly,
              required: field.required,
              invalid: fieldState.invalid,
              describedBy: messageId,
              inputRef: bound.ref,
              onBlur: bound.onBlur,
            }}
            field={field}
            value={bound.value as unknown}
            initial={cellOf(record ?? {}, source, field)}
            onChange={bound.onChange}
            onSuggest={(value) => setValue(bound.name, value, { shouldValidate: true })}
          />
        </Suspense>
        <FormHelperText id={messageId} error={fieldState.invalid} aria-live="polite">
          <InputHelperText error={fieldState.error?.message} helperText={helperText} />
        </FormHelperText>
      </div>
    );
  };
}

/**
 * react-admin's `NumberInput` turns money into a float, refuses the full-width digits of Chinese
 * input methods, and makes 1 of 1万.
 */
export const AmountInput = asInput<Amount>(({ control, field, value, onChange }) => (
  <NumberInput control={control} field={field} value={asText(value)} onChange={onChange} />
));

interface CalendarBoxProps {
  readonly type: 'date' | 'datetime-local';
  readonly control: ControlProps;
  readonly max?: string;
  readonly value: string;
  readonly onChange: (typed: string) => void;
}

function CalendarBox({ max, value, onChange, ...box }: CalendarBoxProps): ReactElement {
  const { onKeyUp, ...typed } = calendarInput(value, onChange);
  return <TextBox {...box} {...typed} input={{ ...dateAttributes(value, max), onKeyUp }} />;
}

/** react-admin's `DateInput` takes a half-typed date for an empty one, and would save it so. */
export const DayInput = asInput(({ control, value, onChange }) => (
  <CalendarBox type="date" control={control} value={asText(value)} onChange={onChange} />
));

/** What was typed stays as it is, since a year passes through 0002 and 0020 on its way. */
function asLocalTime(moment: string): string {
  return moment.endsWith('Z')
    ? formatTime(moment).replace(' ', 'T')
    : moment.replace(UTC_OFFSET, '');
}

/** react-admin's `DateTimeInput` goes by the computer's time zone, and ours is always China's. */
export const MomentInput = asInput(({ control, value, onChange }) => (
  <CalendarBox
    type="datetime-local"
    control={control}
    value={asLocalTime(asText(value))}
    onChange={(typed) => onChange(typed && typed + UTC_OFFSET)}
    max="2999-12-31T23:59"
  />
));

const swatches = {
  py: 0.75,
  '& input': {
    appearance: 'none',
    width: 24,
    height: 24,
    m: 0,
    mr: 1.5,
    verticalAlign: 'middle',
    borderRadius: '50%',
    bgcolor: 'currentColor',
    cursor: 'pointer',
    outlineOffset: 4,
  },
  '& input:checked': { boxShadow: '0 0 0 2px white, 0 0 0 4px currentColor' },
};

/** react-admin's radio buttons stand beside a text. Here each button is the colour itself. */
export const ColourInput = asInput<ChoiceField>(function Swatches({
  control,
  field,
  value,
  onChange,
}) {
  const say = useSay();
  return (
    <Box role="radiogroup" id={control.id} aria-label={say(field.label)} sx={swatches}>
      {field.choices.map((one) => (
        <input
          key={one.value}
          type="radio"
          name={control.id}
          aria-label={say(one.label)}
          disabled={control.disabled}
          checked={one.value === value}
          onChange={() => onChange(one.value)}
          style={{ color: asText(one.value) }}
        />
      ))}
    </Box>
  );
});

/**
 * react-admin's `ReferenceInput` searches for half-typed pinyin, never loads a second page, and
 * cannot give way to a resource's own selector.
 */
export const RowsInput = asInput<ReferringField>(function Rows(props) {
  const { control, field, value, initial, onChange, onSuggest } = props;
  // In a child table, `within` names the row's own cells.
  const row = useWrappedSource('');
  const values = (useWatch<Values>({ name: (row || undefined) as string }) ?? {}) as Values;
  const multiple = field.kind === 'references';
  const isParent = useResourceContext() === field.target && !row;
  const fillsItself = !multiple && field.required && field.within && !control.disabled;
  return (
    <ReferenceSelect
      control={control}
      field={field}
      multiple={multiple}
      values={values}
      ids={idsIn(value)}
      known={optionsIn(initial)}
      Chosen={multiple && field.ordered ? OrderedItems : undefined}
      except={isParent ? idsIn(values.id)[0] : undefined}
      onChange={(ids) => onChange(multiple ? ids : (ids[0] ?? null))}
      onSoleOption={fillsItself ? ({ id }) => onSuggest(id) : undefined}
    />
  );
});

/** react-admin has no cascader. */
export const RegionInput = asInput<RegionField>(function Region(props) {
  const { control, field, value, initial, onChange } = props;
  return (
    <RegionCascader
      control={control}
      root={useRegionRoot(field)}
      anyLevel={field.anyLevel}
      value={asText(value) || null}
      name={(value === initial.value && asText(initial.named)) || undefined}
      onChange={onChange}
    />
  );
});

/** react-admin's `FileInput` only holds files until the save. These upload at once, with progress. */
export const UploadInput = asInput<FileField>(({ control, field, value, onChange }) => (
  <FileInput
    control={control}
    field={field}
    // An empty input's value is the empty string.
    files={filesIn<UploadedFile>(value || null)}
    onChange={(files) => onChange(field.kind === 'files' ? files : (files[0] ?? null))}
  />
));

/** react-admin's editor is a separate package, and links to pictures instead of uploading them. */
export const ProseInput = asInput<RichTextField>(({ control, field, value, onChange }) => (
  <RichTextEditor control={control} field={field} html={asText(value)} onChange={onChange} />
));
